"""From the words and numbers of a column to ordered answers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ...arrays import Floats, Ints
from ...errors import InputError
from ...words import listed
from ..coding import MOST_LEVELS, kind_of
from ..messages import DataError
from .cells import clean, is_blank, key, number
from .labels import best_scale, is_binary_label, is_declined, is_known, is_unsure, numbered, plain
from .options import Options, find_names
from .sheet import Column


@dataclass(eq=False, repr=False)
class Answers:
    """A column as numbers, NaN where there is no answer.

    ``labels`` names the numbers. ``unknown`` counts the words that could not be placed, and
    ``problem`` is what to raise if the column turns out to be an item. ``declined`` has the words
    and codes that were taken as no answer. ``is_ordered`` says that the numbers are places in an
    order, and ``is_shared`` that two other columns have the same unknown words.
    """

    name: str
    values: Floats
    labels: dict[float, str] = field(default_factory=dict)
    unknown: dict[str, int] = field(default_factory=dict)
    declined: list[str] = field(default_factory=list)
    problem: DataError | None = None
    is_ordered: bool = False
    is_shared: bool = False

    @cached_property
    def tally(self) -> tuple[Floats, Ints]:
        """The different values, in order, and how often each occurs."""
        return np.unique(self.values[~np.isnan(self.values)], return_counts=True)

    @property
    def levels(self) -> Floats:
        """The different values, in order."""
        return self.tally[0]

    @cached_property
    def answered(self) -> int:
        """How many rows hold an answer, understood or not."""
        return int(self.tally[1].sum()) + sum(self.unknown.values())

    @property
    def is_text(self) -> bool:
        """Whether most answers are words that could not be placed."""
        return 2 * sum(self.unknown.values()) > self.answered

    @cached_property
    def is_discrete(self) -> bool:
        """Whether the answers are a few whole numbers, with room for a missing code or two."""
        levels = self.levels
        return 0 < len(levels) <= MOST_LEVELS + 2 and bool((levels == levels.round()).all())

    def share_in(self, values: set[float]) -> float:
        """The share of the answers that have one of these values."""
        levels, counts = self.tally
        return float(counts[np.isin(levels, list(values))].sum() / (counts.sum() or 1))

    @property
    def kind(self) -> str:
        """Binary, rating or continuous."""
        return kind_of(self.levels)


def decode(columns: dict[str, Column], names: list[str], options: Options) -> list[Answers]:
    """The columns as answers. Columns that use the same scale of labels share its numbers."""
    orders = {
        name: order
        for pattern, order in options.levels.items()
        for name in find_names([pattern], names)
    }
    columns = {name: _without(column, options.missing or []) for name, column in columns.items()}
    words = {
        name: {column.words[code]: count for code, count in column.tally().items()}
        for name, column in columns.items()
    }
    ranks = _common_ranks(words)
    ordered = {
        name: _in_order(name, column, orders.get(name, column.order), name in options.levels)
        for name, column in columns.items()
    }
    if "*" in options.levels and not any(ordered.values()):
        raise InputError(f"The levels {options.levels['*']} are the answers of no column.")
    return [
        ordered[name] or _as_written(name, column, words[name], *ranks[name])
        for name, column in columns.items()
    ]


def _without(column: Column, missing: Sequence[str]) -> Column:
    """The column with the missing codes made empty, whether given by number or by label."""
    if not missing:
        return column
    keys = set(map(key, missing))
    numbers = [value for text in missing if (value := number(text)) is not None]
    numbers += [value for value, label in column.labels.items() if key(label) in keys]
    codes = [
        code
        for code, word in enumerate(column.words)
        if key(word) in keys or (numbered(word) or [None])[0] in numbers
    ]
    return replace(
        column,
        numbers=np.where(np.isin(column.numbers, numbers), np.nan, column.numbers),
        codes=np.where(np.isin(column.codes, codes), np.int32(-1), column.codes),
    )


def _common_ranks(
    words: dict[str, dict[str, int]],
) -> dict[str, tuple[dict[str, float], dict[float, str]]]:
    """For each column, the number of each known label and the label of each number.

    The points of a scale are the labels that any column uses, so that an item on which nobody was
    neutral keeps its spacing. A popular label that a column never shows is not one of its points:
    that column has a shorter scale.
    """
    scales = {name: best_scale(counts) for name, counts in words.items()}
    pooled: dict[int, Counter[int]] = {}
    spelling: dict[tuple[int, int], str] = {}
    for name, (scale, ranks) in scales.items():
        for word in sorted(ranks, key=words[name].__getitem__, reverse=True):
            rank = ranks[word]
            pooled.setdefault(scale, Counter())[rank] += words[name][word]
            spelling.setdefault((scale, rank), word)
    used = Counter((scale, frozenset(ranks.values())) for scale, ranks in scales.values())
    found = {}
    for name, (scale, ranks) in scales.items():
        pool, own = pooled.get(scale, Counter()), frozenset(ranks.values())
        share = sum(words[name].values()) / max(pool.total(), 1)
        popular = 8 if used[scale, own] > 1 else 30
        points = [
            rank
            for rank in sorted(pool)
            if own
            and (rank in own or pool[rank] * share < popular or not min(own) < rank < max(own))
        ]
        found[name] = (
            {word: points.index(rank) + 1.0 for word, rank in ranks.items()},
            {float(place): spelling[scale, rank] for place, rank in enumerate(points, 1)},
        )
    return found


def _placed(column: Column, places: dict[str, float]) -> Floats:
    """The column's numbers, with its words replaced by their places."""
    if not places:
        return column.numbers
    lookup = np.array([*(places.get(word, np.nan) for word in column.words), np.nan])
    return np.where(column.codes < 0, column.numbers, lookup[column.codes])


