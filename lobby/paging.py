"""Released names of what `profiles.paging` does."""

from profiles.paging import LAST_PAGE, PAGE_SIZE, M, Page, page_of

__all__ = ["LAST_PAGE", "PAGE_SIZE", "M", "Page", "page_of"]
