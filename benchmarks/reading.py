"""Time and memory of ``sg.read`` beside pandas' own reader followed by ``corr``,
and of ``stargraphs check`` from start to finish.

    python run.py benchmark reading [ROWS ...]

Each figure comes from a fresh process, and includes the imports (memory needs Linux). Up to
100,000 rows it is the least of three runs, so the first can leave its bytecode for the others.
pandas is told what ``read`` must find out: the separator, the items and the labels' numbers.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

ITEMS = [f"q{i}" for i in range(1, 51)]
LABELS = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
KINDS = ("binary", "ratings", "labels", "continuous")

MEASURE = """
import time
start = time.perf_counter()
{code}
seconds = time.perf_counter() - start
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(seconds, int(peak.split()[1]) / 1024, r)
"""
OURS = "import stargraphs as sg; r = sg.read({path!r}).correlation[0, 1]"
COMMAND = """
import contextlib, io
from stargraphs.cli import main
with contextlib.redirect_stdout(io.StringIO()):
    r = main({words})
"""
PANDAS = """
import pandas as pd
frame = pd.read_csv({path!r})[{items}]
if {labelled}:
    frame = frame.apply(lambda column: column.map({numbers}))
r = frame.dropna().corr().iloc[0, 1]
"""


def write_survey(path: Path, kind: str, rows: int, sources: int = 1) -> None:
    """An export with an identifier, a timestamp, an age, 50 items and a few empty cells."""
    rng = np.random.default_rng(1)
    size = min(rows, 20_000)
    common = rng.normal(size=(size, sources))[:, np.arange(len(ITEMS)) % sources]
    scores = common + rng.normal(size=(size, len(ITEMS)))
    ratings = np.digitize(scores, [-1.5, -0.5, 0.5, 1.5])
    cells = {
        "binary": (scores > 0).astype(int),
        "ratings": ratings + 1,
        "labels": np.array(LABELS)[ratings],
        "continuous": scores.round(4),
    }[kind].astype(object)
    cells[rng.random(cells.shape) < 0.001] = ""
    answers = [",".join(map(str, row)) for row in cells]
    times = np.datetime64("2026-03-04T09:00:00") + np.arange(rows).astype("timedelta64[s]")
    with path.open("w") as file:
        print("ResponseId,Timestamp,age", *ITEMS, sep=",", file=file)
        for i, time in enumerate(times.astype(str)):
            print(f"R_{i:07},{time},{18 + i % 47},{answers[i % size]}", file=file)


def measure(code: str, path: Path, rows: int) -> list[float]:
    """Seconds, peak MiB and the first correlation."""
    command = [sys.executable, "-c", MEASURE.format(code=code)]
    bytecode = {"PYTHONPYCACHEPREFIX": str(path.parent), "PYTHONDONTWRITEBYTECODE": ""}
    runs = (
        subprocess.check_output(command, text=True, env=os.environ | bytecode).split()
        for _ in range(3 if rows <= 100_000 else 1)
    )
    return min([float(word) for word in run] for run in runs)


def time_the_command(path: Path, rows: int) -> None:
    """``stargraphs check`` from start to finish. Two sources make it search for subsets too."""
    for kind, sources in [*((kind, 1) for kind in KINDS), ("ratings", 2), ("binary", 2)]:
        write_survey(path, kind, rows, sources)
        cells = []
        for flags in [], ["--report", str(path.with_suffix(".html"))]:
            code = COMMAND.format(words=["check", str(path), *flags])
            seconds, memory, status = measure(code, path, rows)
            assert status == 0
            cells.append(f"{seconds:.2f} | {memory:.0f}")
        print(f"| {rows:,}, {kind} | {sources} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", nargs="*", type=int, default=[1000, 100_000])
    sizes = parser.parse_args().rows
    print("| Rows × 50 items | File, MB | read, s | read, MiB | pandas, s | Ratio of times |")
    print("|---|---|---|---|---|---|")
    numbers = {label: place for place, label in enumerate(LABELS)}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "survey.csv"
        for rows in sizes:
            for kind in KINDS:
                write_survey(path, kind, rows)
                seconds, memory, ours = measure(OURS.format(path=str(path)), path, rows)
                peer, _, theirs = measure(
                    PANDAS.format(
                        path=str(path), items=ITEMS, labelled=kind == "labels", numbers=numbers
                    ),
                    path,
                    rows,
                )
                assert abs(ours - theirs) < 1e-9, (kind, ours, theirs)
                print(
                    f"| {rows:,}, {kind} | {path.stat().st_size / 1e6:.1f} | {seconds:.2f} "
                    f"| {memory:.0f} | {peer:.2f} | {seconds / peer:.2f} |",
                    flush=True,
                )
        print("\n| Rows × 50 items | Sources | check, s | MiB | With --report, s | MiB |")
        print("|---|---|---|---|---|---|")
        for rows in sizes:
            time_the_command(path, rows)


if __name__ == "__main__":
    main()
