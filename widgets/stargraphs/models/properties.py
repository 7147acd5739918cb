"""The properties that let dependence be traced along paths, checked on one distribution.

For disjoint sets a, b, c, d, of which only d may be empty (Wermuth, *Traceable regressions*):

- composition:       b ⊥ a | d   and  b ⊥ c | d    give  b ⊥ ac | d;
- intersection:      b ⊥ a | cd  and  b ⊥ c | ad   give  b ⊥ ac | d;
- set transitivity:  a ⊥ b | d   and  a ⊥ b | cd   give  a ⊥ c | d  or  b ⊥ c | d;
- singleton transitivity: the same where a, b and c are single variables.

Every regular Gaussian distribution has all but set transitivity. A binary one can lack the first
two as well.

>>> parity = Distribution.binary([1, 0, 0, 1, 0, 1, 1, 0], names=["x", "y", "z"])
>>> print(check_property(parity, "composition").counterexample)
x ⊥ y and x ⊥ z, but x ⋔ y, z
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations
from typing import Literal, get_args

import numpy as np
from numpy.typing import NDArray

from ..arrays import Ints
from ..errors import InputError
from .binary_tables import all_patterns
from .independence import Distribution

type Property = Literal["composition", "intersection", "singleton transitivity", "set transitivity"]
PROPERTIES: tuple[Property, ...] = get_args(Property.__value__)

# Premises, and then conclusions of which one must hold. ("b", "a", "c") means b ⊥ a | cd.
_TRANSITIVITY = [("a", "b", ""), ("a", "b", "c")], [("a", "c", ""), ("b", "c", "")]
_RULES = {
    "composition": ([("b", "a", ""), ("b", "c", "")], [("b", "ac", "")]),
    "intersection": ([("b", "a", "c"), ("b", "c", "a")], [("b", "ac", "")]),
    "singleton transitivity": _TRANSITIVITY,
    "set transitivity": _TRANSITIVITY,
}


@dataclass(frozen=True)
class SetStatement:
    """That two sets of variables are independent (⊥) or dependent (⋔) given a third."""

    first: tuple[str, ...]
    second: tuple[str, ...]
    given: tuple[str, ...]
    independent: bool

    def __str__(self) -> str:
        first, second, given = map(", ".join, (self.first, self.second, self.given))
        return f"{first} {'⊥' if self.independent else '⋔'} {second}" + (given and f" | {given}")


@dataclass(frozen=True)
class Counterexample:
    """Sets for which the ``premises`` hold, while each conclusion is denied by ``dependences``."""

    a: tuple[str, ...]
    b: tuple[str, ...]
    c: tuple[str, ...]
    d: tuple[str, ...]
    premises: tuple[SetStatement, ...]
    dependences: tuple[SetStatement, ...]

    def __str__(self) -> str:
        return ", but ".join(" and ".join(map(str, s)) for s in (self.premises, self.dependences))


@dataclass(frozen=True)
class PropertyCheck:
    """The verdict on one property. It is true if the property holds."""

    name: Property
    counterexample: Counterexample | None
    criterion: str

    @property
    def holds(self) -> bool:
        """Whether there is no counterexample."""
        return self.counterexample is None

    def __bool__(self) -> bool:
        return self.holds

    def __repr__(self) -> str:
        verdict = "holds" if self.holds else f"fails: {self.counterexample}"
        return f"{self.name.capitalize()} {verdict} (independence judged {self.criterion})."


@lru_cache(maxsize=32)
def _deal(count: int, hands: int, singly: bool = False) -> Ints:
    """Every way to put some of ``count`` variables into that many sets, none of them empty."""
    if singly:
        return 1 << np.array(list(permutations(range(count), hands)), np.intp).reshape(-1, hands).T
    sets = np.zeros((hands, 1), dtype=np.int16)
    choices = np.eye(hands, hands + 1, k=1, dtype=np.int16)
    for variable in range(count):
        sets = (sets[:, None, :] | (choices << variable)[:, :, None]).reshape(hands, -1)
    return np.asarray(sets.compress(sets.all(axis=0), axis=1))


def _conditioning_sets(size: int, fewest_left: int) -> Iterator[tuple[int, int, Ints]]:
    """Each set d, small ones first, with the number of variables outside it and their subsets."""
    every = np.arange(2**size)
    for d in sorted(range(2**size), key=int.bit_count):
        if (left := size - d.bit_count()) >= fewest_left:
            yield d, left, every[every & d == 0]


def _code(size: int) -> Ints:
    """Each set's bits read as digits in base 4, so that disjoint sets can share one number."""
    return np.asarray(all_patterns(size) @ 4 ** np.arange(size))


