"""Words and numbers that do not belong among an item's answers. They are asked about."""

import re
from collections import Counter
from string import digits

import numpy as np

from ...arrays import Ints
from ...words import counted, listed
from ..messages import DataError
from .answers import Answers, as_typed
from .cells import clean, number
from .labels import is_known, is_unsure, plain
from .options import Options
from .sheet import Column

_CODES = re.compile(r"-[1-9]|-?(9+[6-9]|8{2,}|7{2,}|6{2,})")
"""What survey programs and codebooks use for no answer."""


def explain_words(items: list[Answers], columns: dict[str, Column], rows: Ints) -> None:
    """Give each column that has unplaced words the error to raise, should it be an item.

    Words are quoted only if they are answer labels, never if they may be names or free text.
    """
    spread = Counter(plain(word) for item in items for word in item.unknown)
    for item in items:
        if not item.unknown:
            continue
        shared = sum(count for word, count in item.unknown.items() if spread[plain(word)] > 2)
        recurs = 2 * len(item.unknown) <= sum(item.unknown.values()) and len(item.unknown) <= 12
        item.is_shared = recurs and 2 * shared > sum(item.unknown.values())
        if item.is_text or (len(item.unknown) > 1 and item.is_shared and item.labels):
            item.problem = _no_order(item, items, recurs)
        else:
            item.problem = _stray_words(item, columns[item.name], rows)


def _no_order(item: Answers, items: list[Answers], recurs: bool) -> DataError:
    if not recurs:
        return DataError(
            f"{item.name} holds free text or identifiers, not answers on a scale.",
            "Name only the items in {}.",
            "items",
            [...],
        )
    own = set(map(plain, item.unknown))
    alike = [other for other in items if own & set(map(plain, other.unknown))]
    uses = sum((Counter(other.unknown) for other in alike), Counter())
    labels = {
        plain(word): word
        for other in alike
        for word in [
            *other.labels.values(),
            *(w for w in other.unknown if uses[w] > 2 or _can_quote(w, 1)),
        ]
    }
    words = sorted(labels.values())
    # Codes such as A1, A2, A3 most likely run that way, but only the author knows.
    is_coded = len({word.rstrip(digits) for word in words}) == 1 == len(set(map(len, words)))
    return DataError(
        f"The answers to {listed((other.name for other in alike), most=4)} have no evident order: "
        f"{listed(map(repr, words)) or 'text'}.",
        "List them from low to high with {}, and any that mean no answer with {}.",
        "levels",
        words if is_coded and len(words) > 1 else [...],
        ("missing", [...]),
    )


def _can_quote(word: str, times: int) -> bool:
    """Whether a message may show a cell: a label, a code or a slip, but nobody's own entry."""
    is_label = is_known(word) or is_unsure(word) or plain(word) in {"maybe", "other"}
    is_code = (value := number(word)) is not None and _is_code(value)
    return is_label or is_code or len(word) <= 3 or (times > 2 and len(word) < 40)


def _stray_words(item: Answers, column: Column, rows: Ints) -> DataError:
    safe = [word for word, times in item.unknown.items() if _can_quote(word, times)]
    unplaced = np.flatnonzero(column.filled & np.isnan(item.values)).tolist()
    row = next(rows[i] for i in unplaced if column.text(i) in item.unknown)
    what = listed(map(repr, safe), most=4) if safe else "text"
    among = f"one of {listed(item.labels.values(), last='or')}" if item.is_ordered else "a number"
    codes = [as_code(word) for word in safe[:4]]
    return DataError(
        f"{item.name} holds {what}, which is not {among} "
        f"({counted(sum(item.unknown.values()), 'row')}, the first being row {row}).",
        "If that means no answer, add {}. Otherwise correct it, or list all the answers from low "
        "to high with {}.",
        "missing",
        codes or [...],
        ("levels", [...]),
    )


def require_no_codes(items: list[Answers], rows: Ints, options: Options) -> None:
    """Ask about numbers that look like missing codes or slips, such as a 99 among 0s and 1s."""
    for item in items:
        if np.isinf(item.levels).any():
            row = rows[np.isinf(item.values).argmax()]
            raise DataError(f"{item.name} holds an infinite value in row {row}. Empty that cell.")
    if options.missing == []:
        return
    plain_items = [item for item in items if not item.is_ordered]
    scale = _common_scale([item for item in plain_items if item.is_discrete])
    found = {}
    for item in plain_items:
        strays = _off_the_scale(item, scale) if scale and len(item.levels) < 20 else []
        if not strays and (item.is_discrete or options.missing is None):
            strays = _far_codes(item)
        if strays:
            found[item] = strays
    if not found:
        return
    first = next(iter(found))
    codes = sorted(
        {
            code
            for item, strays in found.items()
            for code in strays
            if _can_quote(clean(code), int((item.values == code).sum()))
        }
    )
    held = listed(as_typed(code) for code in found[first] if code in codes) or "a stray number"
    rest = np.setdiff1d(first.levels, found[first])
    usual = listed(map(as_typed, rest)) if len(rest) < 3 else f"{rest[0]:.4g} to {rest[-1]:.4g}"
    row = rows[np.isin(first.values, found[first]).argmax()]
    others = [item.name for item in found if item is not first]
    raise DataError(
        f"{first.name} holds {held} (first in row {row}), "
        f"though its other answers are {usual}."
        + f" There are such values in {listed(others, most=4)} too."
        * bool(others),
        "If that means no answer, add {}. If every number is a real answer, add {}.",
        "missing",
        [*map(as_code, options.missing or []), *(map(as_typed, codes) if codes else [...])],
        ("levels", [...]) if options.missing else ("missing", []),
    )


