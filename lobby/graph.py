"""Released names of what `profiles.graph` does."""

from profiles.graph import HEIGHT, MARGIN, WIDTH, Graph, graph_of

__all__ = ["HEIGHT", "MARGIN", "WIDTH", "Graph", "graph_of"]