@lru_cache(maxsize=4)
def _verdicts(distribution: Distribution) -> NDArray[np.int8]:
    """The verdict on every a ⊥ b | d, at position code[a] + 2 code[b] + 3 code[d]."""
    size = len(distribution.names)
    code, verdicts = _code(size), np.zeros(4**size, dtype=np.int8)
    for d, left, subsets in _conditioning_sets(size, 2):
        a, b = subsets.take(_deal(left, 2))
        verdicts[code[a] + 2 * code[b] + 3 * code[d]] = distribution.judge(a, b, d)
    return verdicts


def check_property(distribution: Distribution, name: Property) -> PropertyCheck:
    """Try every choice of sets. A counterexample has the smallest d and then the fewest others."""
    if not isinstance(distribution, Distribution):
        raise InputError(
            "Say what the numbers are: Distribution.gaussian(covariance), "
            "Distribution.binary(probabilities) or Distribution.counts(counts)."
        )
    if name not in PROPERTIES:
        raise InputError(f"There is no property {name!r}. Choose from: {', '.join(PROPERTIES)}.")
    verdicts, code = _verdicts(distribution), _code(len(distribution.names))
    premises, conclusions = _RULES[name]
    wanted = [(rule, 0) for rule in premises] + [(rule, 2) for rule in conclusions]
    if np.count_nonzero(verdicts) < len(verdicts) / 4:
        wanted.reverse()  # Where dependence is rare, asking for it first leaves little to ask.
    for d, left, subsets in _conditioning_sets(len(distribution.names), 3):
        hands, codes = _deal(left, 3, name == "singleton transitivity"), code[subsets]
        for rule, verdict in wanted:
            position = 3 * code[d]
            for digit, letters in enumerate(rule, 1):
                for letter in letters:
                    position = position + (digit * codes).take(hands["abc".index(letter)])
            hands = hands.compress(verdicts.take(position) == verdict, axis=1)
            if not hands.size:
                break
        else:
            sets = subsets[hands]
            a, b, c = sets
            keys = (c, b, a) if "transitivity" in name else (c, a, b)
            best = sets[:, np.lexsort((*keys, np.bitwise_count(a | b | c)))[:1]]
            return PropertyCheck(name, _spell(distribution, name, best, d), distribution.criterion)
    return PropertyCheck(name, None, distribution.criterion)


def check_properties(distribution: Distribution) -> dict[Property, PropertyCheck]:
    """The verdict on each of the four properties."""
    return {name: check_property(distribution, name) for name in PROPERTIES}


def _union(sets: Ints, letters: str) -> Ints:
    union: Ints = sets[["abc".index(letter) for letter in letters]].sum(axis=0)
    return union


def _spell(distribution: Distribution, name: Property, sets: Ints, d: int) -> Counterexample:
    def names(letters: str, extra: int = 0) -> tuple[str, ...]:
        return distribution.members(int(_union(sets, letters)[0]) | extra)

    premises, dependences = (
        tuple(SetStatement(names(i), names(k), names(c, d), holds) for i, k, c in rules)
        for rules, holds in zip(_RULES[name], (True, False), strict=True)
    )
    return Counterexample(names("a"), names("b"), names("c"), names("", d), premises, dependences)
