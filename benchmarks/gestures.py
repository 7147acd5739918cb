"""Python's share of every gesture of every widget: from the message's arrival to the answer.

    python run.py benchmark gestures
    python run.py benchmark gestures GraphEditor --detail --seed 7

Seeded random gestures play on widgets with random contents, beginning with a drag in
small steps. Each game is played twice, with nothing cached from before, and a gesture's
time is the less of its two CPU times. A frame lasts 16.7 ms.
"""

import argparse
import gc
import json
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from benchmarks.report import print_table, set_up
from tests.live.shake import Page, any_of, forget_caches, offered
from tests.live.specimens import SPECIMENS

FRAME_MS = 1000 / 60
GESTURES_A_GAME = 12
"""So few that the widget stays near the size that it was made with."""


def steps_of(gesture: tuple[Any, ...]) -> Iterator[tuple[str, tuple[Any, ...]]]:
    """The messages that a gesture is sent as, each with the name under which it is counted."""
    kind, key, *rest = gesture
    name = " ".join(str(part) for part in key[: 2 if key[:1] == ("stage",) else 1])
    if len(rest) < 2:
        yield f"{kind} {name}".strip(), gesture
        return
    for share in (0.94, 0.96, 0.98, 1):
        yield f"drag {name}", (kind, key, np.multiply(rest[0], share).tolist(), False)
    yield f"release {name}", (kind, key, rest[0], True)


def play(widget: Any, seed: int) -> list[tuple[str, float]]:
    rng, page, times = random.Random(seed), Page(widget), []
    widget.send = json.dumps
    for turn in range(GESTURES_A_GAME):
        gestures = offered(widget, rng)
        drags = [gesture for gesture in gestures if len(gesture) == 4 and turn == 0]
        for name, step in steps_of(any_of(drags or gestures, rng)):
            page.settle()
            start = time.thread_time()
            page.do(*step)
            times.append((name, 1000 * (time.thread_time() - start)))
    widget.close()
    return times


def measure(make: Callable[[int, int], Any], size: int, seeds: range) -> dict[str, list[float]]:
    times = defaultdict(list)
    for seed in seeds:
        games = []
        for _ in range(2):
            forget_caches()
            games.append(play(make(size, seed), seed))
        for (name, first), (_, second) in zip(*games, strict=True):
            times[name].append(min(first, second))
    return times


def summary(times: dict[str, list[float]]) -> list[object]:
    def of(*kinds: str) -> str:
        chosen = [ms for name in times if name.split()[0] in kinds for ms in times[name]]
        return f"{np.median(chosen):.1f} · {max(chosen):.1f}" if chosen else "–"

    every = np.concatenate(list(times.values()))
    worst = max(times, key=lambda name: max(times[name]))
    others = of("press", "set", "link", "delete", "release")
    return [of("drag"), of("point"), others, worst, f"{sum(every > FRAME_MS)} of {len(every)}"]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("widgets", nargs="*", help="the beginnings of their names")
    parser.add_argument("--sizes", nargs="+", type=int)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--detail", action="store_true", help="a row for each sort of gesture")
    options = parser.parse_args()
    seeds = range(1000 * options.seed, 1000 * options.seed + options.games)
    print(set_up("numpy"))
    rows = []
    for name, (sizes, make) in SPECIMENS.items():
        if not name.startswith(tuple(options.widgets) or ""):
            continue
        for size in options.sizes or sizes:
            times = measure(make, size, seeds)
            gc.collect()
            rows.append([name, size, *summary(times)])
            if options.detail:
                ranked = sorted(times.items(), key=lambda item: -max(item[1]))
                detail = [
                    [k, len(ms), f"{np.median(ms):.1f}", f"{max(ms):.1f}"] for k, ms in ranked
                ]
                print_table(f"{name}, {size}", ["Gesture", "Count", "Median", "Worst"], detail)
    columns = ["Widget", "Size", "Drag", "Point", "Other", "Slowest gesture", "Over a frame"]
    print_table("Milliseconds in Python: median · worst", columns, rows)


if __name__ == "__main__":
    main()
