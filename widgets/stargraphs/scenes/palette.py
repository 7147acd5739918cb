"""The colours. Scenes name a tone; the page and the printed figure look it up here.

Sign is blue against orange, which every common kind of colour blindness tells apart.
"""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats

type Theme = Literal["light", "dark"]

NONE = "none"

# tone: (light, dark)
_COLOURS = {
    "paper": ("#ffffff", "#14171c"),
    "panel": ("#f6f8fa", "#1c2027"),
    "rule": ("#d3d9e0", "#3b434f"),
    "muted": ("#566170", "#a5b0be"),
    "ink": ("#1b2330", "#eef1f5"),
    "positive": ("#0b6bb3", "#58acec"),
    "negative": ("#bd4b08", "#f5914d"),
    "glow": ("#ffd24d", "#8f7414"),
    "accent": ("#7a3e9d", "#cfa2ec"),
    "good": ("#17734a", "#63cf9a"),
    "bad": ("#b3261e", "#ff9a91"),
}

PALETTES: dict[Theme, dict[str, str]] = {
    "light": {tone: light for tone, (light, _) in _COLOURS.items()},
    "dark": {tone: dark for tone, (_, dark) in _COLOURS.items()},
}


def sign_tone(value: float) -> str:
    """The tone that shows the sign of a number."""
    return "positive" if value > 0 else "negative" if value < 0 else "muted"


def sign_tones(values: Floats) -> NDArray[np.object_]:
    """`sign_tone` for each number of an array."""
    tones: NDArray[np.object_] = _SIGN_TONES[np.sign(values).astype(int)]
    return tones


_SIGN_TONES = np.array([sign_tone(0), sign_tone(1), sign_tone(-1)], dtype=object)
