"""What is lit in a binary star, and the sentence that explains it with the present numbers."""

from math import prod
from typing import NamedTuple

import numpy as np

from ...models.binary_tables import all_patterns
from ...models.matrices import TOLERANCE
from ...words import number
from ..gestures import Key
from ..induced import Lit
from ..matrix_marks import Cell
from ..rich import Rich, factor, index, ratio_text, rho, setting, strong, sub, sup, telling
from .state import BinaryState


class Focus(NamedTuple):
    """The arrows to the lit items are lit too."""

    sentence: Rich
    lit: Lit = Lit()


def alpha(state: BinaryState, cell: Cell) -> Rich:
    """The symbol of a two-factor log-linear parameter."""
    return ("α", sub(index(*(state.symbols[i] for i in sorted(cell)))))


def phi(state: BinaryState, cell: Cell) -> Rich:
    """The symbol of a correlation."""
    return rho(*(state.symbols[i] for i in sorted(cell)))


def focus_on(state: BinaryState, pointed: Key) -> Focus:
    """What the student points at. While a probability is dragged, a tetrad keeps the sentence."""
    match pointed:
        case ("covariance", int(i), int(j)) if i == j < state.count:
            return Focus("Every item has correlation 1 with itself.", Lit((i,), ((i, i),)))
        case ("covariance" | "concentration" as sort, int(i), int(j)) if max(i, j) < state.count:
            explain = _correlation if sort == "covariance" else _interaction
            return Focus(explain(state, *sorted((i, j))), Lit((i, j), ((i, j),), dims=True))
        case ("pattern", int(row)) if row < 2**state.count:
            return Focus(_pattern(state, row))
        case ("node" | "edge", *_, int(i)) if i < state.count:
            return Focus(_loading(state, i), Lit((i,)))
        case ("low" | "high", int(i)) if i < state.count:
            return Focus(_tetrads(state) or _loading(state, i), Lit((i,)))
        case ("node", _) | ("p_source",):
            return Focus(_tetrads(state) or _source(state), Lit((state.count,)))
    if "patterns" in state.panels and "correlation-matrix" not in state.panels:
        return Focus(_tetrads(state) or _pattern(state, 2**state.count - 1))
    return Focus(_tetrads(state) or _correlation(state, 0, 1))


def _correlation(state: BinaryState, i: int, j: int) -> Rich:
    star, (a, b) = state.star, (state.symbols[i], state.symbols[j])
    product = " × ".join(factor(number(star.loadings[k], 3)) for k in (i, j))
    if star.correlation[i, j]:
        words = f"are dependent through {a} ← L → {b}, and the product rule is exact."
    else:
        words = "are independent: no path joins them."
    working = (" = ", rho(a, "L"), " ", rho(b, "L"), f" = {product} = ")
    result = strong(telling(star.correlation[i, j]))
    return (rho(a, b), working, result, f". Items {a} and {b} {words}")


def _interaction(state: BinaryState, i: int, j: int) -> Rich:
    value = round(float(state.star.interactions[i, j]), 12)
    cells = np.moveaxis(state.star.table.cells, (i, j), (0, 1))
    ratios = np.ravel(cells[0, 0] * cells[1, 1] / (cells[0, 1] * cells[1, 0]))
    least, most = ratio_text(ratios.min()), ratio_text(ratios.max())
    spread = f"is {most}" if least == most else f"runs from {least} to {most}"
    meaning = (
        f", a quarter of the mean log odds ratio of items {state.symbols[i]} and "
        f"{state.symbols[j]} given the rest. Over the {len(ratios)} patterns of the other items "
        f"that odds ratio {spread}. For binary items, this and not a partial correlation makes a "
        "full line."
        if state.count > 2
        else f", a quarter of the logarithm of the two items’ odds ratio, which {spread}."
    )
    return (alpha(state, (i, j)), " = ", strong(telling(value)), meaning)


def _loading(state: BinaryState, i: int) -> Rich:
    star, symbol = state.star, state.symbols[i]
    source, item = (
        f"{number(p, 3)} × {number(1 - p, 3)}" for p in (state.p_source, star.margins[i])
    )
    called = f"“{state.captions[i]}”" if state.captions[i] else f"item {symbol}"
    return (
        rho(symbol, "L"),
        f" = ({setting(state.high[i])} − {setting(state.low[i])}) × √({source}) / √({item}) = ",
        strong(telling(star.loadings[i])),
        f". The loading of {called} is the gap between its two probabilities, times the standard "
        "deviation of L, over its own.",
    )


def _source(state: BinaryState) -> Rich:
    return (
        "P(L = 1) = ",
        strong(setting(state.p_source)),
        ". The hidden source divides people into two classes. A loading is a phi, so it moves "
        "with the sizes of the classes, although each item’s odds ratio with L stays.",
    )


def _pattern(state: BinaryState, row: int) -> Rich:
    answers, (low, high) = all_patterns(state.count)[row], state.star.joint[row]
    share = high / (low + high)

    def term(share: float, chances: tuple[float, ...]) -> Rich:
        factors = [p if yes else 1 - p for p, yes in zip(chances, answers, strict=True)]
        shown = map(setting, factors) if state.count <= 4 else [_small(prod(factors))]
        return (setting(share), *((" × ", each) for each in shown))

    terms = term(1 - state.p_source, state.low), " + ", term(state.p_source, state.high)
    return (
        f"P({''.join(map(str, answers))}) = ",
        (terms, " = "),
        strong(_small(low + high)),
        ". Within each class the answers are independent. Given this pattern, L = 1 has the "
        f"probability {setting(share) if 1e-4 < share < 1 - 1e-4 else f'nearly {share:.0f}'}.",
    )


def _small(probability: float) -> Rich:
    """Three telling digits, with a power of ten where there would be many zeros."""
    digits, _, power = f"{probability:.3g}".partition("e")
    return (digits, " × 10", sup(number(int(power), 0))) if power else digits


def _tetrads(state: BinaryState) -> Rich:
    """Equations (4) and (7) side by side, for the tetrad panels that are shown."""
    if state.count < 4 or not {"tetrad", "log-linear-tetrad"}.intersection(state.panels):
        return ""
    i, j, h, k = state.tetrad
    star, cells = state.star, (((i, h), (j, h)), ((i, k), (j, k)))
    if min(abs(star.interactions[below]) for _, below in cells) <= TOLERANCE:
        return "An item has next to nothing to do with L, so every product is zero or nearly so."
    ratios = [
        [
            (name(state, a), "/", name(state, b), " = ", strong(number(matrix[a] / matrix[b], 3)))
            for a, b in cells
        ]
        for name, matrix in ((phi, star.correlation), (alpha, star.interactions))
    ]
    exact = (ratios[0][0], " and ", ratios[0][1], ": in the correlations the tetrad form is exact.")
    if "log-linear-tetrad" not in state.panels:
        return exact
    verdict = "it is in general only approximate."
    return (
        exact,
        " ",
        ratios[1][0],
        " and ",
        ratios[1][1],
        ": in the log-linear parameters ",
        verdict,
    )
