"""Runs inside the student's kernel, and reports the student's answers as plain data.

It knows no right answer. Marking happens in the teacher's process.
"""

import contextlib
import json
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

MOST_MEMORY = 2 * 2**30
MOST_FILE_BYTES = 10**8
MOST_VALUES = 200


def prepare(shell: Any) -> None:
    """Guard against accidents: floods of output, ``exit()``, and runaway memory or files."""
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    shell.ask_exit = lambda: None
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_FILE_BYTES, MOST_FILE_BYTES))
        resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


def report_values(parts: list[str]) -> None:
    """Write each answer into a file beside this one."""
    for part in parts:
        _write(part, _answer(part))


def report_results(part: str, calls: list[list[Any]]) -> None:
    """The same for a function's results."""
    if (answer := _answer(part)) is ...:
        return
    if not callable(answer):
        raise TypeError("this part asks for a function")
    results = [answer(*(np.array(a) if isinstance(a, list) else a for a in c)) for c in calls]
    if any(result is not ... for result in results):
        _write(part, results)


def _answer(part: str) -> Any:
    return getattr(sys.modules["__main__"], f"answer_{part}", ...)


def _write(part: str, answer: Any) -> None:
    if answer is not ...:
        Path(__file__).with_name(f"{part}.json").write_text(json.dumps(_plain(answer)))


def _plain(value: Any, depth: int = 0) -> Any:
    """Numbers, text and lists of them. Anything else is only described."""
    with contextlib.suppress(Exception):  # One odd value must not cost the answers after it.
        if hasattr(value, "number_of_edges"):  # A networkx graph would list its nodes.
            value = value.edges
        if hasattr(value, "to_numpy"):
            value = value.to_numpy()
        if isinstance(value, np.ndarray | np.generic) and value.size <= MOST_VALUES:
            value = value.tolist()
        if isinstance(value, bool | float | str):
            return value[:MOST_VALUES] if isinstance(value, str) else value
        if isinstance(value, int) and value.bit_length() < 1000:  # JSON refuses very long ones.
            return value
        if hasattr(value, "__float__") and not isinstance(value, np.ndarray | complex):
            return float(value)
        if len(value) <= MOST_VALUES and depth < 3:
            return [_plain(element, depth + 1) for element in value]
    return {"object": "None" if value is None else f"a value of type {type(value).__name__}"}
