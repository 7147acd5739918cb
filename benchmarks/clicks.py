"""Random clicks, keys, typing and short drags on every widget in real JupyterLab.

    python run.py benchmark clicks
    python run.py benchmark clicks GraphEditor --seed 7

The events are the browser's own. For each gesture, a script in the page notes the time from its
last event to the paint of Python's answer, and the frames that the page lost meanwhile. Sizes are
those of teaching. Run it on an idle machine.
"""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.report import print_table, set_up
from tests.browser.jupyter import Lab, Notebook
from tests.browser.monkey import Monkey
from tests.live.specimens import SPECIMENS

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
GESTURES_A_GAME = 15
LARGEST = 12


def play(notebook: Notebook, name: str, size: int, seed: int) -> list[tuple[str, float, int]]:
    monkey, page, results = Monkey(notebook, name, size, seed), notebook.page, []
    page.locator(".jp-RenderedImage img").first.wait_for(state="attached")
    monkey.root.evaluate(SCRIPT.strip().removesuffix(";"))
    for _ in range(GESTURES_A_GAME):
        target, targets = monkey.choose()
        page.evaluate("clicks.begin()")
        done = monkey.use(target, targets)
        results.append((f"{done} {target['name']}", *page.evaluate("clicks.end()")))
    notebook.check()
    return results


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("widgets", nargs="*", help="the beginnings of their names")
    parser.add_argument("--games", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--stock", action="store_true", help="not the server of `stargraphs lab`")
    options = parser.parse_args()
    seeds = range(1000 * options.seed, 1000 * options.seed + options.games)
    print(set_up("jupyterlab", "ipykernel", "anywidget"))
    rows = []
    with Lab(stock=options.stock) as lab:
        notebook = lab.open()
        for name, (sizes, _) in SPECIMENS.items():
            if not name.startswith(tuple(options.widgets) or ""):
                continue
            size = max(size for size in sizes if size <= LARGEST)
            results = [result for seed in seeds for result in play(notebook, name, size, seed)]
            times = [ms for _, ms, _ in results if ms]
            slowest = max(results, key=lambda result: result[1])[0]
            lost = f"{sum(frames > 0 for *_, frames in results)} of {len(results)}"
            rows.append([name, size, f"{np.median(times):.0f} · {max(times):.0f}", slowest, lost])
    columns = [
        "Widget",
        "Size",
        "Input to paint, ms",
        "Slowest gesture",
        "Gestures that lost a frame",
    ]
    print_table("In the browser: median · worst", columns, rows)


if __name__ == "__main__":
    main()
