"""The sentence beneath the panels: what is pointed at, with its present numbers."""

import numpy as np

from ...words import listed, number
from ..gestures import Key
from ..rich import Rich, factor, index, shorten, strong, sub
from .advice import outcome
from .binary import TERMS, Triples, why_no_triples
from .findings import REPLICATES, Findings
from .reasons import in_full
from .shown import SORTS, Shown
from .state import InspectorState

_WHY = {
    "recoding": "Reversing an item changes the signs in its row and column and nothing else, so "
    "the verdict is the same in every coding.",
    "signs": "In a star each correlation is the product of two loadings. Once the items are coded "
    "to have positive loadings, it must be positive.",
    "partials": "The other items measure L only in part, so given them, two items of a star still "
    "depend on each other positively.",
    "triples": "Whatever the answer to a third item, two items of a star depend on each other in "
    "the same direction.",
    "heywood": "A loading of 1 leaves an item no variance of its own. The fit has stopped at the "
    "edge of what is possible.",
    "test": "The test asks whether all tetrads are exactly zero. With many respondents it notices "
    "even a small misfit, so look at the residuals too.",
    "classes": "If L has just two levels, it fixes the whole table of answers and not only the "
    "correlations. G² compares that table with the counts.",
    "residuals": "A residual is an observed correlation less the product of the two loadings. It "
    "shows the size of the misfit, which a p-value does not.",
    "strength": "Omega is the share of the variance of the items’ sum that L accounts for.",
    "weak items": "With a loading below 0.3, L accounts for less than a tenth of an item’s "
    "variance.",
    "testability": "A star can be tested only with four items or more, and enough respondents.",
}


def sentence(state: InspectorState, found: Findings, pointed: Key) -> Rich:
    shown = found.shown
    match pointed:
        case (str(sort), int(i), int(j), _) if sort in SORTS:
            if max(i, j) == len(shown.items) or i == j:
                return _with_source(shown, sort, min(i, j), i == j)
            return _pair(shown, sort, min(i, j), max(i, j))
        case ("item", int(i)):
            return _item(shown, i) if state.shows_fit else (_heading(shown, i), _coding(shown, i))
        case ("include" | "reverse", int(k)):
            return f"Dropped: {shorten(state.items[k], 1, 100)}"
        case ("bootstrap",):
            return (
                f"The bootstrap takes the p-value of the exact test from {REPLICATES:,} samples "
                "of your own data, in place of a χ² distribution. It suits small or skewed samples."
            )
        case ("reason", str(kind)):
            return in_full(shown, kind) or _WHY[kind]
        case ("triple", int(i), int(j), int(k), int(column)) if found.triples:
            return _triple(shown, found.triples, (i, j, k), column)
        case ("class", int(i)) if found.classes:
            low, high = found.classes.probabilities[:, i]
            return (
                _heading(shown, i),
                f"The chance of the higher answer is {number(low)} in class 1 and {number(high)} "
                "in class 2.",
            )
        case ("without", int(i)) if found.advice:
            rest = dict(found.advice.without)[shown.items[i]]
            largest = f"; largest residual {number(rest.largest_residual or 0)}."
            return _heading(shown, i), "Without it: ", outcome(rest), largest
        case ("subset", int(k)) if found.advice:
            star = found.advice.stars[k]
            return f"{listed(map(shown.labels.brief, star.items), 5)}: {outcome(star)}."
    return _resting(shown, state.panels)


def _resting(shown: Shown, panels: tuple[str, ...]) -> Rich:
    if len(shown.items) < 3:
        return "A scale needs three items to be fitted, and four to be tested."
    if "understood" in panels:
        return (
            "Check that the items, their coding and n are what you meant. A change in one of the "
            "fields reads the data again."
        )
    if "triples" in panels and not why_no_triples(shown.check.data):
        return (
            "With positive loadings, AB, AC and BC should be positive. A term beyond ±2 is hard "
            "to put down to chance. Point at a number to have it explained."
        )
    if "classes" in panels and not why_no_triples(shown.check.data):
        return "The longer an item’s line, the better it tells the two classes apart."
    if "subsets" in panels or "without" in panels:
        return "Point at a row for its numbers, or try it out. Undo brings the items back."
    if {"given-source", "residuals"}.intersection(panels) and "verdict" not in panels:
        return _what_is_left(shown)
    upper = np.triu_indices(len(shown.items), 1)
    r, partial = shown.values("correlation")[upper], shown.values("partial")[upper]
    counts = (
        f"As coded, {(r < 0).sum():,} of {len(r):,} correlations and {(partial < 0).sum():,} of "
        f"{len(r):,} partial correlations are negative. "
    )
    if min(r.min(), partial.min()) > 0:
        counts = "As coded, all correlations and all partial correlations are positive. "
    if shown.against and "verdict" in panels:
        names = listed(map(shown.labels.brief, shown.against), 2)
        return counts + f"The verdict is reached with {names} reversed; Align shows it that way."
    sorts = SORTS if "residuals" in panels else SORTS[:2]
    is_graphs = not {"correlations", "residuals"}.intersection(panels)
    is_drawn = not is_graphs or {"covariance-graph", "concentration-graph"}.intersection(panels)
    if is_drawn and any(map(shown.offending, sorts)):
        frames = "A full red frame marks a failure and a dashed one a doubt."
        return counts + ("A red band marks an edge that offends." if is_graphs else frames)
    if "items" not in panels:
        return counts + "Point at a number to have it explained."
    return counts + "Untick an item to drop it, or point at anything to have it explained."


