"""Released names of what `profiles.export` does."""

from profiles.export import data_of

__all__ = ["data_of"]
