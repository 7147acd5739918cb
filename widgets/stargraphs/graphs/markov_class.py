"""The members of a Markov equivalence class, one after another.

A class can be vast, so it is never built whole: each further member takes polynomial time.
"""

from collections import deque
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import TYPE_CHECKING

from .edges import ARROW, DASHED, FULL, Edge, Kind
from .equivalence import heads_at

if TYPE_CHECKING:
    from .graph import RegressionGraph

_ENDS = [[(0, 1), (0,)], [(1,), ()]]
"""What an end can be, by whether an arrowhead is needed there and whether one is barred."""


@lru_cache(maxsize=4096)
def _bits(mask: int) -> tuple[int, ...]:
    found = []
    while mask:
        lowest = mask & -mask
        found.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(found)


class _Class:
    """The ways to give a skeleton arrowheads so that it has the wanted collision Vs.

    Sets of nodes are the bits of an integer. A choice is a list ``heads``, in which bit k of
    ``heads[i]`` says that the edge between i and k has an arrowhead at i; ``tails`` forbids one.
    """

    def __init__(self, graph: "RegressionGraph") -> None:
        index = graph.index
        self.pairs = [(index[edge.first], index[edge.second]) for edge in graph.edges]
        self.around = [sum(1 << index[k] for k in graph.adjacency[i]) for i in graph.nodes]
        self.start = [sum(1 << index[k] for k in heads_at(graph, i)) for i in graph.nodes]
        self.needed = [0] * len(index)
        # Bit k of transmits[o][i] says that i, o, k is a transmitting V.
        self.transmits = [dict.fromkeys(_bits(around), 0) for around in self.around]
        for o, heads in enumerate(self.start):
            for i in self.transmits[o]:
                outer = self.around[o] & ~self.around[i] & ~(1 << i)
                colliding = outer & heads if heads >> i & 1 else 0
                self.needed[o] |= colliding
                self.transmits[o][i] = outer & ~colliding
        self.barred = [0] * len(index)
        # A full line that survives the most eager peeling is one in every member.
        eager = self.complete(self.needed, self.barred) or []
        for i, k in self.pairs:
            if not (eager[i] >> k & 1 or eager[k] >> i & 1):
                self.barred[i], self.barred[k] = self.around[i], self.around[k]
        while self._deduce(graph):
            pass

    def _deduce(self, graph: "RegressionGraph") -> bool:
        """Add ends that all members share to ``needed`` and ``barred``; say if there were any.

        This only saves time. An arrowhead at o makes each transmitting V that it is part of go on
        as an arrow out of o, and a chain of needed arrowheads settles which node comes first.
        """
        needed, barred = self.needed, self.barred
        before = needed + barred
        for o in range(len(needed)):
            for i in _bits(needed[o]):
                barred[o] |= self.transmits[o][i]
            for k in _bits(barred[o] if needed[o] else 0):
                needed[k] |= 1 << o
        not_later, earlier = [0] * len(needed), [0] * len(needed)
        for o in graph.rows(graph.order[::-1]).tolist() * 2:
            for i in _bits(needed[o]):
                not_later[o] |= not_later[i] | 1 << i
                earlier[o] |= not_later[i] | 1 << i if barred[i] >> o & 1 else earlier[i]
            needed[o] |= not_later[o] & self.around[o]
            for i in _bits(earlier[o] & self.around[o]):
                barred[i] |= 1 << o
        return needed + barred != before

    def complete(self, heads: list[int], tails: list[int]) -> list[int] | None:
        """A member with these arrowheads and tails, or None if there is none.

        The last responses are peeled off again and again: the largest set of nodes that can take
        an arrowhead on every edge left while the other nodes take none from them. What remains
        must be the context. As any part of a member is a member for that part, no peeling has to
        be taken back.
        """
        size = len(heads)
        left = changed = (1 << size) - 1
        member, able, pointed_at = [0] * size, 0, [0] * size
        for o, others in enumerate(heads):
            for i in _bits(others):
                pointed_at[i] |= 1 << o
        while True:
            # A node that could take every arrowhead stays so. Another gains only as neighbours go.
            for o in _bits(changed & left & ~able):
                if not tails[o] & left:
                    for i, outer in self.transmits[o].items():
                        if left & outer and left >> i & 1:
                            break  # Two arrowheads at o would make this V collide.
                    else:
                        able |= 1 << o
            last, before = able & left, 0
            while last != before:
                before = last
                for o in _bits(last):
                    if pointed_at[o] & left & ~last:
                        last ^= 1 << o
            if not last:
                return None if any(heads[o] & left for o in _bits(left)) else member
            changed = 0
            for o in _bits(last):
                member[o] = self.around[o] & left
                changed |= member[o]
            left &= ~last

    def _options(self, heads: list[int], tails: list[int], i: int, k: int) -> list[tuple[int, int]]:
        """The ends, 1 for an arrowhead, that the edges at i and at k leave open to their edge."""
        at_i, at_k = (
            _ENDS[heads[o] >> other & 1][
                bool(tails[o] >> other & 1 or heads[o] & self.transmits[o][other])
            ]
            for o, other in ((i, k), (k, i))
        )
        may_be_full = not (heads[i] or heads[k])
        return [ends for ends in product(at_i, at_k) if may_be_full or ends != (0, 0)]

    def members(self) -> Iterator[list[int]]:
        """Each member once. Those not yet found are divided by the first edge that differs."""
        yield self.start
        queue = deque([(self.start, 0)])
        while queue:
            member, fixed = queue.popleft()
            heads, tails = self.needed.copy(), self.barred.copy()
            for position, (i, k) in enumerate(self.pairs):
                own = member[i] >> k & 1, member[k] >> i & 1
                for ends in self._options(heads, tails, i, k) if position >= fixed else ():
                    if ends != own:
                        trial = heads.copy(), tails.copy()
                        _settle(*trial, i, k, ends)
                        if (found := self.complete(*trial)) is not None:
                            yield found
                            queue.append((found, position + 1))
                _settle(heads, tails, i, k, own)


def _settle(heads: list[int], tails: list[int], i: int, k: int, ends: tuple[int, int]) -> None:
    (heads if ends[0] else tails)[i] |= 1 << k
    (heads if ends[1] else tails)[k] |= 1 << i


def members(graph: "RegressionGraph") -> "Iterator[RegressionGraph]":
    """The graph and then all that are equivalent to it, with polynomial work for each."""
    search, nodes = _Class(graph), graph.nodes

    @cache
    def edge(i: int, k: int, at_i: int, at_k: int) -> Edge:
        kind: Kind = ARROW if at_i != at_k else DASHED if at_i else FULL
        return Edge(nodes[k], kind, nodes[i]) if at_i else Edge(nodes[i], kind, nodes[k])

    for heads in search.members():
        edges = [edge(i, k, heads[i] >> k & 1, heads[k] >> i & 1) for i, k in search.pairs]
        yield graph.unchecked(edges, nodes)
