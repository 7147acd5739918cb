"""Do these items form a scale? A verdict, with its reasons in plain words.

The first line that applies gives the verdict:

untestable   n is not known, or there are fewer than three items.
ruled out    A necessary condition fails beyond sampling error, or the exact test is sure of a
             misfit that is large.
too weak     The source accounts for less than half of the variance of the sum of the items.
approximate  An exact test rejects, but nothing above holds.
untestable   There are three items, or so few respondents that the items may be independent.
fits         Nothing speaks against a star.

A true star is ruled out in at most 5% of samples. docs/error-rates.md gives measured rates.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import get_args

import numpy as np

from ..arrays import Floats, frozen
from ..data import Data, DataLike, as_data
from ..errors import InputError
from ..words import listed
from .advice import Advice
from .bootstrap import Bootstrap, bootstrap_tetrads
from .conditions import LEVELS, partial_condition, recoding_note, sign_condition, triple_condition
from .latent_classes import LatentClasses, fit_latent_classes, is_sparse
from .misfit import REJECTS, class_test, exact_test, residual_size, strength, weak_items
from .moments import triple_as_matrix, why_not_identified
from .reasons import MARKS, Evidence, Kind, Reason
from .reasons import Verdict as Verdict
from .significance import StarTest, star_test
from .star_fit import NEEDS_N, StarFit, fit_star
from .tables import Pair, Result, Table
from .tails import chi_square_tail

MEANINGS = {
    "fits": "Nothing beyond chance speaks against a single source.",
    "approximate": "A single source describes these items nearly, but not exactly.",
    "too weak": "A single source is not ruled out, but these items would hardly measure it.",
    "ruled out": "A single source cannot have generated these items.",
    "untestable": "These data can neither support a single source nor rule it out.",
}
FEWEST_REPLICATES = 200
MOST_ITEMS_FOR_CLASSES = 10


@dataclass(frozen=True, eq=False, repr=False)
class ScaleCheck(Result):
    """The verdict and its reasons. Everything here has the ``recoded`` items reversed.

    ``fit``, ``test`` and ``classes`` are None where they do not apply. Two classes are fitted only
    where their test can change the verdict.
    """

    verdict: Verdict
    reasons: tuple[Reason, ...]
    data: Data
    recoded: tuple[str, ...]
    partial_correlation: Floats
    fit: StarFit | None = None
    test: StarTest | None = None
    classes: LatentClasses | None = None
    bootstrap: Bootstrap | None = None
    """The samples that gave the p-value of the exact test, if any did."""

    @property
    def summary(self) -> str:
        """The verdict and what it means, in a line."""
        return f"Verdict: {self.verdict}. {MEANINGS[self.verdict]}"

    def reason(self, kind: Kind) -> Reason | None:
        """The finding of this kind, if there is one."""
        if kind not in (kinds := get_args(Kind.__value__)):
            raise InputError(f"The kinds of reason are {listed(kinds)}, not {kind!r}.")
        return next((reason for reason in self.reasons if reason.kind == kind), None)

    def offending(self, *kinds: Kind) -> tuple[Pair, ...]:
        """The pairs that failures and doubts point at, for the given kinds of reason or for all."""
        chosen = (reason for reason in self.reasons if not kinds or reason.kind in kinds)
        return tuple(dict.fromkeys(pair for reason in chosen for pair in reason.pairs))

    @cached_property
    def advice(self) -> Advice:
        """What to look at, what dropping an item would do, and which subsets form a star."""
        return Advice(self)

    @staticmethod
    def of(data: Data) -> ScaleCheck:
        """The check of other data, such as some of these items."""
        return check_scale(data)

    def blocks(self) -> Iterator[str | Table]:
        yield self.summary
        yield self.data.headline
        yield from (f"{MARKS[reason.status]} {reason}" for reason in self.reasons)
        if self.fit is not None:
            yield self.fit.loadings_table()
        yield Table.of_triangles(
            "Correlations below the diagonal, partial correlations above it"
            + f", with {listed(self.recoded)} reversed" * bool(self.recoded),
            self.data.items,
            self.data.correlation,
            self.partial_correlation,
            [*(pair[::-1] for pair in self.offending("signs")), *self.offending("partials")],
        )
        if self.fit is not None and self.fit.df:
            marked = [pair[::-1] for pair in self.offending("residuals")]
            caption = "Residual correlations: observed less fitted"
            yield Table.of_triangles(caption, self.data.items, self.fit.residuals, marked=marked)


def check_scale(
    data: DataLike, n: int | None = None, *, bootstrap: int | Bootstrap = 0, seed: int = 0
) -> ScaleCheck:
    """Judge whether one source can have generated the items. Reverse-worded items are recoded.

    ``bootstrap`` replaces the χ² p-value of the exact test: give a number of samples, at least
    200, or a ``Bootstrap`` of the same data from ``bootstrap_steps``.

    >>> from stargraphs.data import datasets
    >>> check_scale(datasets.depression()).verdict, check_scale(datasets.fights()).verdict
    ('approximate', 'ruled out')
    >>> check_scale(datasets.fights().select(["money", "alcohol", "jealousy"])).verdict
    'too weak'
    """
    data = as_data(triple_as_matrix(data), n)
    if len(data.items) < 3:
        reason = Reason("testability", "note", why_not_identified(data))
        return ScaleCheck("untestable", (reason,), data, (), data.correlation)
    fit, recoded = _recoded_fit(data)
    data, evidence, test, classes, samples = fit.data, Evidence(fit), None, None, None
    found = [recoding_note(evidence, recoded)]
    found += [sign_condition(evidence), partial_condition(evidence), triple_condition(evidence)]
    if fit.heywood:
        found.append(Reason("heywood", "doubt", fit.explanation, items=fit.heywood))
    if data.n is not None and fit.df:
        test, samples = star_test(fit), _bootstrap(data, bootstrap, seed)
        exact = exact_test(test, samples)
        found += [exact, residual_size(evidence, test, exact.p_value or 0.0)]
    found += [strength(fit), weak_items(fit), _testability(fit)]
    reasons = tuple(reason for reason in found if reason)
    verdict = "untestable" if data.n is None else _verdict(reasons)
    if verdict in ("fits", "approximate") and _suits_classes(data):
        classes = fit_latent_classes(data, tolerance=1e-7)
        reasons += (class_test(classes),)
        verdict = _verdict(reasons)
    return ScaleCheck(
        verdict, reasons, data, recoded, evidence.partials, fit, test, classes, samples
    )


def _verdict(reasons: tuple[Reason, ...]) -> Verdict:
    failed = {reason.kind for reason in reasons if not reason.passed}
    if failed & {"signs", "partials", "triples", "residuals"}:
        return "ruled out"
    if "strength" in failed:
        return "too weak"
    if failed or any(r.p_value is not None and r.p_value < LEVELS.get(r.kind, 0) for r in reasons):
        return "approximate"
    return "untestable" if any(reason.kind == "testability" for reason in reasons) else "fits"


def _suits_classes(data: Data) -> bool:
    return data.is_binary and 4 <= len(data.items) <= MOST_ITEMS_FOR_CLASSES and not is_sparse(data)


def _recoded_fit(data: Data) -> tuple[StarFit, tuple[str, ...]]:
    """The fit with every loading made positive, and the items reversed to that end."""
    fit = fit_star(data)
    recoded = tuple(compress(data.items, fit.loadings < -1e-8))
    if recoded:
        data, loadings = data.recode(recoded), frozen(np.abs(fit.loadings))
        fit = replace(fit, data=data, correlation=data.correlation, loadings=loadings)
    return fit, recoded


def _testability(fit: StarFit) -> Reason | None:
    size = len(fit.items)
    if fit.n is None:
        return Reason("testability", "note", NEEDS_N)
    if size == 3:
        sentence = "Three items have no tetrad, so no exact test is possible. It takes a fourth."
        return Reason("testability", "note", sentence)
    bartlett = (fit.n - 1 - (2 * size + 5) / 6) * fit.baseline_discrepancy
    if chi_square_tail(max(bartlett, 0), fit.df + size) >= REJECTS:
        sentence = f"With n = {fit.n:,}, these correlations cannot be told from independence."
        return Reason("testability", "note", sentence)
    return None


def _bootstrap(data: Data, wanted: int | Bootstrap, seed: int) -> Bootstrap | None:
    if not wanted:
        return None
    if not isinstance(wanted, Bootstrap):
        wanted = bootstrap_tetrads(data, replicates=wanted, seed=seed)
    if (wanted.fit.items, wanted.fit.n) != (data.items, data.n) or not np.allclose(
        np.abs(wanted.fit.correlation), np.abs(data.correlation)
    ):
        raise InputError("This bootstrap was made from other data.")
    if wanted.done < FEWEST_REPLICATES:
        raise InputError(
            f"A verdict needs a bootstrap of at least {FEWEST_REPLICATES} samples, "
            f"not {wanted.done}."
        )
    return wanted