def as_code(text: str) -> float | str:
    """A missing code as it would be typed: a number if it is one."""
    return text if (value := number(text)) is None else as_typed(value)


def _common_scale(items: list[Answers]) -> set[float]:
    """The answers that most columns share: two values, or an unbroken run of whole numbers."""
    if not items:
        return set()
    pairs = Counter(tuple(item.levels.tolist()) for item in items if len(item.levels) == 2)
    for pair, count in pairs.most_common(1):
        if 2 * count >= len(items):
            return set(pair)
    uses: Counter[float] = Counter()
    for item in items:
        uses.update(dict(zip(item.levels.tolist(), item.tally[1].tolist(), strict=True)))
    favourite = max(uses, key=lambda value: (not _is_code(value), uses[value]))
    columns = Counter(level for item in items for level in item.levels.tolist())
    run = _run(favourite, {level for level, count in columns.items() if 3 * count > len(items)})
    if run in ({-1}, {1}) and {-1, 1} <= uses.keys() and 0 not in uses:
        return {-1, 1}
    run = _run(
        favourite, {v for item in items if item.share_in(run) > 0.6 for v in item.levels.tolist()}
    )
    # A scale with negative answers is symmetric. Otherwise they are the usual codes for no answer.
    if min(run) < 0 and (
        max(run) >= -2 * min(run) or (run == {-1, 0, 1} and 10 * uses[-1] < uses.total())
    ):
        run = {value for value in run if value >= 0}
    keeps = sum(all(v in run or _is_code(v) for v in item.levels.tolist()) for item in items)
    return (
        run
        if len(run) > 1 and (2 * keeps >= len(items) or uses.total() > 30 * len(items))
        else set()
    )


def _run(start: float, values: set[float]) -> set[float]:
    run = {start}
    while more := {value + step for value in run for step in (-1, 1)} & values - run:
        run |= more
    return run


def _is_code(value: float) -> bool:
    return value in (8, 9) or bool(_CODES.fullmatch(str(as_typed(value))))


def _off_the_scale(item: Answers, scale: set[float]) -> list[float]:
    """The few values of a column that otherwise keeps to the common scale."""
    outside = [level for level in item.levels.tolist() if level not in scale]
    if not 0 < len(outside) <= 3 or len(outside) == len(item.levels):
        return []
    lowest, highest = min(scale), max(scale)

    def is_code(value: float) -> bool:
        """Small numbers are codes only beside a short scale, or below one without negatives."""
        if value < 0:
            return _is_code(value) and (lowest >= 0 or value < lowest - 3)
        return _is_code(value) and (value > 10 or highest <= 7)

    if all(is_code(value) and value != -1 for value in outside):
        return outside
    if item.share_in(scale) < 0.6 or (len(item.levels) == 2 and abs(outside[0]) <= 2):
        return []
    if len(scale) == 2:
        return outside if len(outside) < 3 or item.share_in(scale) > 0.85 else []
    # In a small sample, a long scale has gaps by chance.
    reach = 1 if item.answered >= 100 and len(scale) <= 7 else max(2, len(scale) // 2)
    return [
        value
        for value in outside
        if is_code(value) or value % 1 or not lowest - reach <= value <= highest + reach
    ]


def _far_codes(item: Answers) -> list[float]:
    """The usual missing codes, where they lie far from all other values."""
    levels, counts = item.tally
    codes = [i for i in range(len(levels))[:4] if _is_code(levels[i])]
    codes += [i for i in range(4, len(levels))[-4:] if _is_code(levels[i])]
    rest = np.delete(levels, codes)
    if len(rest) and (item.is_discrete or levels[0] != -1):
        # A code that continues the run of answers, as −2 and −1 before 0, is one of them.
        run = set.union(*(_run(end, set(levels[codes].tolist())) for end in rest[[0, -1]].tolist()))
        codes = [i for i in codes if levels[i] not in run]
        rest = np.delete(levels, codes)
    if len(rest) < 2:
        return []
    span = rest[-1] - rest[0]
    is_slider = levels[0] == -1 and rest[-1] == 100
    return [
        float(levels[i])
        for i in codes
        if (gap := max(rest[0] - levels[i], levels[i] - rest[-1])) > max(span, 2)
        or (counts[i] > 1 and gap > max(span / 3, 2) and not item.is_discrete)
        or (
            levels[i] < 0 <= rest[0]
            and len(rest) > 20
            and (counts[i] > 1 or levels[i] <= -9)
            and (gap > span / 8 or is_slider)
        )
    ]
