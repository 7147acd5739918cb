"""Find the Pythons that Jupyter uses on this computer, and ask each what it has."""

import contextlib
import functools
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple
lazy from concurrent.futures import ThreadPoolExecutor

lazy import psutil
lazy from jupyter_core.paths import jupyter_runtime_dir

PATIENCE = 120  # seconds; a first import on a slow network drive can take a minute


@dataclass(frozen=True)
class Environment:
    """What ``probe.py`` found in one Python, or the `error` that kept it from answering."""

    python: str
    error: str = ""
    version: list[int] = field(default_factory=list)
    packages: dict[str, str] = field(default_factory=dict)
    failed_imports: dict[str, tuple[str, str]] = field(default_factory=dict)  # requirement, why
    front_ends: dict[str, tuple[str, str]] = field(default_factory=dict)  # version, folder
    disabled: list[str] = field(default_factory=list)
    kernels: dict[str, tuple[list[str], str]] = field(default_factory=dict)  # command, folder


@functools.cache
def inspect(python: str, role: str) -> Environment:
    """Ask a Python about itself, as a "kernel" or as a "server"."""
    # Neither the working folder nor this one may hide a module from the probe.
    run_probe = "import sys; del sys.path[0]; exec(sys.stdin.read())"
    try:
        answer = subprocess.run(
            [python, "-c", run_probe, role],
            input=Path(__file__).with_name("probe.py").read_text(encoding="utf-8"),
            env={name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"},
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE,
        )
    except OSError as error:
        return Environment(python, error=str(error.strerror))
    except subprocess.TimeoutExpired:
        return Environment(python, error=f"no answer in {PATIENCE} s")
    try:
        return Environment(python, **json.loads(answer.stdout.splitlines()[-1]))
    except IndexError, ValueError, TypeError:
        last_line = answer.stderr.strip().rpartition("\n")[2]
        return Environment(python, error=last_line or "it does not answer as Python does")


def inspect_at_once(questions: list[tuple[str, str]]) -> None:
    """Ask several Pythons side by side, so that `inspect` has their answers ready."""
    with ThreadPoolExecutor() as pool:
        for python, role in questions:
            pool.submit(inspect, python, role)


def kernel_python(server: Environment, name: str) -> str | None:
    """The Python that a kernel starts, or None if a wrapper such as ``conda run`` hides it."""
    program = next(iter(server.kernels[name][0]), "")
    major, minor = server.version[:2]
    if program in ("python", f"python{major}", f"python{major}.{minor}"):
        return server.python  # as jupyter_client does
    return program if Path(program).name.lower().startswith("python") else None


def python_behind(program: str) -> str:
    """The Python that runs a script such as ``jupyter-lab``. A Python stands for itself."""
    if not Path(program).name.startswith("jupyter"):
        return program
    script = Path(program).resolve()
    with script.open(errors="replace") as lines:
        named = Path(lines.readline(1000).removeprefix("#!").strip())
    if named.is_absolute() and named.name.startswith("python"):
        return str(named)
    # On Windows, conda keeps python.exe one folder above the scripts.
    nearby = os.pathsep.join(map(str, script.parents[:2]))
    return shutil.which("python", path=nearby) or program


def servers() -> dict[str, str]:
    """The Pythons that may serve the lessons, each with how it was found."""
    found = [
        (server.python, "running now")
        for server in running_servers()
        if "jupyterlab" in inspect(server.python, "server").packages
    ]
    if script := shutil.which("jupyter-lab"):
        found.append((python_behind(script), 'what "jupyter lab" starts'))
    found.append((sys.executable, "this environment's own"))
    # python and python3 in one folder are one environment.
    first: dict[Path, tuple[str, str]] = {}
    for python, how in found:
        first.setdefault(Path(python).parent, (python, how))
    return dict(first.values())


class RunningServer(NamedTuple):
    """One of this user's Jupyter servers, and the `file` that Jupyter keeps on it."""

    file: Path
    url: str
    token: str
    folder: Path
    command: list[str]
    python: str


def running_servers() -> Iterator[RunningServer]:
    try:
        runtime, gone = Path(jupyter_runtime_dir()), psutil.Error
    except ImportError:  # Both come with ipykernel, whose absence is reported.
        return
    for file in sorted(runtime.glob("jpserver-*.json")):
        # A server that crashed leaves its file behind.
        with contextlib.suppress(gone, OSError, ValueError, LookupError):
            facts = json.loads(file.read_bytes())
            process = psutil.Process(facts["pid"])
            command = process.cmdline()
            program = command[0]
            if Path(program).name != program:
                program = str(Path(process.cwd(), program))
            python = shutil.which(program, path=process.environ().get("PATH")) or ""
            if Path(python).name.lower().startswith("python"):
                folder = Path(facts["root_dir"])
                yield RunningServer(file, facts["url"], facts["token"], folder, command, python)
