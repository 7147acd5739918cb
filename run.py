"""Start the course or test it, with nothing installed but Python.

  python run.py lab [FOLDER]    open the course in JupyterLab
  python run.py slides 01       open a lesson as slides
  python run.py homework        make and grade personal problem sets
  python run.py site --serve    build the course as a static site (needs Node.js)
  python run.py test            run all tests; further words go to pytest
  python run.py hosts           try other hosts, browsers and versions of the libraries
  python run.py lint            check style and types (needs Node.js)
  python run.py benchmark drag  run benchmarks/drag.py

Any other command of stargraphs, such as copy or doctor, works too. The first run installs what
is needed into the folder .venv beside this file, and later runs need no network.
"""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
EXTRAS = {
    "test": ["test", "teach", "site"],
    "lint": ["test", "teach", "site", "lint"],
    "hosts": ["hosts"],
    "benchmark": ["benchmark", "teach"],
    "homework": ["teach"],
    "slides": ["teach"],
    "site": ["site"],
    "hub": ["hub"],
}


def call(*command: object, inside: bool = True) -> int:
    """Run a command, by default inside the checkout, and return its exit status."""
    with subprocess.Popen([str(word) for word in command], cwd=ROOT if inside else None) as child:
        # Ctrl+C reaches the child too, and JupyterLab answers it with a question.
        signal.signal(signal.SIGINT, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: child.terminate())
        return child.wait()


def install(*extras: str) -> None:
    """Make .venv and install the project, unless that was done for this pyproject.toml here."""
    recipe = (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()[:16]
    receipts = [VENV / f"installed-{part}-{digest}" for part in ("course", *extras)]
    if PYTHON.exists() and all(receipt.exists() for receipt in receipts):
        return
    print(f"Installing into {VENV}. The first time, this takes a few minutes.", flush=True)
    if not (PYTHON.exists() and any(VENV.glob("installed-*"))):
        # A Python that was removed leaves links to nowhere, which venv does not mend.
        if not PYTHON.exists():
            for stale in [*PYTHON.parent.glob("python*"), *VENV.glob("installed-*")]:
                stale.unlink()
        if call(sys.executable, "-m", "venv", VENV):
            sys.exit(f"Could not make {VENV}. On Debian or Ubuntu, install python3.15-venv first.")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    if call(*pip, "--editable", f".[{','.join(extras)}]" if extras else "."):
        sys.exit(f"Could not install; pip says why above. Check the network, or delete {VENV}.")
    hide_nbgrader(VENV / "etc" / "jupyter")
    for receipt in receipts:
        receipt.touch()


def hide_nbgrader(config: Path) -> None:
    """nbgrader is used as a library. Its menus and pages would slow and clutter JupyterLab."""
    (config / "jupyter_server_config.d" / "nbgrader.json").unlink(missing_ok=True)
    page = config / "labconfig" / "page_config.json"
    if not page.exists():
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(json.dumps({"disabledExtensions": {"@jupyter/nbgrader": True}}))


def test(words: "tuple[str, ...]") -> int:
    no_browser = call(PYTHON, "-m", "tests.browser.chromium")
    if no_browser:
        print("Without Chromium the browser tests cannot run. The others follow.", flush=True)
    side_by_side = ("--numprocesses=auto", "--maxprocesses=4", "--dist=loadfile")
    return call(PYTHON, "-m", "pytest", *side_by_side, *words)


def lint() -> int:
    npm = shutil.which("npm")
    if not npm:
        sys.exit("The checks of the front end need Node.js 26 or later, with npm on PATH.")
    statuses = [
        call(PYTHON, "-m", "ruff", "check"),
        call(PYTHON, "-m", "ruff", "format", "--check"),
        call(PYTHON, "-m", "mypy"),
        call(PYTHON.with_name("lint-imports"), "--no-cache"),
        call(npm, "ci", "--loglevel=error") or call(npm, "run", "check"),
    ]
    return int(any(statuses))


def benchmark(words: "tuple[str, ...]") -> int:
    if not words or not (ROOT / "benchmarks" / f"{words[0]}.py").is_file():
        sys.exit("Name a script in benchmarks/, as in: python run.py benchmark drag")
    return call(PYTHON, "-m", f"benchmarks.{words[0]}", *words[1:])


def main(command: str = "--help", *rest: str) -> int:
    if command in ("-h", "--help"):
        print(__doc__)
        return 0
    if sys.version_info < (3, 15):
        sys.exit(f"stargraphs needs Python 3.15 or later, and this is {sys.version.split()[0]}.")
    install(*EXTRAS.get(command, []))
    if command == "test":
        return test(rest)
    if command == "lint":
        return lint()
    if command == "benchmark":
        return benchmark(rest)
    if command == "hosts":
        return call(PYTHON, "-m", "tests.hosts", *rest)
    if command in ("homework", "site"):
        os.environ["PYTHONPATH"] = str(ROOT)
        return call(PYTHON, "-P", "-m", f"course.{command}", *rest, inside=False)
    return call(PYTHON, "-m", "stargraphs", command, *rest, inside=False)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
