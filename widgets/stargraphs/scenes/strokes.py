"""The course of edges from rim to rim, and their shafts and arrowheads.

Inside this module a point is the complex number x + iy.
"""

from typing import Literal, NamedTuple

import numpy as np

from ..arrays import Bools, Floats, frozen
from .curves import unit
from .marks import Lines, Mark, Numbers, Paths, Words

type EdgeStyle = Literal["arrow", "dashed", "full"]

CLEARING = 1.6
"""Edges end so many radii from a crossed node's centre, or the cross would be lost among them."""


class Course(NamedTuple):
    """Where edges run, whatever their strengths are, and which way they face at their ends."""

    lines: Floats
    curves: Floats
    forward: Floats

    @classmethod
    def between(cls, ends: Floats, bend: Floats, radius: float, is_crossed: Bools) -> Course:
        """``ends`` and ``is_crossed`` have a row for the tails' nodes and one for the heads'."""
        centres = ends @ (1, 1j)
        chord = centres[1] - centres[0] + 1e-9
        length = np.abs(chord)
        rims = np.maximum(is_crossed * np.minimum(0.36 * length, CLEARING * radius), radius + 1)
        inwards = centres[0] + chord * (0.5 + 2j * bend / length) - centres
        start, end = centres + rims * inwards / np.abs(inwards)
        kept = np.abs(end - start) / length
        lines = np.array([start.real, start.imag, end.real, end.imag, bend * kept**2])
        curves = Lines(*lines).curves()
        return cls(frozen(lines), curves, unit(curves[:, 2] - curves[:, 1]))

    def shifted(self, shifts: Floats) -> Course:
        return Course(shifted(self.lines, shifts), self.curves + shifts[:, None], self.forward)


def shifted(lines: Floats, shifts: Floats) -> Floats:
    """The ``lines`` of a course, each moved by its x and y."""
    return np.vstack([lines[:4] + np.tile(shifts.T, (2, 1)), lines[4]])


def stroke_marks(
    course: Course,
    style: EdgeStyle,
    tones: Words,
    weights: Floats,
    opacity: Numbers,
    radius: float,
) -> list[Mark]:
    """The shafts and, for arrows, the triangles at which the shafts stop."""
    x1, y1, x2, y2, bend = course.lines
    heads: list[Mark] = []
    if style == "arrow":
        tips, forward = course.curves[:, 2], course.forward
        size = (min(radius / 2, 6) + 1.3 * np.maximum(weights, 1.5))[:, None]
        base, across = tips - size * forward, 0.46 * size * forward[:, ::-1] * (1, -1)
        triangles = np.stack([tips, base + across, base - across], axis=1)
        heads, (x2, y2) = (
            [Paths(triangles, closed=True, fill=tones, opacity=opacity)],
            (base + forward).T,
        )
    shafts = Lines(
        x1,
        y1,
        x2,
        y2,
        bend,
        stroke=tones,
        weight=weights,
        opacity=opacity,
        dashed=style == "dashed",
    )
    return [shafts, *heads]
