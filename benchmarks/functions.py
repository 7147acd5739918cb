"""Time every public function, class and member, at the usual size and at ten times that.

    OPENBLAS_NUM_THREADS=1 python run.py benchmark functions [--seed N] [--all] [NAME ...]

Each figure is the least processor time of several calls, each on a new object. It fails if a
public name has no case in ``function_cases.py``, or if a peer gives another answer.
"""

import argparse
import inspect
import sys
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

import numpy as np

import stargraphs as sg
from benchmarks import function_inputs as usual
from benchmarks.function_cases import CLASSES, FUNCTIONS, MEMBERS, NOT_COMPARED, PEERS
from benchmarks.function_inputs import Inputs
from benchmarks.report import print_table, set_up

SECONDS_FOR_A_FIGURE = 0.04


class Case(NamedTuple):
    name: str
    prepare: Callable[[Inputs], Callable[[], object]]


class Timing(NamedTuple):
    ms: float
    refused: bool = False
    peer_ms: float | None = None


def member_cases(owner: str) -> Iterator[Case]:
    """A case for each property and method. One that needs arguments must be in ``MEMBERS``."""
    cls = getattr(sg, owner)
    for name in dir(cls):
        member, call = inspect.getattr_static(cls, name), MEMBERS.get(owner, {}).get(name)
        if name.startswith("_") or (hasattr(tuple, name) and issubclass(cls, tuple)):
            continue
        if call is None and isinstance(member, property | cached_property):
            call = partial(lambda name, o, x: getattr(o, name), name)
        elif call is None and callable(getattr(cls, name)):
            try:
                inspect.signature(member).bind("self")
            except TypeError:
                sys.exit(f"{owner}.{name} has no case in benchmarks/function_cases.py.")
            call = partial(lambda name, o, x: getattr(o, name)(), name)
        if call is not None:
            make = CLASSES[owner]
            if PEERS.get(f"{owner}.{name}", ("",))[0] == "networkx":
                make = lambda x: sg.RegressionGraph(x.dag)  # noqa: E731
            yield Case(f"{owner}.{name}", partial(_bound, call, make))


def _bound(call, make, x):
    return partial(call, make(x), x)


def all_cases() -> list[Case]:
    cases = [Case(name, partial(partial, job)) for name, job in FUNCTIONS.items()]
    for name, make in CLASSES.items():
        cases += [Case(name, partial(partial, make)), *member_cases(name)]
    for name in sorted(set(sg.__all__) - FUNCTIONS.keys() - CLASSES.keys()):
        thing = getattr(sg, name)
        is_error = isinstance(thing, type) and issubclass(thing, Exception)
        if not is_error and not getattr(thing, "__module__", "").startswith("stargraphs.live."):
            sys.exit(f"{name} has no case in benchmarks/function_cases.py.")
    return cases


def least_time(prepare: Callable[[], Callable[[], object]]) -> tuple[float, object]:
    """The time in ms, and the answer or the refusal."""
    times, end = [], process_time() + SECONDS_FOR_A_FIGURE
    while len(times) < 2 or (process_time() < end and len(times) < 50):
        job = prepare()
        start = process_time()
        try:
            answer = job()
        except sg.InputError as refusal:
            answer = refusal
        times.append(process_time() - start)
    return 1000 * min(times), answer


def measure(case: Case, x: Inputs) -> Timing:
    ms, answer = least_time(partial(case.prepare, x))
    if isinstance(answer, sg.InputError):
        if x.q == usual.ITEMS:
            raise answer
        return Timing(ms, refused=True)
    if case.name not in PEERS:
        return Timing(ms)
    peer_ms, expected = least_time(lambda: partial(PEERS[case.name][1], x))
    if case.name not in NOT_COMPARED and not np.allclose(answer, expected, rtol=0, atol=1e-3):
        sys.exit(f"{case.name} and its peer disagree.")
    return Timing(ms, peer_ms=peer_ms)


def row(label: str, name: str, small: Timing, large: Timing) -> list[str]:
    def figure(value: float) -> str:
        return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"

    peer = ""
    if small.peer_ms and large.peer_ms:
        times = f"{figure(small.peer_ms)}, {figure(large.peer_ms)}"
        leads = f"{figure(small.peer_ms / small.ms)}×, {figure(large.peer_ms / large.ms)}×"
        peer = f"{PEERS[name][0]} {times} ({leads})"
    if large.refused:
        return [label, figure(small.ms), f"refused in {figure(large.ms)}", "", peer]
    return [label, figure(small.ms), figure(large.ms), figure(large.ms / small.ms), peer]


def rows(results: dict[str, list[Timing]], every: bool) -> Iterator[list[str]]:
    """Unless ``every``, a class shows only the members with a peer, and the slowest of the rest."""
    folded: dict[str, list[str]] = {}
    for name, timings in results.items():
        owner = name.partition(".")[0]
        if every or name in PEERS or owner not in CLASSES:
            yield row(f"`{name}`", name, *timings)
        else:
            folded.setdefault(owner, []).append(name)
    for names in folded.values():
        name = max(names, key=lambda name: sum(timing.ms for timing in results[name]))
        yield row(f"`{name}`, the slowest of {len(names)}", name, *results[name])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*", help="only these functions, classes or members")
    parser.add_argument("--seed", type=int, default=0, help="other random inputs")
    parser.add_argument("--all", action="store_true", help="a row for every member")
    options = parser.parse_args()
    cases = [
        case
        for case in all_cases()
        if not options.names or {case.name, case.name.partition(".")[0]} & set(options.names)
    ]
    with TemporaryDirectory() as folder:
        sizes = [Inputs(scale, options.seed, Path(folder)) for scale in (1, 10)]
        results = {case.name: [measure(case, x) for x in sizes] for case in cases}
    print(
        f"{set_up('numpy', 'scipy', 'pandas', 'networkx', 'statsmodels')}. Seed {options.seed}. "
        f"The usual size is {usual.ITEMS} items and {usual.RESPONDENTS} respondents, "
        f"{usual.NODES} nodes and {usual.ARROWS} edges, or a stack of {usual.STACKED:,}. All of "
        "these grow tenfold together, and a table from 64 to 512 cells."
    )
    print_table(
        f"Processor time in ms of {len(cases)} public calls",
        ["Call", "Usual", "Tenfold", "Growth", "Peer at both sizes (our lead)"],
        rows(results, options.all or bool(options.names)),
    )


if __name__ == "__main__":
    main()
