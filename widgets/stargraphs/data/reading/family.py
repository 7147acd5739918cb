"""Columns that stand apart from the family of items: totals, and answers of another kind."""

from collections import Counter

import numpy as np

from ...models.matrices import standardise
from ...words import listed
from ..soundness import MOST_ITEMS, offenders
from .answers import Answers
from .names import TOTAL, stem


def totals(items: list[Answers]) -> dict[str, str]:
    """The columns that are, but for rounding, a sum or a mean of others, perhaps reversed."""
    if not 3 <= len(items) <= MOST_ITEMS:
        return {}
    rows = np.column_stack([item.values[:3000] for item in items])
    rows = rows[(np.abs(rows) < 1e100).all(axis=1)]
    if len(rows) < len(items) + 5:
        return {}
    covariance = np.cov(rows, rowvar=False)
    left = np.flatnonzero(covariance.diagonal() > 0).tolist()
    found = {}
    while len(left) > 2 and (
        involved := offenders(standardise(covariance[np.ix_(left, left)]), 1e-3)
    ):
        group = [left[i] for i in involved]
        block = covariance[np.ix_(group, group)]
        weights = np.abs(np.linalg.eigh(standardise(block))[1][:, 0])
        total = int(weights.argmax())
        slopes = np.delete(weights / np.sqrt(block.diagonal()), total)
        whole = items[group.pop(total)]
        finest = max(len(items[i].levels) for i in group)
        if (
            len(group) > 1
            and slopes.max() < 1.1 * slopes.min()
            and len(whole.levels) > min(finest, 11)
        ):
            found[whole.name] = f"{TOTAL} of {listed((items[i].name for i in group), most=5)}"
        left.remove(items.index(whole))
    return found


def unlike_the_rest(items: list[Answers]) -> dict[str, str]:
    """The few columns that are of another kind than a clear majority of binary or rated items."""
    kinds = Counter(item.kind for item in items)
    usual, count = kinds.most_common(1)[0] if items else ("continuous", 0)
    if usual == "continuous" or count < 3:
        return {}
    family = [item for item in items if item.kind == usual]
    return {
        item.name: f"{item.kind}, unlike the {usual} items"
        for item in items
        if item.kind != usual
        and count >= (0.6 if item.kind == "continuous" else 2 / 3) * len(items)
        and not _could_belong(item, family)
    }


def _could_belong(item: Answers, family: list[Answers]) -> bool:
    """Whether the column has a few slips, a long scale, or just two of the family's points."""
    answers = {level for other in family for level in other.levels.tolist()}
    size, lowest, highest = np.median([len(f.levels) for f in family]), min(answers), max(answers)
    if item.kind == "binary":
        is_inside = lowest <= item.levels[0] and item.levels[-1] <= highest
        is_lopsided = item.tally[1].min() < item.answered / 4
        is_kin = len(stem(item.name)) > 1 and stem(item.name) == stem(family[0].name)
        is_likely = size < 4 or item.answered < 30 or is_lopsided or is_kin
        return bool(is_inside and len(item.labels) != 2 and is_likely)
    if len(item.levels) <= len(answers) + 3 and item.share_in(answers) >= 0.75:
        return True
    return bool(size > 7 and np.ptp(item.levels) < 2 * (highest - lowest))


def families(items: list[Answers]) -> list[list[Answers]]:
    """The groups of three or more columns that are named alike, as q1, q2 and q3 are."""
    groups: dict[str, list[Answers]] = {}
    for item in items:
        groups.setdefault(stem(item.name), []).append(item)
    return [group for name, group in groups.items() if name and len(group) > 2]


def outsiders(items: list[Answers]) -> dict[str, str]:
    """Beside numbered items, the columns that are neither named nor answered like them."""
    members = [item for family in families(items) for item in family]
    if 2 * len(members) < len(items):
        return {}
    return {
        item.name: f"neither named nor answered like {members[0].name}"
        for item in items
        if item not in members
        and (item.is_discrete or not stem(item.name))
        and not any(answered_alike(item, other) for other in members)
    }


def answered_alike(one: Answers, other: Answers) -> bool:
    """Whether two columns have the same range: exactly if they are short scales, else roughly."""
    if not (len(one.levels) and len(other.levels)):
        return False
    ends, other_ends = one.levels[[0, -1]], other.levels[[0, -1]]
    if one.is_discrete and other.is_discrete:
        # Among few respondents, or on a long scale, an end may go unused.
        slack = (one.answered < 50) * (np.ptp(other_ends) > 2) + (np.ptp(other_ends) > 5)
        return bool(np.abs(ends - other_ends).sum() <= slack)
    return bool(np.abs(ends - other_ends).max() <= min(np.ptp(ends), np.ptp(other_ends)))
