"""The map's symbols and sentences."""

import math

import numpy as np

from ...fitting import moments as m
from ...models.matrices import TOLERANCE
from ...words import number
from ..gestures import Key
from ..rich import Rich, factor, plain, setting, strong, sub
from .state import FACING, MapState

MEANINGS = {
    m.PROPER: "all three loadings are real and below 1 in size, and the star fits exactly. Each "
    "partial correlation has the sign of the pair’s own correlation.",
    m.BOUNDARY: "one correlation equals the product of the other two. The item that it leaves out "
    "has a loading of 1 in size, so it is the source, and given it the other two are uncorrelated.",
    m.HEYWOOD: "one correlation is weaker than the product of the other two. The item that it "
    "leaves out needs a loading beyond 1, and given that item the pair’s correlation changes sign.",
    m.NOT_REAL: "the product of the three correlations is negative, so every squared loading is "
    "negative. On the two axes one correlation is zero, and a squared loading is infinite.",
    m.IMPOSSIBLE: "no three variables have these correlations, whether or not they form a star, "
    "because some weighted sum of them would have a negative variance.",
}
TITLES = {
    m.PROPER: "Proper star",
    m.BOUNDARY: "On the boundary",
    m.HEYWOOD: "Heywood case",
    m.NOT_REAL: "No real loadings",
    m.IMPOSSIBLE: "Not a correlation matrix",
    m.NOT_IDENTIFIED: "Not identified",
}


def facing_index(k: int, given: bool = False) -> str:
    i, j = FACING[k]
    return f"{i + 1}{j + 1}" + f"|{k + 1}" * given


def facing_symbol(k: int, given: bool = False) -> Rich:
    """r₂₃ for item 1, and so on; or the partial correlation given the item."""
    return ("r", sub(facing_index(k, given)))


def square_symbol(k: int) -> str:
    return plain(("λ", sub(str(k + 1)), "²"))


def figure(value: float) -> str:
    """A short number that is never taken for 0 or 1, since those are the borders.

    >>> [figure(x) for x in (0.8099, 1.002, -0.0004, 1e-7, 1 + 1e-14, 25000, np.nan)]
    ['0.81', '1.002', '−0.0004', '1e−07', '1', '2e+04', '–']
    """
    if math.isnan(value):
        return "–"
    value = float(value)
    gap = min(abs(value), abs(abs(value) - 1))
    if gap <= TOLERANCE or 100 <= abs(value) < 1000:
        return number(value, 0)
    if not 1e-4 <= abs(value) < 1000:
        return f"{value:.0e}".replace("-", "−")
    return number(value, next((digits for digits in (2, 3) if round(gap, digits)), 4))


def sentence(state: MapState, pointed: Key) -> Rich:
    match pointed:
        case ("region" | "legend", int(region)) if region != state.region:
            return (strong(f"{TITLES[region]}: "), MEANINGS[region])
        case ("item" | "node", int(k)) if state.solution:
            return _about_item(state, k)
        case ("partial", int(k)) if state.solution:
            return _about_partial(state, k)
    return _about_triple(state)


def _terms(state: MapState, k: int) -> tuple[str, str]:
    """The product of the item's own two correlations, and the correlation that it faces."""
    own = (factor(setting(state.matrix[k, i])) for i in FACING[k])
    return " × ".join(own), setting(state.matrix[FACING[k]])


def _formula(state: MapState, k: int) -> Rich:
    product, faced = _terms(state, k)
    square = m.squared_loadings(*state.correlations)[k]
    result = " is not defined" if np.isnan(square) else (" = ", strong(figure(square)))
    return (f"{square_symbol(k)} = {product} / {factor(faced)}", result)


def _about_triple(state: MapState) -> Rich:
    k, solution = state.weakest, state.solution
    if solution is None:
        return _why_impossible(state)
    if state.region not in (m.PROPER, m.HEYWOOD):
        return solution.explanation
    partial = (facing_symbol(k, True), " = ", strong(figure(state.partials[FACING[k]])))
    if state.region == m.PROPER:
        return (
            *("A proper star. Nearest to 1 is ", _formula(state, k), ". It would reach 1 just as "),
            *("the partial correlation ", partial, " reached 0."),
        )
    return (
        *(f"A Heywood case in item {state.names[k]}: ", _formula(state, k)),
        f", which leaves a residual variance of {figure(solution.residual_variances[k])}. ",
        *("As the loading passed 1, the partial correlation passed 0, and now ", partial, "."),
    )


def _why_impossible(state: MapState) -> Rich:
    """The range that two correlations leave the third is that of a partial correlation, ±1."""
    k, names = state.weakest, state.names
    (i, j), (a, b) = FACING[k], state.matrix[k, FACING[k]]
    start = f"Not a possible correlation matrix for items {names[0]}, {names[1]} and {names[2]}. "
    if max(abs(a), abs(b)) > 1 - TOLERANCE:
        return f"{start}A correlation of ±1 makes one item a copy of another."
    room = np.sqrt((1 - a * a) * (1 - b * b))
    return (
        f"{start}With ",
        *(facing_symbol(j), f" = {setting(a)} and ", facing_symbol(i), f" = {setting(b)}, "),
        *(facing_symbol(k), " must lie strictly between "),
        strong(f"{figure(a * b - room)} and {figure(a * b + room)}"),
        f", yet it is {setting(state.matrix[i, j])}. This is no Heywood case: the fault lies in "
        "the numbers, not in the star.",
    )


def _about_item(state: MapState, k: int) -> Rich:
    i, j = FACING[k]
    return (
        *(f"Item {state.names[k]}: ", _formula(state, k), ". Its own correlations, "),
        *(facing_symbol(j), " and ", facing_symbol(i), ", are multiplied, and that of the other "),
        *("two items, ", facing_symbol(k), ", divides. Given this item, ", facing_symbol(k, True)),
        f" = {figure(state.partials[i, j])}.",
    )


def _about_partial(state: MapState, k: int) -> Rich:
    (i, j), (product, faced) = FACING[k], _terms(state, k)
    top = state.matrix[i, j] - state.matrix[k, i] * state.matrix[k, j]
    return (
        f"Given item {state.names[k]}, items {state.names[i]} and {state.names[j]} correlate ",
        *(facing_symbol(k, True), " = ", strong(figure(state.partials[i, j]))),
        f". It has the sign of {faced} − {product} = {figure(top)}",
        f", so it is zero exactly when {square_symbol(k)} = {product} / {factor(faced)} is 1."
        if state.matrix[i, j]
        else ".",
    )