def _in_order(name: str, column: Column, order: Sequence[str], is_for_it: bool) -> Answers | None:
    """The answers numbered in a given order, unless that order was meant for other columns."""
    if not order:
        return None
    places = {plain(label): float(place) for place, label in enumerate(order, 1)}
    numbers = {number(label): float(place) for place, label in enumerate(order, 1)}
    numbers |= {
        v: places[plain(label)] for v, label in column.labels.items() if plain(label) in places
    }
    by_word = {word: places[plain(word)] for word in column.words if plain(word) in places}
    values = np.where(column.codes < 0, np.nan, _placed(column, by_word))
    for value, place in numbers.items():
        values[column.numbers == value] = place
    left = np.flatnonzero(column.filled & np.isnan(values))
    if not is_for_it and 2 * len(left) >= column.filled.sum():
        return None
    others = Counter(map(column.text, left.tolist()))
    return Answers(
        name,
        values,
        {float(place): label for place, label in enumerate(order, 1)},
        {word: count for word, count in others.items() if not is_declined(word)},
        [word for word in others if is_declined(word)],
        is_ordered=True,
    )


def _as_written(
    name: str,
    column: Column,
    words: dict[str, int],
    ranks: dict[str, float],
    labels: dict[float, str],
) -> Answers:
    """The answers by their own numbers, or else by the order of a common scale."""
    numbers = int((~np.isnan(column.numbers)).sum())
    stated = {word: pair for word in words if (pair := numbered(word))}
    uses = sum(map(words.__getitem__, stated))
    if not numbers and (uses == len(stated) > 2 or MOST_LEVELS + 2 < len(stated) > uses / 2):
        stated = {}  # Names or free text that happen to hold numbers.
    known = sum(words[word] for word in ranks)
    # One familiar word among strange ones, as in "left" and "right", is a coincidence.
    is_scale = len(labels) > 1 or 5 * known > 4 * sum(words.values())
    is_labelled = known > numbers + sum(words[word] for word in stated)
    if is_scale and is_labelled and not all(map(is_declined, ranks)):
        # Bare numbers among labels are on no known scale.
        strays = Counter(map(clean, column.numbers[~np.isnan(column.numbers)].tolist()))
        values = np.where(column.codes < 0, np.nan, _placed(column, ranks))
        item = Answers(name, values, labels, is_ordered=True)
        rest = {word: count for word, count in words.items() if word not in ranks} | strays
    else:
        places = {word: value for word, (value, _) in stated.items()}
        item = _with_labels(
            name, _placed(column, places), {**column.labels, **dict(stated.values())}
        )
        rest = {word: count for word, count in words.items() if word not in stated}
    item.declined += [word for word in rest if is_declined(word)]
    item.unknown = {word: count for word, count in rest.items() if not is_declined(word)}
    return item


def _with_labels(name: str, values: Floats, labels: dict[float, str]) -> Answers:
    """Numbers that carry labels, as in SPSS. Of a yes and a no, the yes is the higher."""
    if not labels:
        return Answers(name, values)
    used = {value: label for value, label in labels.items() if (values == value).any()}
    spelt = {value: f"{clean(value)} = {label}" for value, label in labels.items()}
    unclear = [
        value
        for value, label in used.items()
        if is_unsure(label) or is_blank(label) or (is_declined(label) and not is_known(label))
    ]
    item = Answers(name, values, spelt)
    if unclear:
        item.problem = DataError(
            f"{name} holds {listed(spelt[value] for value in unclear)}, which may be no answer.",
            "If so, add {}. If it is an answer, list the answers from low to high with {}.",
            "missing",
            [as_typed(value) for value in unclear],
            ("levels", [...]),
        )
    ranks = best_scale(used.values())[1]
    if len(item.levels) == len(used) == len(ranks) == 2:
        low, high = item.levels.tolist()
        if ranks[used[low]] > ranks[used[high]] and is_binary_label(used[low]):
            return Answers(name, low + high - values, {low: spelt[high], high: spelt[low]})
    return item


def as_typed(value: float) -> float:
    """A number as it would be typed in an argument: 99, not 99.0."""
    return int(value) if float(value).is_integer() else float(value)
