"""The sentence that explains a 2 × 2 table with the present numbers."""

from ...words import listed, number
from ..gestures import Key
from ..rich import Rich, ratio_text, setting, strong
from .state import SYMBOLS, PairState


def count_text(count: float) -> str:
    """A count, which rescaling may have made fractional.

    >>> count_text(40.0), count_text(12.345), count_text(0.0123)
    ('40', '12.3', '0.0123')
    """
    return f"{count:.3g}" if count < 10 else f"{count:.1f}".removesuffix(".0")


def sentence(state: PairState, pointed: Key) -> Rich:
    match pointed:
        case ("count", int(a), int(b)):
            return _cell(state, a, b)
        case ("split", int(b)) if not state.pair.zero_cells:
            return _split(state, b)
        case ("margin", int(axis)):
            return _margin(state, axis)
        case ("divider",):
            return _margin(state, 1)
        case ("measure", "odds"):
            return _odds_ratio(state)
        case ("measure", "phi"):
            return _phi(state)
        case ("measure", "bounds"):
            return _bounds(state)
        case ("measure", "risk"):
            return _relative_risk(state)
        case ("measure", "tetrachoric"):
            return _tetrachoric(state)
    return _empty(state) if state.pair.zero_cells else _phi(state)


def _products(state: PairState) -> tuple[str, str]:
    (n00, n01), (n10, n11) = (map(count_text, row) for row in state.table)
    return f"{n00} × {n11}", f"{n10} × {n01}"


def _phi(state: PairState) -> Rich:
    table, (alike, unlike) = state.pair.table, _products(state)
    totals = " × ".join(map(count_text, [*table.sum(axis=1), *table.sum(axis=0)]))
    return (
        f"φ = ({alike} − {unlike}) / √({totals}) = ",
        strong(number(state.pair.phi)),
        ". Phi is the difference of the two cross-products, scaled by the margins. "
        f"Their quotient is the odds ratio, {ratio_text(state.pair.odds_ratio)}.",
    )


def _odds_ratio(state: PairState) -> Rich:
    alike, unlike = _products(state)
    return (
        f"Odds ratio = ({alike}) / ({unlike}) = ",
        strong(ratio_text(state.pair.odds_ratio)),
        ". Each row and each column appears once above the line and once below it, so "
        "rescaling one changes nothing.",
    )


def _bounds(state: PairState) -> Rich:
    (p_a, p_b), (least, most) = state.pair.margins, state.pair.phi_bounds
    return (
        f"With P(A = 1) = {setting(p_a)} and P(B = 1) = {setting(p_b)}, phi can only lie from ",
        strong(f"{number(least)} to {number(most)}"),
        ". At either bound a cell is empty. Only equal margins allow φ = 1.",
    )


def _relative_risk(state: PairState) -> Rich:
    low, high = (number(risk, 3) if risk >= 0.1 else f"{risk:.3g}" for risk in state.risks)
    return (
        f"Relative risk = P(A = 1 | B = 1) / P(A = 1 | B = 0) = {high} / {low} = ",
        strong(ratio_text(state.pair.relative_risk)),
        ". It compares the heights of the two splits, so it stays when B is rescaled, but in "
        "general not when A is.",
    )


def _tetrachoric(state: PairState) -> Rich:
    caution = " An empty cell forces it to ±1, however few people were counted."
    return (
        "If A and B were two jointly Gaussian variables, each cut in two, those would correlate ",
        strong(number(state.pair.tetrachoric)),
        ". The table cannot show whether they are." + caution * bool(state.pair.zero_cells),
    )


def _margin(state: PairState, axis: int) -> Rich:
    pair, lines = state.pair, ("rows", "columns")[axis]
    least, most = pair.phi_bounds
    return (
        f"P({SYMBOLS[axis]} = 1) = {setting(pair.margins[axis])}. Rescaling the {lines} leaves "
        "the odds ratio at ",
        strong(ratio_text(pair.odds_ratio)),
        ". Phi is now ",
        strong(number(pair.phi)),
        f", and these margins allow it to lie from {number(least)} to {number(most)}.",
    )


def _split(state: PairState, b: int) -> Rich:
    risk, other = state.risks[b], state.risks[1 - b]
    return (
        f"P(A = 1 | B = {b}) = ",
        strong(setting(risk)),
        f", against {setting(other)} in the other column. The odds ratio is "
        f"{ratio_text(state.pair.odds_ratio)} and φ = {number(state.pair.phi)}. "
        "A and B are independent when the two splits are level.",
    )


def _cell(state: PairState, a: int, b: int) -> Rich:
    table, total = state.pair.table, count_text(state.total)
    row, column = table[a].sum(), table[:, b].sum()
    return (
        strong(count_text(table[a, b])),
        f" of {total} have A = {a} and B = {b}. Independence would give {count_text(row)} × "
        f"{count_text(column)} / {total} = {count_text(row * column / state.total)}.",
    )


def _empty(state: PairState) -> Rich:
    pair = state.pair
    cells = listed([f"A = {a} with B = {b}" for a, b in pair.zero_cells])
    odds, bound = ("infinite", "upper") if pair.phi > 0 else ("0", "lower")
    return (
        f"{'Two cells are' if len(pair.zero_cells) > 1 else 'A cell is'} empty: {cells}. "
        f"So the odds ratio is {odds}, and phi stands at its {bound} bound, ",
        strong(number(pair.phi)),
        ". Nothing has been added to the counts.",
    )
