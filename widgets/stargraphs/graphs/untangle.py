"""The last step of a layout: nodes are swapped and nudged until few faults are left.

A crossing of two edges is one fault. A node on or beside an edge, or close to another node, counts
as several. A place is the complex number x + iy, and alternatives lie along the last axis.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Ints

type Points = NDArray[np.complex128]

ROUNDS = 2
_NUDGES = np.array([x + 1j * y for y in np.linspace(-1, 1, 13) for x in (0, -1, 1)])
_total = np.add.reduce


def _seen_from(start: Points, end: Points, points: Points) -> tuple[Points, Floats]:
    """The points as seen from a segment that runs from 0 to 1, and the segment's true length."""
    along = end - start + 1e-12
    return (points - start) * (1 / along), np.abs(along)


class Tangle:
    """Edges (a row of two ends for each) among nodes that stand in columns."""

    def __init__(self, edges: Ints, columns: list[list[int]]) -> None:
        self.edges, self.columns = edges, columns
        self.size = sum(map(len, columns))
        self.clearance = min(0.08, 0.8 / self.size)
        spacing = 0.8 / max(len(columns), *map(len, columns))
        self.elbow_room = max(min(2.2 * self.clearance, spacing), 0.075)
        # For each node: its neighbours, and both ends of all the other edges.
        owned = (edges == np.arange(self.size)[:, None, None]).any(axis=2)
        sums, (a, b) = _total(edges, 1), edges.T
        self._parts = [(sums[own] - i, a[~own], b[~own]) for i, own in enumerate(owned)]

    def best(self, starts: Iterable[Points], swappable: list[tuple[int, int]]) -> Points:
        """The best layout that the starts lead to. The first without a fault ends the search."""
        found: list[tuple[float, Points]] = []
        for start in starts:
            points = self._swapped(self._nudged(self._swapped(start, swappable)), swappable)
            found.append((round(float(self._faults(points)), 6), points))
            if not found[-1][0]:
                break
        return min(found, key=lambda each: each[0])[1]

    def _intrusions(self, seen: Points, length: Floats) -> Floats:
        """How far each point intrudes on its segment. The segment's own ends do not."""
        depth = 7.5 - np.abs(seen.imag) * (length * (5 / self.clearance))
        faults: Floats = depth * ((depth > 2.5) & (np.abs(seen.real - 0.5) < 0.5 - 1e-6))
        return faults

    def _crowding(self, offsets: Points) -> Floats:
        faults: Floats = np.maximum(30 - np.abs(offsets) * (30 / self.elbow_room), 0)
        return faults

    def _on_edges(self, layouts: Points) -> tuple[Floats, Floats]:
        """Each edge's share of the crossings, and how far each node intrudes on it."""
        a, b = self.edges.T
        seen, length = _seen_from(layouts[a, None], layouts[b, None], layouts)
        side = seen.imag
        straddles = side.take(a, 1) * side.take(b, 1) < -1e-10
        return _total(straddles & straddles.swapaxes(0, 1), 1) / 2, self._intrusions(seen, length)

    def _faults(self, layouts: Points) -> Floats:
        """The faults on the edges of each layout."""
        crossings, intrusions = self._on_edges(layouts)
        faults: Floats = _total(crossings) + _total(intrusions, (0, 1))
        return faults

    def _culprits(self, points: Points) -> set[int]:
        """The nodes that have a part in some fault."""
        crossings, intrusions = self._on_edges(points)
        crowded = np.count_nonzero(self._crowding(points[:, None] - points), axis=0) > 1
        ends = self.edges[crossings + _total(intrusions, 1) > 0]
        return {*ends.ravel().tolist(), *np.flatnonzero(crowded | intrusions.any(axis=0)).tolist()}

    def _faults_at(self, points: Points, i: int, seats: Points) -> Floats:
        """The faults in which node i would have a part, at each of these seats."""
        neighbours, a, b = self._parts[i]
        ends, count = points[neighbours], len(seats)
        # Its old place must not get in its way. Far off, it meets nothing.
        others = points.copy()
        others[i] = 9
        nodes, length = _seen_from(seats, ends[:, None], others[:, None, None])
        node, lengths = _seen_from(points[a, None], points[b, None], np.concatenate([seats, ends]))
        side = nodes.imag
        crossing = side.take(a, 0) * side.take(b, 0) < -1e-10
        crossing &= node.imag[:, count:, None] * node.imag[:, None, :count] < -1e-10
        terms = [
            crossing.reshape(-1, count),
            self._intrusions(nodes, length).reshape(-1, count),
            self._intrusions(node[:, :count], lengths),
            self._crowding(others[:, None] - seats),
        ]
        faults: Floats = _total(np.concatenate(terms))
        return faults

    def _swapped(self, points: Points, pairs: list[tuple[int, int]]) -> Points:
        """The places after those swaps of these pairs that remove faults, the best first."""
        batch = max(4, 12_000 // (self.size * len(self.edges) + 1))
        for start in range(0, len(pairs), batch):
            i, k = np.array([(0, 0), *pairs[start : start + batch]]).T
            while len(i) > 1:
                layouts, each = np.repeat(points[:, None], len(i), axis=1), np.arange(len(i))
                layouts[i, each], layouts[k, each] = points[k], points[i]
                faults = self._faults(layouts).round(6)
                best = faults.argmin()
                if not (helps := faults < faults[0] - 0.01).any():
                    break
                points = layouts[:, best]
                helps[0], helps[best] = True, False
                i, k = i[helps], k[helps]
        return points

    def _nudged(self, home: Points) -> Points:
        """Each node in turn at its best seat near its home."""
        # Sideways, a node keeps to its column, so that the arrows still point left.
        x = home.real.tolist()
        spans = [[x[i] for i in column] for column in self.columns]
        gap = min((min(right) - max(left) for left, right in pairwise(spans)), default=1)
        near = home[:, None] + _NUDGES.real * min(0.3 * gap, 0.16) + 0.36j * _NUDGES.imag
        fits = np.maximum(abs(near.real - 0.5), abs(near.imag - 0.5)) < 0.45
        points, last_moved = home.copy(), self.size
        for _ in range(ROUNDS):
            # Nodes after the last one to move have seen the present places already.
            restless = self._culprits(points).union(np.flatnonzero(points != home).tolist())
            moved = -1
            for i in sorted(restless):
                if moved < 0 and i >= last_moved:
                    break
                seats = np.concatenate([points[i : i + 1], near[i, fits[i]]])
                costs = self._faults_at(points, i, seats) + 5 * abs(seats - home[i])
                if best := costs.round(6).argmin():
                    points[i], moved = seats[best], i
            if (last_moved := moved) < 0:
                break
        return points
