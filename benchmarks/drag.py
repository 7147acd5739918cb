"""Drag a loading in real JupyterLab, beside bqplot and ``interact`` doing the same job.

    python run.py benchmark drag
    python run.py benchmark drag --cases StarExplorer bqplot --sizes 12 --servers stock

A script in the page moves the handle once a frame for 2 s. A frame counts if the matrix on the
screen, which Python computed, differs from the frame before. Each ratio says how many times
better a row is than the peer, at the same size and on the same server.

Run it on an idle machine. Chromium sets its own priorities, so ``nice`` does not shield it.
"""

import argparse
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import median, median_low

import psutil

from benchmarks.drag_cases import CASES, Case
from benchmarks.report import print_table, set_up
from tests.browser.jupyter import Lab, Notebook

ROOT = Path(__file__).resolve().parents[1]
SCRIPT = Path(__file__).with_suffix(".js")
PICTURE = ".jp-OutputArea .jp-RenderedImage img"
DELAY_MS = 50
SERVERS = {
    "stock": "A stock server",
    "lab": "`stargraphs lab`",
    "delayed": f"A stock server, with {DELAY_MS} ms added to each round trip",
}


@dataclass(frozen=True)
class Result:
    """Times are in milliseconds, counts are out of 120, and memory is in MiB."""

    start: float
    memory_at_start: float
    paint: float
    frames: int
    followed: int
    lag: float
    memory: float


Results = dict[tuple[int, str], Result]


def measure(notebook: Notebook, case: Case, size: int, repeats: int, length: int = 120) -> Result:
    """Show the widget in place of whatever the notebook holds, and drag for `length` frames."""
    page, target = notebook.page, asdict(case)
    notebook.execute(f"import sys; sys.path.append({str(ROOT)!r})")
    kernel = psutil.Process(notebook.evaluate("__import__('os').getpid()"))
    page.evaluate(SCRIPT.read_text(encoding="utf-8"))
    page.evaluate("harness.clear()")
    notebook.add(case.source(size))
    start = page.evaluate("benchmark.start", target)
    memory_at_start = kernel.memory_info().rss
    page.locator(".jp-OutputArea-output").first.evaluate("output => output.scrollIntoView()")
    if not case.is_peer:  # Its picture for the saved notebook loads matplotlib.
        page.locator(PICTURE).first.wait_for(state="attached")
    steps, *drags = page.evaluate(
        "benchmark.gestures", {**target, "repeats": repeats, "length": length}
    )
    notebook.check()
    return Result(
        start=start,
        memory_at_start=memory_at_start / 2**20,
        paint=median(steps),
        **{name: median_low(drag[name] for drag in drags) for name in drags[0]},
        memory=kernel.memory_info().rss / 2**20,
    )


def measure_server(
    lab: Lab, server: str, options: argparse.Namespace
) -> Iterator[tuple[tuple[int, str], Result]]:
    """Start-up and memory are reported for the stock server, where each row gets a new kernel."""
    notebook = None
    for name in options.cases:
        if server == "delayed" and CASES[name].is_peer:
            continue
        for size in options.sizes:
            print(f"{server}: {name}, {size} items", file=sys.stderr, flush=True)
            notebook = notebook or lab.open(delay_ms=DELAY_MS if server == "delayed" else None)
            yield (size, name), measure(notebook, CASES[name], size, options.repeats)
            if server == "stock":
                notebook.close()
                notebook = None


def print_drags(title: str, results: Results) -> None:
    peers = list(dict.fromkeys(name for _, name in results if CASES[name].is_peer))

    def ratios(size: int, ours: Result) -> Iterator[str]:
        for peer in (results[size, name] for name in peers):
            frames = ours.frames / peer.frames if peer.frames else float("inf")
            yield f"{peer.paint / ours.paint:.1f}× · {frames:.1f}× · {peer.lag / ours.lag:.1f}×"

    columns = ["Items", "Widget", "Input to paint (ms)", "Frames of 120", "Lag after release (ms)"]
    columns += ["Handle on the pointer (frames of 120)"]
    columns += [f"Against {name}: paint · frames · lag" for name in peers]
    rows = [
        [size, name, f"{r.paint:.0f}", r.frames, f"{r.lag:.0f}", r.followed]
        + (["–"] * len(peers) if CASES[name].is_peer else [*ratios(size, r)])
        for (size, name), r in results.items()
    ]
    print_table(title, columns, rows)


def print_costs(results: Results) -> None:
    columns = ["Items", "Widget", "First cell to live widget (ms)", "Kernel when live (MiB)"]
    columns += ["Kernel after the picture and the drags (MiB)"]
    rows = [
        [size, name, f"{r.start:.0f}", f"{r.memory_at_start:.0f}", f"{r.memory:.0f}"]
        for (size, name), r in results.items()
    ]
    print_table("Start-up and memory, in a new page and kernel on a stock server", columns, rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    usual = [name for name, case in CASES.items() if case.by_default]
    parser.add_argument("--cases", nargs="+", choices=CASES, default=usual)
    parser.add_argument("--sizes", nargs="+", type=int, default=[5, 12, 30])
    parser.add_argument("--servers", nargs="+", choices=SERVERS, default=list(SERVERS))
    parser.add_argument(
        "--repeats", type=int, choices=range(1, 10), default=1, help="drags to take the median of"
    )
    options = parser.parse_args()
    if (busy := psutil.cpu_percent(1)) > 20:
        print(f"**Other work took {busy:.0f}% of the processors, so these figures are unfair.**\n")
    print(set_up("jupyterlab", "ipykernel", "anywidget", "bqplot", "matplotlib"), end=", ")
    for server in options.servers:
        with Lab(stock=server != "lab") as lab:
            if server == options.servers[0]:
                print(f"headless Chromium {lab.browser.version}.", flush=True)
            results = dict(sorted(measure_server(lab, server, options), key=lambda row: row[0][0]))
        print_drags(SERVERS[server], results)
        if server == "stock":
            print_costs(results)


if __name__ == "__main__":
    main()
