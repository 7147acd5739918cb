"""The cue of sign that is not colour: a minus on a negative edge, and a 0 on a cancelled one."""

from functools import lru_cache

import numpy as np

from ..arrays import Floats
from .curves import along, bezier
from .marks import Circles, Cloud, Mark, Texts
from .palette import sign_tones

MOST_DISCS = 24
"""More discs than this would hide the edges."""


def sign_marks(curves: Floats, strengths: Floats, share: float, has_room: bool) -> list[Mark]:
    """A disc for each of these edges, none of which is positive, at about a share of its way.

    In a crowd, and among nodes hardly larger than a disc, the minus shrinks to a small ring.
    """
    signs = np.sign(strengths)
    has_disc = (signs == 0) & ((signs == 0).sum() <= MOST_DISCS)
    if has_room and len(signs) <= MOST_DISCS:
        has_disc[:] = True
    return [
        *_rings(curves[~has_disc & (signs < 0)].tobytes(), share),
        *_discs(curves[has_disc].tobytes(), signs[has_disc].tobytes(), share),
    ]


@lru_cache(maxsize=32)
def _rings(curves: bytes, share: float) -> list[Mark]:
    x, y = along(np.frombuffer(curves).reshape(-1, 3, 2), share)
    radius = 2.6 if len(x) <= 60 else 1.7
    return [Cloud(x, y, radius, "negative"), Cloud(x, y, 0.6 * radius, "paper")] if curves else []


@lru_cache(maxsize=32)
def _discs(curves: bytes, signs: bytes, share: float) -> list[Mark]:
    """Where another disc is in the way, one moves along its edge."""
    if not curves:
        return []
    shares = np.append(share, np.arange(0.14, 0.9, 0.08))
    shares = shares[np.argsort(np.abs(shares - share), kind="stable")]
    seats = np.frombuffer(curves, dtype=complex).reshape(-1, 3) @ bezier(shares)
    room, taken = np.full(seats.shape, 12.0), np.empty(len(seats), dtype=complex)
    for row, own in enumerate(seats):
        taken[row] = own[room[row].argmax()]
        np.minimum(room, np.abs(seats - taken[row]), out=room)
    x, y, strengths = taken.real, taken.imag, np.frombuffer(signs)
    tones = sign_tones(strengths)
    return [
        Circles(x, y, 5.5, fill="paper", stroke=tones),
        Texts(x, y, np.where(strengths < 0, "−", "0"), size=10, tone=tones, face="bold"),
    ]
