"""Time a lecturer's commands: ``python -m benchmarks.homework [--students 30] [--site]``.

Each runs once in a new process, as it would from a terminal. Every student hands in the worked
solution, and must get full marks. CPU time includes the kernels, but not the browser.
"""

import argparse
import contextlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import sync_playwright

from course import sheet
from course.build import ROOT
from tests.browser.chromium import launch


@contextlib.contextmanager
def timed(what: str) -> Iterator[None]:
    before = os.times()
    yield
    *_, user, system, wall = (b - a for a, b in zip(before, os.times(), strict=True))
    print(f"{what:<40} {wall:6.1f} s, {user + system:6.1f} s of CPU", flush=True)


def command(module: str, *words: object) -> str:
    return subprocess.check_output(
        [sys.executable, "-m", module, *map(str, words)], cwd=ROOT, text=True
    )


def homework(number: int, students: int, folder: Path) -> None:
    roster, room, sent = (folder / f"{name}-{number}" for name in ("roster", "class", "sent"))
    roster.write_text("\n".join(["Username", *(f"s{each:04}" for each in range(students))]))
    with timed(f"make set {number}, {students} students"):
        command("course.homework", "make", number, roster, room)
    shutil.copytree(room / f"private/set-{number}", sent, ignore=shutil.ignore_patterns("*.json"))
    with timed(f"grade set {number}, {students} students"):
        said = command("course.homework", "grade", number, sent, room)
    if len(re.findall(r"\b(\d+) of \1  marked", said)) != students:
        sys.exit(f"Not every solution got full marks:\n{said}")


def slides(lesson: str) -> None:
    with sync_playwright() as playwright:
        browser, start = launch(playwright), time.perf_counter()
        with timed(f"slides {lesson}, from start to stop"), sheet.serving(lesson) as address:
            sheet.open_deck(browser, address.format(""))
            seconds = time.perf_counter() - start
            print(f"{f'slides {lesson}, all widgets live':<40} {seconds:6.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=30)
    parser.add_argument("--sets", type=int, nargs="*", default=[1, 2, 3])
    parser.add_argument("--slides", nargs="*", default=["01", "09"], metavar="LESSON")
    parser.add_argument("--site", action="store_true", help="build it, without scipy and the like")
    options = parser.parse_args()
    for lesson in options.slides:
        slides(lesson)
    with tempfile.TemporaryDirectory() as folder:
        for number in options.sets:
            homework(number, options.students, Path(folder))
        if options.site:
            with timed("site, all lessons"):
                command("course.site", Path(folder, "site"), "--distribution", "none")


if __name__ == "__main__":
    main()
