"""As many pairs as can be made, and of those the best."""

from collections.abc import Callable, Iterable

import rustworkx

NEIGHBOURS = 20
"""Trying everybody against everybody takes seconds with hundreds, and is seldom needed."""


def best_pairs(
    count: int, worth: Callable[[int, int], int | None], *, open_to_all: Iterable[int] = ()
) -> list[tuple[int, int]]:
    """Of places 0 to `count` - 1, the lower first. A pair of no `worth` may not be made."""
    pairs = _among(count, worth, set(open_to_all))
    if len(pairs) < count // 2 and count > NEIGHBOURS + 1:
        return _among(count, worth, set(range(count)))
    return pairs


def _among(
    count: int, worth: Callable[[int, int], int | None], open_to_all: set[int]
) -> list[tuple[int, int]]:
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count))
    for later in range(count):
        for earlier in range(0 if later in open_to_all else max(later - NEIGHBOURS, 0), later):
            if (value := worth(earlier, later)) is not None:
                graph.add_edge(earlier, later, value)
    pairs = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in pairs)
