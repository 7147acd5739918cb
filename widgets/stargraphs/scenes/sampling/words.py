"""The sampling lab's sentences."""

import numpy as np

from ...words import number
from ..gestures import Key
from ..rich import Rich, setting, strong
from .state import Curve, LabState
from .study import SIZES, shares_by_size


def percent(share: float) -> str:
    """A share of a thousand.

    >>> percent(0.231), percent(0), percent(1)
    ('23.1%', '0%', '100%')
    """
    return f"{share:.0%}" if share in (0, 1) else f"{share:.1%}"


def sentence(state: LabState, curve: Curve, pointed: Key) -> Rich:
    match pointed:
        case ("item" | "node", int(i)) if i < len(state.loadings):
            return _about_item(state, i)
        case ("size", int(n)) if n in SIZES and curve == state.curve:
            share = strong(percent(shares_by_size(*curve)[n]))
            return (
                f"With n = {n:,}, ",
                share,
                " of the samples give a Heywood case. Click to go there.",
            )
    study = state.study
    return (
        *(f"With n = {state.n:,}, ", strong(percent(study.share))),
        f" of {len(study.estimates):,} samples give a Heywood case. ",
        _cause(state),
    )


def _cause(state: LabState) -> Rich:
    population = state.population
    if not population.is_identified:
        return (
            "Fewer than three items share a source, so the loadings are not identified, and no "
            "sample is large enough to settle them."
        )
    if not population.link:
        return (
            "The population is a proper star, so any such case is ",
            strong("bad luck"),
            ": the share tends to 0 as n grows.",
        )
    wrong = ("The star is a ", strong("wrong model"), ", because items 1 and 2 share more than L. ")
    fit, limit = population.fit, population.limit
    if fit.heywood:
        return (
            wrong,
            f"Even the whole population gives item {fit.heywood[0]} a loading of 1, so more "
            "respondents do not cure it.",
        )
    i = int(np.abs(limit - state.loadings).argmax())
    if number(limit[i]) == number(state.loadings[i]):
        return (wrong, "Yet the share tends to 0 as n grows, and the estimates are hardly biased.")
    return (
        wrong,
        f"Yet the share tends to 0 as n grows, while the estimates for item {i + 1} settle at "
        f"{number(limit[i])} and its true loading is {setting(state.loadings[i])}.",
    )


def _about_item(state: LabState, i: int) -> Rich:
    study = state.study
    low, middle, high = np.quantile(study.estimates[:, i], [0.025, 0.5, 0.975])
    return (
        f"Item {i + 1} has the true loading {setting(state.loadings[i])}. With n = {state.n:,} its "
        f"median estimate is {number(middle)}, and 95% of the estimates lie from {number(low)} to "
        f"{number(high)}. In ",
        strong(percent(study.at_one[:, i].mean())),
        " of the samples it is the Heywood item, with an estimate of 1 in size.",
    )
