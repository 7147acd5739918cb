"""Small graphs that each make one point, with weights and places."""

from dataclasses import dataclass
from functools import cached_property

from ..errors import InputError
from .diagram import Diagram


@dataclass(frozen=True)
class Preset:
    """A named diagram, with a sentence on what it shows."""

    name: str
    description: str
    text: str

    @cached_property
    def diagram(self) -> Diagram:
        """The graph with its weights, places and marks."""
        return Diagram.from_text(self.text)


_PRESETS = (
    Preset(
        "star",
        "One unobserved source makes every pair of its four items dependent.",
        """1 [pos=".35,.1"]; 2 [pos=".1,.35"]; 3 [pos=".1,.65"]; 4 [pos=".35,.9"]
        L [pos=".9,.5", latent]
        L -> 1 [beta=0.9]; L -> 2 [beta=0.8]; L -> 3 [beta=0.7]; L -> 4 [beta=0.6]""",
    ),
    Preset(
        "chain",
        "Node 3 reaches node 1 only through node 2, so conditioning on 2 separates them.",
        """1 [pos=".1,.7"]; 2 [pos=".5,.3"]; 3 [pos=".9,.7"]
        1 <- 2 [beta=0.7]; 2 <- 3 [beta=0.6]""",
    ),
    Preset(
        "collision",
        "Two independent regressors become dependent once their common response is given.",
        """1 [pos=".85,.15"]; 2 [pos=".15,.5"]; 3 [pos=".85,.85"]
        1 -> 2 [beta=0.6]; 3 -> 2 [beta=0.6]""",
    ),
    Preset(
        "covariance chain",
        "Only neighbours are correlated, yet every pair is dependent given the other two.",
        """1 [pos=".1,.72"]; 2 [pos=".33,.28"]; 3 [pos=".67,.28"]; 4 [pos=".9,.72"]
        1 <-> 2 [beta=0.5]; 2 <-> 3 [beta=0.4]; 3 <-> 4 [beta=0.5]""",
    ),
    Preset(
        "4-cycle",
        "Opposite corners are independent given the other two. No graph of arrows says the same.",
        """1 [pos=".15,.15"]; 2 [pos=".85,.15"]; 3 [pos=".85,.85"]; 4 [pos=".15,.85"]
        1 -- 2 [beta=0.45]; 2 -- 3 [beta=0.35]; 3 -- 4 [beta=0.4]; 4 -- 1 [beta=0.3]""",
    ),
    Preset(
        "seemingly unrelated regressions",
        "Each response has its own regressor, but the residuals are correlated.",
        """Y1 [pos=".15,.15"]; Y2 [pos=".15,.85"]; X1 [pos=".85,.15"]; X2 [pos=".85,.85"]
        Y1 <- X1 [beta=0.6]; Y2 <- X2 [beta=0.5]; Y1 <-> Y2 [beta=0.5]; X1 -- X2 [beta=0.4]""",
    ),
    Preset(
        "two sources",
        "Two correlated sources have three items each. Tetrads with two items of each break.",
        """1 [pos=".55,.08"]; 2 [pos=".26,.17"]; 3 [pos=".1,.38"]; 4 [pos=".1,.62"]
        5 [pos=".26,.83"]; 6 [pos=".55,.92"]
        L [pos=".9,.34", latent]; M [pos=".9,.66", latent]
        L -> 1 [beta=0.8]; L -> 2 [beta=0.7]; L -> 3 [beta=0.6]; L -- M [beta=0.4]
        M -> 4 [beta=0.8]; M -> 5 [beta=0.7]; M -> 6 [beta=0.6]""",
    ),
    # The data are those of Cox and Wermuth (1996), Multivariate Dependencies, n = 68. The edges
    # are the linear effects with |t| of about 1.8 or more, in the order Y; X; Z, U, V; W, A, B.
    # The weights are maximum-likelihood estimates, and the deviance is 11.7 on 17 df.
    Preset(
        "glucose",
        "Glucose control Y depends on knowledge X, and X on Z, one of the attributions Z, U, V. "
        "The context is duration of illness W, schooling A and gender B.",
        """Y [pos=".08,.2"]; X [pos=".26,.48"]; Z [pos=".56,.62"]; U [pos=".32,.84"]
        V [pos=".64,.92"]; W [pos=".92,.04"]; A [pos=".61,.36"]; B [pos=".92,.76"]
        Y <- X [beta=-0.27]; Y <- W [beta=-0.23]; Y <- A [beta=-0.29]
        X <- Z [beta=-0.44]; X <- A [beta=0.23]
        Z <-> U [beta=0.52]; Z <-> V [beta=-0.35]; U <-> V [beta=-0.25]
        Z <- W [beta=0.25]; V <- B [beta=-0.21]; W -- A [beta=-0.25]""",
    ),
)

PRESETS = {entry.name: entry for entry in _PRESETS}
"""Every preset by name, for menus."""


def preset(name: str) -> Diagram:
    """A ready-made diagram.

    >>> print(preset("collision").graph)
    1 -> 2; 3 -> 2
    """
    key = str(name).strip().lower()
    if key not in PRESETS:
        raise InputError(f"There is no preset {name!r}. Choose from: {', '.join(PRESETS)}.")
    return PRESETS[key].diagram
