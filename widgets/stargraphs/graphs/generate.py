"""Random regression graphs, for drills and tests."""

from collections.abc import Collection, Sequence
from itertools import accumulate, combinations
from numbers import Integral
from operator import attrgetter
from string import ascii_lowercase

import numpy as np

from ..arrays import Seed, generator, one_or_many
from ..errors import InputError
from .edges import ARROW, DASHED, FULL, KIND_NAMES, Edge, Kind, as_name, check_size
from .graph import RegressionGraph


def random_graph(
    nodes: int | Sequence[str],
    edges: int | None = None,
    *,
    kinds: Kind | Collection[Kind] = (ARROW, DASHED, FULL),
    connected: bool = False,
    seed: Seed = None,
) -> RegressionGraph:
    """A regression graph with that many nodes (or these names) and edges of the given kinds.

    The nodes are dealt into a context and a sequence of boxes; the boxes settle which kind of
    edge each pair would have, and ``edges`` pairs are drawn. By default there are a quarter more
    edges than nodes. Every regression graph can come up, though not with equal chance.

    >>> graph = random_graph(6, 7, connected=True, seed=1)
    >>> len(graph.nodes), len(graph.edges), graph == random_graph(6, 7, connected=True, seed=1)
    (6, 7, True)
    """
    names = _names(nodes)
    size, most = len(names), len(names) * (len(names) - 1) // 2
    edges = min(size + size // 4, most) if edges is None else edges
    least = size - 1 if connected else 0
    if not isinstance(edges, Integral) or not least <= edges <= most:
        raise InputError(f"Such a graph has from {least} to {most} edges, not {edges!r}.")
    allowed = set(map(str, one_or_many(kinds)))
    if not allowed or not allowed <= KIND_NAMES.keys():
        raise InputError(f"The kinds must be some of '->', '<->' and '--', not {kinds!r}.")
    if ARROW not in allowed and len(allowed) > 1:
        raise InputError("Dashed and full lines cannot meet. Allow arrows too, or only one kind.")

    rng = generator(seed)
    context = 0 if FULL not in allowed else rng.binomial(size, 0.35) if ARROW in allowed else size
    chance_of_new_box = 0 if ARROW not in allowed else 0.45 if DASHED in allowed else 1
    opens_box = (rng.random(size - context) < chance_of_new_box).tolist()
    box = [0] * context + list(accumulate(opens_box, initial=1))[1:]  # Box 0 is the context.

    pairs = list(combinations(range(size), 2))
    chosen: set[tuple[int, int]] = set()
    if connected:
        tree, stems = rng.permutation(size).tolist(), rng.integers(np.arange(1, size)).tolist()
        branches = zip(tree[1:], (tree[stem] for stem in stems), strict=True)
        chosen = {(i, k) if i < k else (k, i) for i, k in branches}
    for number in rng.permutation(len(pairs)).tolist():
        if len(chosen) == edges:
            break
        chosen.add(pairs[number])

    dealt = [names[row] for row in rng.permutation(size).tolist()]
    drawn = [
        Edge(dealt[i], ARROW if box[i] < box[k] else DASHED if box[i] else FULL, dealt[k])
        for i, k in chosen
    ]
    drawn.sort(key=attrgetter("first", "kind", "second"))
    return RegressionGraph.unchecked(drawn, names)


def _names(nodes: int | Sequence[str]) -> list[str]:
    if isinstance(nodes, Sequence):
        check_size(len(nodes))
        names = list(dict.fromkeys(map(as_name, nodes)))
    elif isinstance(nodes, Integral):
        check_size(nodes)
        names = [ascii_lowercase[i] if nodes <= 26 else f"x{i + 1}" for i in range(nodes)]
    else:
        raise InputError(f"Give the number of nodes or a list of names, not {nodes!r}.")
    if not names:
        raise InputError("A random graph needs at least one node.")
    return names
