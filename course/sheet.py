"""Photograph every slide of a deck at 1280 × 720: ``python -m course.sheet LESSON ...``.

Each deck gives one contact sheet, and a picture of each slide beside it. The command fails if a
slide overflows, a widget is missing or the page asks another host for anything.
"""

import argparse
import contextlib
import json
import os
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from stargraphs import handout

WIDTH, HEIGHT, COLUMNS, GAP = 1280, 720, 3, 8

_DRAWN = """() => document.querySelector("nav") && !document.querySelector("#loading") &&
  [...document.querySelectorAll(".stage")].every((stage) => stage.querySelector(".sg-scene > *"))"""
_FAULTS = """(slide) => [
  ...[slide, ...slide.querySelectorAll(":not(.live) > .words, .stage")]
    .map((box) => Math.max(box.scrollHeight - box.clientHeight, box.scrollWidth - box.clientWidth))
    .filter((excess) => excess > 2).slice(0, 1).map((excess) => `overflows by ${excess} px`),
  ...[...slide.querySelectorAll(".fault, .sg-alert")].map((fault) => fault.textContent),
  ...(slide.querySelector(".stage")?.style.getPropertyValue("--sg-fit") < 0.6
    ? ["the widget had to be made too small; show fewer panels or items"] : []),
]"""


@contextlib.contextmanager
def serving(
    lesson: str, options: Sequence[str] = (), python: str = sys.executable
) -> Iterator[str]:
    """Run ``stargraphs slides``, and give an address with ``{}`` for a notebook's name."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as runtime:
        token, log = secrets.token_hex(16), Path(runtime, "log")
        command = [python, "-m", "stargraphs", "slides", lesson, *options]
        command += ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"]
        settings = {"JUPYTER_RUNTIME_DIR": runtime, "JUPYTER_TOKEN": token}
        with log.open("wb") as output:
            server = subprocess.Popen(
                command,
                env={**os.environ, **settings},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            while b"is running at" not in log.read_bytes():
                if server.poll() is not None:
                    raise RuntimeError(log.read_text(encoding="utf-8"))
                time.sleep(0.1)
            port = json.loads(next(Path(runtime).glob("jpserver-*.json")).read_bytes())["port"]
            yield f"http://127.0.0.1:{port}/{{}}?token={token}"
        finally:
            server.terminate()
            server.wait()


def open_deck(browser: Browser, address: str) -> tuple[Page, list[str]]:
    """The deck with its widgets drawn, and a growing list of errors and refused requests."""
    page = browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}).new_page()
    faults: list[str] = []
    page.set_default_timeout(60_000)
    page.on("pageerror", lambda error: faults.append(f"the page fails: {error}"))

    def is_foreign(url: str) -> bool:
        if foreign := url.startswith("http") and not url.startswith("http://127.0.0.1:"):
            faults.append(f"the page asks for {url}")
        return foreign

    page.context.route(is_foreign, lambda route: route.abort())
    page.goto(address)
    page.wait_for_function(_DRAWN)
    return page, faults


def walk(page: Page) -> Iterator[tuple[int, list[str]]]:
    """Turn to each slide, and give its number and what is wrong with it."""
    page.keyboard.press("Home")
    for number, slide in enumerate(page.locator(".slide").all(), 1):
        page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        yield number, slide.evaluate(_FAULTS)
        page.keyboard.press("PageDown")


def contact_sheet(pictures: list[Path]) -> Image.Image:
    across, down = WIDTH // 2 + GAP, HEIGHT // 2 + GAP
    rows = -(-len(pictures) // COLUMNS)
    sheet = Image.new("RGB", (COLUMNS * across + GAP, rows * down + GAP), "grey")
    for index, path in enumerate(pictures):
        row, column = divmod(index, COLUMNS)
        with Image.open(path) as picture:
            sheet.paste(picture.reduce(2), (GAP + column * across, GAP + row * down))
    return sheet


def photograph(browser: Browser, address: str, name: str, folder: Path) -> list[str]:
    page, faults = open_deck(browser, address.format(f"voila/render/{name}"))
    pictures = []
    for number, found in walk(page):
        faults += [f"slide {number}: {fault}" for fault in found]
        pictures.append(folder / f"{name[:2]}-{number:02}.png")
        page.screenshot(path=pictures[-1])
    page.goto("about:blank")  # Voilà ends the kernel.
    page.context.close()
    contact_sheet(pictures).save(sheet := folder / f"{name[:2]}.png")
    print(f"{sheet}: {len(pictures)} slides")
    return [f"{name[:2]}, {fault}" for fault in faults]


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m course.sheet", description=__doc__)
    parser.add_argument("lessons", nargs="+", help="numbers, such as 01")
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "sheets"))
    options = parser.parse_args(arguments)
    names = [handout.find_lesson(each, handout.course_folder()) for each in options.lessons]
    options.folder.mkdir(parents=True, exist_ok=True)
    chromium = os.environ.get("STARGRAPHS_CHROMIUM") or shutil.which("chromium")
    with serving(names[0]) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        faults = [f for name in names for f in photograph(browser, address, name, options.folder)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
