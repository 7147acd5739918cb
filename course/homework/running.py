"""Run one student's code under nbgrader, and bring back the answers.

nbgrader interrupts a cell that runs too long and goes on to the next. A cell that kills the
kernel, or ignores the interrupt, is left out, and the others are run again in a new kernel.
"""

import asyncio
import json
import logging
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import Execute

from .key import Key
from .submissions import givens

MOST_RESTARTS = 8
TIMEOUTS_IN_ALL = 10
"""A submission's own cells get so many times the limit for one cell, and the rest are skipped."""
_SETUP_SECONDS = 120
_RECOVERY_SECONDS = 3
_MOST_ANSWER_BYTES = 10**5
_INHERITED = ("PATH", "PYTHONPATH", "SYSTEMROOT", "LD_LIBRARY_PATH", "LANG", "LC_ALL")
_PROBE = "__import__('_homework_probe')"

_LOG = logging.getLogger(__name__)
_LOG.addHandler(logging.NullHandler())
_LOG.propagate = False  # What goes wrong in a cell is told in the feedback.


@dataclass
class Outcome:
    """``answers`` and ``failures`` are by part, and ``errors`` by a cell's place in the code."""

    answers: dict[str, Any] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    errors: dict[int, str] = field(default_factory=dict)


def run(key: Key, code: Sequence[str], timeout: int) -> Outcome:
    """Run the givens and then the code, allowing each cell ``timeout`` seconds."""
    # Each function gets a cell, and so a time limit, of its own. The values share one.
    functions = {name: part.calls for name, part in key.parts() if part.calls}
    values = [name for name, part in key.parts() if not part.calls]
    trials = (f"{_PROBE}.report_results({name!r}, {calls!r})" for name, calls in functions.items())
    steps = [*code, f"{_PROBE}.report_values({values!r})", *trials]
    setup = "\n".join([f"{_PROBE}.prepare(get_ipython())", *givens(key)])
    stopped: dict[int, str] = {}
    for restarts_left in range(MOST_RESTARTS, -1, -1):
        with tempfile.TemporaryDirectory(prefix="hw", ignore_cleanup_errors=True) as name:
            folder = Path(name)
            errors, fatal = asyncio.run(_attempt(folder, setup, steps, len(code), stopped, timeout))
            answers = {part: _answer(folder / f"{part}.json") for part, _ in key.parts()}
        if fatal is None:
            break
        if restarts_left == 1:  # The last attempt keeps what ran before this point.
            later = range(fatal + 1, len(code))
            stopped |= dict.fromkeys(later, "was skipped, as too many cells had stopped Python")
    return Outcome(
        {part: answer for part, answer in answers.items() if answer is not None},
        {part: errors[at] for at, part in enumerate(functions, len(code) + 1) if at in errors},
        {at: error for at, error in errors.items() if at < len(code)},
    )


async def _attempt(
    folder: Path, setup: str, steps: list[str], own: int, stopped: dict[int, str], timeout: int
) -> tuple[dict[int, str], int | None]:
    """The errors in one kernel, and the step that it did not survive. Adds to ``stopped``."""
    shutil.copy(Path(__file__).with_name("probe.py"), folder / "_homework_probe.py")
    executor = _executor(folder)
    errors, too_slow = dict(stopped), f"ran for more than {timeout} s and was stopped"
    silent = subprocess.DEVNULL
    options = {"cwd": str(folder), "env": _environment(folder), "stdout": silent, "stderr": silent}
    async with executor.async_setup_kernel(cleanup_kc=True, **options):
        if error := await _execute(executor, setup, _SETUP_SECONDS):
            raise RuntimeError(f"The grader's own first cell failed with {error}")
        deadline = time.monotonic() + TIMEOUTS_IN_ALL * timeout
        for at, source in enumerate(steps):
            if at in stopped:
                continue
            if at < own and time.monotonic() > deadline:
                errors[at] = stopped[at] = "was skipped, as the notebook had used up its time"
                continue
            try:
                error = await _execute(executor, source, timeout)
                if error.startswith("CellTimeoutError"):
                    errors[at] = stopped[at] = too_slow
                    if await _execute(executor, "pass", _RECOVERY_SECONDS):
                        return errors, at
                elif error:
                    errors[at] = f"failed with {error}"
            except DeadKernelError:
                errors[at] = stopped.setdefault(at, "made Python stop")
                return errors, at
    return errors, None


def _executor(folder: Path) -> Any:
    """With no kernel folders, the kernel is this Python, whatever else the teacher has."""
    manager = AsyncKernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
        connection_file=str(folder / "kernel.json"),
        log=_LOG,
        **({} if os.name == "nt" else {"transport": "ipc", "ip": str(folder / "k")}),
    )
    executor = Execute(log=_LOG, shutdown_kernel="immediate", raise_on_iopub_timeout=False)
    executor.km, executor.nb = manager, v4.new_notebook()  # type: ignore[no-untyped-call]
    executor.startup_timeout = _SETUP_SECONDS
    return executor


def _environment(folder: Path) -> dict[str, str]:
    """The teacher's environment may hold passwords, so the kernel gets a bare one."""
    homes = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "IPYTHONDIR")
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **dict.fromkeys(homes, str(folder)),
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1"),
        "MPLBACKEND": "agg",
    }


async def _execute(executor: Any, source: str, seconds: int) -> str:
    """Run a cell, and return the error that it ends in, if any."""
    cell = NotebookNode(cell_type="code", source=source, metadata={})  # type: ignore[no-untyped-call]
    executor.nb.cells, executor.timeout = [cell], seconds
    await executor.async_execute_cell(cell, 0)
    errors = [output for output in cell.outputs if output.output_type == "error"]
    return f"{errors[-1].ename}: {errors[-1].evalue}"[:200].rstrip(": ") if errors else ""


def _answer(path: Path) -> Any:
    try:
        if path.is_file() and path.stat().st_size <= _MOST_ANSWER_BYTES:
            return json.loads(path.read_bytes())
    except OSError, ValueError, RecursionError:
        pass
    return None
