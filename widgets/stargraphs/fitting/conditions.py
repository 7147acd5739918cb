"""The paper's necessary conditions for a star, with sampling error taken into account.

Each condition is many one-sided tests, and its level is shared among them by Bonferroni's rule.
The three levels and that of the exact test in ``misfit`` add up to 5%.

Reference: Wermuth and Marchetti, *Star graphs and tetrad correlation matrices*, Lemma 1 and
sections 4 and 5.
"""

from itertools import combinations

import numpy as np

from ..arrays import Floats
from ..models.matrices import TOLERANCE, partials_of
from ..words import listed, number
from .binary_items import MOST_ITEMS_FOR_TRIPLES, triple_counts
from .reasons import Evidence, Kind, Reason, Status
from .recoding import find_recoding
from .robust import variance_inflation
from .tables import p_phrase
from .tails import normal_tail, t_tail

LEVELS = {"signs": 0.005, "partials": 0.02, "triples": 0.005}
SLIGHT = 0.05
"""A correlation no further than this on the wrong side of zero never rules a scale out."""


def recoding_note(evidence: Evidence, recoded: tuple[str, ...]) -> Reason | None:
    """Which items were reversed, and the negative correlations that called for it."""
    if not recoded:
        return None
    signs = np.array([-1 if item in recoded else 1 for item in evidence.fit.items])
    given = evidence.fit.correlation * np.outer(signs, signs)
    sentence = f"Reversed to run with the other items, which is no fault: {listed(recoded)}."
    if negative := evidence.pairs(given < 0, -given):
        sentence += (
            f" As given, the correlation was negative for {evidence.quote(negative, given)}."
        )
    return Reason("recoding", "note", sentence, items=recoded)


def sign_condition(evidence: Evidence) -> Reason:
    """After recoding, every correlation of a star is positive."""
    r = evidence.fit.correlation
    if r.min() > TOLERANCE:
        return Reason("signs", "pass", f"Every correlation is positive, from {number(r.min())} up.")
    obstacle = find_recoding(evidence.fit.data)
    opening = f"{obstacle.explanation} " if obstacle.obstacle else ""
    return _not_positive(evidence, "signs", r, opening, obstacle.obstacle)


def partial_condition(evidence: Evidence) -> Reason:
    """After recoding, every partial correlation of a star is positive: Lemma 1."""
    least = evidence.partials.min()
    if least > TOLERANCE:
        sentence = f"Every partial correlation is positive, from {number(least)} up."
        return Reason("partials", "pass", sentence)
    return _not_positive(evidence, "partials", evidence.partials)


def _not_positive(
    evidence: Evidence, kind: Kind, values: Floats, opening: str = "", items: tuple[str, ...] = ()
) -> Reason:
    fit, size, partial = evidence.fit, len(values), kind == "partials"
    status: Status = "doubt"
    chosen, p, ending = values <= TOLERANCE, None, "Without n, chance cannot be judged."
    if fit.n is not None:
        df, tests = fit.n - (size if partial else 2), size * (size - 1) // 2
        variance = np.maximum(1 - values**2, 1e-12) * variance_inflation(fit.data, partial) / df

        def p_values(expected: Floats | float) -> Floats:
            return np.minimum(tests * t_tail((expected - values) / np.sqrt(variance), df), 1)

        each = p_values(0.0)
        p, clear = float(each.min()), each < LEVELS[kind]
        failing = clear & (values < -SLIGHT)
        if partial and failing.any() and evidence.cut_star is not None:
            expected = np.minimum(partials_of(evidence.cut_star), 0)
            failing &= (p_values(expected) < LEVELS[kind]) & (values < expected - SLIGHT)
        if failing.any():
            status, chosen = "fail", failing
            ending = f"That is beyond sampling error ({p_phrase(p)}), and no star allows it."
        elif clear.any():
            chosen = clear
            ending = (
                f"That is beyond sampling error ({p_phrase(p)}), but slight, or no more than "
                "items with few answers and unlike margins show."
            )
        else:
            ending = "Sampling error can explain that."
            if p < 0.1:
                ending = f"That is suspect, but not enough on its own ({p_phrase(p)})."
    pairs = evidence.pairs(chosen, -values)
    name = "partial correlation" if partial else "correlation"
    recoded = "After recoding, the" if any(c.recoded for c in fit.data.coding) else "The"
    finding = f"{recoded} {name} is not positive for {evidence.quote(pairs, values)}."
    return Reason(kind, status, f"{opening}{finding} {ending}", pairs, items, p)


def triple_condition(evidence: Evidence) -> Reason | None:
    """Two binary items of a star depend on each other in one direction at both levels of a third.

    Lienert's table fails this, although its correlations are all near zero. Each 2 × 2 subtable
    gets the z of Fisher's test, with a continuity correction. None if the condition does not apply.
    """
    data = evidence.fit.data
    size = len(data.items)
    if not data.is_binary or size > MOST_ITEMS_FOR_TRIPLES:
        return None
    triples = [(i, j, k) for i, j in combinations(range(size), 2) for k in range(size)]
    triples = [each for each in triples if each[2] not in each[:2]]
    cells = triple_counts(data)[tuple(np.transpose(triples))]
    n, rows, columns = cells.sum(axis=(1, 2)), cells.sum(axis=2), cells.sum(axis=1)
    excess = cells[:, 1, 1] - rows[:, 1] * columns[:, 1] / n
    variance = rows.prod(axis=1) * columns.prod(axis=1) / (n * n * np.maximum(n - 1, 1))
    z = (np.abs(excess) - 0.5) / np.sqrt(np.maximum(variance, 1e-12))
    reversal = np.where(excess.prod(axis=1) < 0, z.min(axis=1), -np.inf)
    p = min(float(len(triples) * normal_tail(reversal.max())), 1.0)
    if p >= LEVELS["triples"]:
        sentence = "No pair of items clearly reverses its dependence with the answer to a third."
        return Reason("triples", "pass", sentence, p_value=p)
    a, b, c = (data.items[i] for i in triples[int(reversal.argmax())])
    sentence = (
        f"Items {a} and {b} depend on each other positively at one answer to {c} and negatively "
        f"at the other ({p_phrase(p)}). No star allows that."
    )
    return Reason("triples", "fail", sentence, ((a, b),), (a, b, c), p)
