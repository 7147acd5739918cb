"""Time each command that needs no root, as a user starts it: in a new process.

python run.py benchmark commands
"""

import argparse
import secrets
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.report import print_table, set_up
from stargraphs.cli import COMMANDS
from stargraphs.cli.hub import ACTIONS
from stargraphs.hub.running import loopback_urls
from tests.browser.server import isolated_environment, request

TOKEN = secrets.token_hex(16)
LINES = (
    "copy NEW",
    "copy work",
    "copy work --fresh 01",
    "doctor",
    "check survey.csv",
    "check survey.csv --report NEW.html",
)


def run(words, folder):
    """The seconds until a command ends."""
    start = time.perf_counter()
    done = subprocess.run(**invocation(words, folder), capture_output=True, text=True)
    seconds = time.perf_counter() - start
    assert not done.returncode, done.stdout + done.stderr
    return seconds


def serve(words, page, folder):
    """The seconds until a command's server has sent a page."""
    url = loopback_urls(1)[0]
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={url.split(':')[2]}"]
    start = time.perf_counter()
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(**invocation([*words, *options], folder), **quiet) as server:
        try:
            while server.poll() is None:
                try:
                    request(f"{url}/{page}", TOKEN)
                    return time.perf_counter() - start
                except OSError:
                    assert time.perf_counter() < start + 120, f"{words} does not answer."
                    time.sleep(0.02)
        finally:
            server.terminate()
    raise RuntimeError(f"{words} stops with the status {server.returncode}.")


def invocation(words, folder):
    variables = {**isolated_environment(folder), "JUPYTER_TOKEN": TOKEN}
    return {"args": [sys.executable, *words], "cwd": folder, "env": variables}


def write_survey(path, rows=300, items=8):
    random = np.random.default_rng(8)
    scores = 0.7 * (random.normal(size=(rows, 1)) + random.normal(size=(rows, items)))
    answers = np.digitize(scores, [-1.3, -0.4, 0.4, 1.3]) + 1
    header = ",".join(f"q{i + 1}" for i in range(items))
    np.savetxt(path, answers, "%d", ",", header=header, comments="")


def rows(folder, repeats):
    def least(measure, *arguments):
        return f"{min(measure(*arguments, folder) for _ in range(repeats)):.2f}"

    def ours(line):
        return ["-m", "stargraphs", *line.split()]

    def with_new_name(line, folder):
        return run(ours(line.replace("NEW", secrets.token_hex(4))), folder)

    yield "Python alone", least(run, ["-c", ""])
    for line in ("--help", "--version"):
        yield f"`{line}`", least(run, ours(line))
    for title, names in (("COMMAND", COMMANDS), ("hub ACTION", [f"hub {a}" for a in ACTIONS])):
        yield f"`{title} --help`, the slowest", max(least(run, ours(f"{n} --help")) for n in names)
    for line in LINES:
        yield f"`{line}`", least(with_new_name, line)
    yield "`lab`, until its page is sent", least(serve, ours("lab work"), "lab")
    yield "`jupyter lab`, the same", least(serve, ["-m", "jupyterlab"], "lab")
    deck = "voila/render/01-one-source-many-items.ipynb"
    yield "`slides 01`, until its page is sent", least(serve, ours("slides 01"), deck)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="the least time counts (3)")
    repeats = parser.parse_args().repeats
    print(set_up("jupyterlab"), "\nsurvey.csv has 300 rows of 8 items.")
    with tempfile.TemporaryDirectory() as folder:
        write_survey(Path(folder, "survey.csv"))
        print_table("Commands", ("stargraphs …", "Seconds"), rows(folder, repeats))


if __name__ == "__main__":
    main()
