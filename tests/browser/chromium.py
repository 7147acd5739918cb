"""Find, start and touch Chromium. Run as a module, it fetches Playwright's own if need be."""

import os
import shutil
import subprocess
import sys

from playwright.sync_api import Error, sync_playwright

SETTING = "STARGRAPHS_CHROMIUM"
NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class NoBrowserError(RuntimeError):
    """Chromium is missing, or does not start."""


def chosen():
    """The browser that the setting names, else one on PATH, else None for Playwright's own."""
    return os.environ.get(SETTING) or next(filter(None, map(shutil.which, NAMES)), None)


def launch(playwright):
    try:
        return playwright.chromium.launch(executable_path=chosen(), args=FLAGS)
    except Error as error:
        raise NoBrowserError(
            f"The browser tests need Chromium, and it does not start: {error.message}\n"
            f"Install Chromium or Chrome, and put it on PATH or its path in {SETTING}."
        ) from None


def swipe(page, *places, ending="touchEnd"):
    """Draw a finger through places on the page. The system may end it with "touchCancel"."""
    screen = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(places):
        kind, points = "touchMove" if step else "touchStart", [{"x": x, "y": y}]
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": ending, "touchPoints": []})


def problem():
    """Why Chromium does not start, or None if it does."""
    with sync_playwright() as playwright:
        try:
            launch(playwright).close()
        except NoBrowserError as error:
            return str(error)
    return None


if __name__ == "__main__":
    reason = problem()
    if reason and not chosen():
        print("No Chromium found. Fetching Playwright's own.", flush=True)
        subprocess.run([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"])
        reason = problem()
    sys.exit(reason)
