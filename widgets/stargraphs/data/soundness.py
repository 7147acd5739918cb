"""Whether correlations can be analysed: not impossible, and no item determined by the others."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Floats
from ..models.matrices import is_positive_definite
from ..words import listed
from .messages import DataError

MOST_ITEMS = 200
SINGULAR = 1e-10
"""An eigenvalue of a correlation matrix within this of 0 is 0."""


def require_few_items(count: int) -> None:
    """Refuse more items than any scale has."""
    if count > MOST_ITEMS:
        raise DataError(
            f"There are {count:,} items, and the limit is {MOST_ITEMS}.",
            "Choose the items of one scale with {}.",
            "items",
            [...],
        )


def without(items: Sequence[str], unwanted: Sequence[str]) -> list[object]:
    """The value of ``items=`` that leaves some out, cut short where it would be long."""
    rest: list[object] = [item for item in items if item not in unwanted]
    return rest if 0 < len(rest) <= 12 else [*rest[:3], ...]


def offenders(correlation: Floats, floor: float) -> list[int]:
    """Items whose correlations have an eigenvalue below ``floor``, none of which can be spared.

    Empty if there are none. The items that weigh least in the worst direction are spared first.
    """
    shifted = correlation - floor * np.eye(len(correlation))
    if is_positive_definite(shifted):
        return []
    keep = list(range(len(shifted)))
    for item in np.argsort(np.abs(np.linalg.eigh(shifted)[1][:, 0])):
        rest = [other for other in keep if other != item]
        if not is_positive_definite(shifted[np.ix_(rest, rest)]):
            keep = rest
    return keep


def require_sound(correlation: Floats, items: Sequence[str]) -> None:
    """Refuse a matrix that is not positive definite, and name the items that make it so."""
    dependent = offenders(correlation, SINGULAR)
    if not dependent:
        return
    impossible = offenders(correlation, -SINGULAR)
    involved = impossible or dependent
    names, block = [items[i] for i in involved], correlation[np.ix_(involved, involved)]
    if impossible:
        raise DataError(
            f"This is not a possible correlation matrix: {_contradiction(block, names)}. "
            "That is no Heywood case, where the correlations are possible and only the star "
            "fails. Look for a misprint, heavy rounding, or correlations from different groups "
            "of respondents.",
            "To leave out one of these items, use {}.",
            "items",
            without(items, names[-1:]),
        )
    # All copies are offered at once, as a file that keeps its reversed items has several.
    twins = np.triu(np.abs(np.abs(correlation) - 1) < SINGULAR, 1)
    copies = [item for item, column in zip(items, twins.T, strict=True) if column.any()]
    if len(names) == 2:
        culprit = names[1]
        cause = (
            f"{names[0]} and {culprit} have a correlation of {block[0, 1]:.0f}: "
            f"one is a {'reversed ' * bool(block[0, 1] < 0)}duplicate of the other."
        )
    else:
        # A total varies more than its parts, so it weighs most in the combination that is zero.
        culprit = names[int(np.abs(np.linalg.eigh(block)[1][:, 0]).argmax())]
        parts = [name for name in names if name != culprit]
        cause = f"{culprit} is determined exactly by {listed(parts)}, as a total score would be."
    if others := [name for name in copies if name != culprit]:
        cause += f" Duplicates too: {listed(others)}."
    advice = f"Leave {'them' if others else 'it'} out with {{}}."
    raise DataError(cause, advice, "items", without(items, [culprit, *others]))


def _contradiction(block: Floats, names: Sequence[str]) -> str:
    if len(names) == 2:
        return f"the correlation of {listed(names)} is {block[0, 1]:.4g}, outside −1 to 1"
    if len(names) > 3:
        return (
            f"no data can give these correlations among {listed(names)}, since a weighted sum "
            "of them would have a negative variance"
        )
    (a, b, c), ab, ac, bc = names, block[0, 1], block[0, 2], block[1, 2]
    reach = np.sqrt(max((1 - ab**2) * (1 - ac**2), 0))
    return (
        f"when {a} correlates {ab:.3g} with {b} and {ac:.3g} with {c}, the correlation of {b} and "
        f"{c} must lie between {ab * ac - reach:.3g} and {ab * ac + reach:.3g}, but it is {bc:.3g}"
    )