def _what_is_left(shown: Shown) -> str:
    if shown.loadings is None:
        return "No star can be fitted to these items."
    largest = number(np.abs(shown.values("residual")).max())
    return (
        "In an exact star, two items would be uncorrelated given L and every residual would be 0. "
        f"The largest residual here is {largest} in size. Point at a number to have it explained."
    )


def _heading(shown: Shown, i: int) -> Rich:
    name = shown.items[i]
    full = "" if name == shown.symbols[i] else f", {shorten(name, 1, 70).rstrip('.')}"
    return strong(f"Item {shown.symbols[i]}"), full, " " if full.endswith(("?", "…")) else ". "


def _coding(shown: Shown, i: int) -> str:
    is_reversed = shown.is_reversed(shown.items[i])
    return "Its answers are reversed." if is_reversed else "Its answers are as given."


def _item(shown: Shown, i: int) -> Rich:
    if shown.loadings is None:
        return _heading(shown, i)
    loading = shown.loadings[i]
    ending = f"L accounts for {loading**2:.0%} of its variance."
    if abs(loading) == 1:
        ending = "That is the limit: a Heywood case."
    elif shown.items[i] in shown.against:
        ending = "It runs against the rest."
    return _heading(shown, i), f"Its loading is {number(loading)}. {ending}"


def _with_source(shown: Shown, sort: str, i: int, is_diagonal: bool) -> Rich:
    if i == len(shown.items):
        return "L is the source. It is not observed: its row holds the fitted loadings."
    if is_diagonal:
        return _heading(shown, i), _coding(shown, i)
    if sort != "given":
        return _item(shown, i)
    value = shown.values(sort)[i, -1]
    if np.isnan(value):
        return _UNDEFINED
    return _heading(shown, i), f"Given the other items, it correlates {number(value)} with L."


_UNDEFINED = "With a loading of 1, L is one of the items, so this partial correlation is undefined."


def _pair(shown: Shown, sort: str, i: int, j: int) -> Rich:
    value = shown.values(sort)[i, j]
    names = " and ".join(shown.labels.brief(shown.items[k]) for k in (i, j))
    r = "r", sub(index(shown.symbols[i], shown.symbols[j]))
    if sort == "residual" and shown.loadings is not None:
        a, b = (factor(number(shown.loadings[k], 3)) for k in (i, j))
        observed = number(shown.values("correlation")[i, j], 3)
        sum_ = f" = {observed} − {a} × {b} ≈ {number(value, 3)}"
        stated: Rich = f"The residual of {names} is ", r, " − λ", sub(shown.symbols[i])
        stated = stated, "λ", sub(shown.symbols[j]), sum_, ". "
    elif sort == "given":
        if np.isnan(value):
            return _UNDEFINED
        return (
            f"Given L and the other items, {names} correlate {number(value)}. "
            "In an exact star this would be 0."
        )
    elif sort == "partial":
        stated = f"Given the other items, {names} correlate {number(value)}. "
    else:
        stated = r, f" = {number(value)} is the correlation of {names}. "
    return stated, _judgement(shown, sort, (i, j), value)


def _judgement(shown: Shown, sort: str, pair: tuple[int, int], value: float) -> str:
    fails = shown.offending(sort).get(pair)
    if sort == "residual":
        return {True: "That is too large for a star.", False: "That is in doubt.", None: ""}[fails]
    is_crossed = shown.signs[pair[0]] != shown.signs[pair[1]]
    if fails:
        opening = "Once the items are aligned it is" if is_crossed else "It is"
        return f"{opening} negative beyond sampling error, which no star allows."
    if value > 0:
        return "It is positive, as a star with positive loadings requires."
    if is_crossed:
        return "Reversing either item would make it positive, and change other signs too."
    return "A star with positive loadings would make it positive."


def _triple(shown: Shown, triples: Triples, triple: tuple[int, ...], column: int) -> str:
    a, b, c = names = [shown.labels.brief(shown.items[i]) for i in triple]
    value = triples.rows[triple][column]
    if column > 3:
        answer = f"Among those with {c} = {column - 4}"
        if not np.isfinite(value):
            return f"{answer}, an empty cell leaves the relative risk of {a} by {b} without a size."
        return f"{answer}, {a} = 1 is {number(value)} times as likely with {b} = 1 as with {b} = 0."
    size = f"{TERMS[column]} is {number(value)} standard errors from zero"
    if column == 3:
        if abs(value) < 2:
            return f"{size}: the odds ratio of {a} and {b} may be the same at both answers to {c}."
        change = "larger" if value > 0 else "smaller"
        return f"{size}: the odds ratio of {a} and {b} is {change} when {c} = 1 than when it is 0."
    third = names.pop(2 - column)
    way = "positively" if value > 0 else "negatively"
    verb = f"depend on each other {way}" if abs(value) >= 2 else "show no clear dependence"
    return f"{size}: averaged over the answers to {third}, {listed(names)} {verb}."
