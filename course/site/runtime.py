"""Python for the browser: Pyodide, with stargraphs and all that it needs, as files of the site.

Pure Python packages come from PyPI, in the versions that are installed here, so that the widgets
match their front ends. So does the reader of workbooks, of which Pyodide's copy is too old. The
``COMPILED`` ones come from Pyodide's distribution, with the numpy that they were built to fit.
Without it, PyPI has numpy, but not the others.
"""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Callable, Iterable
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.request import urlopen
from zipfile import ZipFile

from jupyterlite_pyodide_kernel.constants import (  # type: ignore[import-untyped]
    PYODIDE_PYTHON_VERSION,
    PYODIDE_VERSION,
)
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from ..build import ROOT
from .tools import SiteError, npm_package, run_module

PURE = ("anywidget", "chardet", "comm", "ipython", "lazy-loader", "networkx")
COMPILED = ("matplotlib", "pandas", "scipy")

_FRONT_ENDS = {"jupyterlab-widgets", "widgetsnbextension"}
_CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
_LOCK = "pyodide-lock.json"
_BROWSER = {"sys_platform": "emscripten", "python_version": PYODIDE_PYTHON_VERSION, "extra": ""}

type Entry = dict[str, Any]
"""A package in Pyodide's lock file."""


def write_runtime(folder: Path, cache: Path, distribution: str | None) -> list[str]:
    """Fill ``folder``, and return the names of the packages in it.

    ``distribution`` is the address of Pyodide's packages. An `OSError` says it is out of reach.
    """
    pyodide = npm_package("pyodide", PYODIDE_VERSION, cache)
    lock = json.loads((pyodide / _LOCK).read_bytes())
    platform = f"pyemscripten_{lock['info']['abi_version']}_wasm32"
    wanted = {name: f"{name}=={metadata.version(name)}" for name in closure(PURE, _requires)}
    wanted["micropip"] = f"micropip=={lock['packages']['micropip']['version']}"
    wanted["python-calamine"] = "python-calamine"
    wheels = []
    if distribution:
        listed = lock["packages"]
        names = closure(COMPILED, lambda name: listed[name]["depends"]) - set(wanted)
        wheels += [fetch(listed[name], distribution, cache) for name in sorted(names)]
    else:
        wanted["numpy"] = "numpy"
    wheels += _from_pypi(sorted(wanted.values()), platform, cache)

    folder.mkdir(parents=True)
    for file in [*(pyodide / name for name in _CORE), *wheels]:
        shutil.copy(file, folder)
    if not distribution:
        _write_stand_ins(folder / "absent-0-py3-none-any.whl")
    run_module("hatchling", "build", "--target", "wheel", "--directory", folder, folder=ROOT)
    entries = map(_entry, sorted(folder.glob("*.whl")))
    lock["packages"] = {entry["name"]: entry for entry in entries}
    (folder / _LOCK).write_text(json.dumps(lock), "utf-8")
    return list(lock["packages"])


def closure(names: Iterable[str], needs: Callable[[str], Iterable[str]]) -> set[str]:
    """These packages and all that they need."""
    found: set[str] = set()
    waiting = list(names)
    while waiting:
        if (name := canonicalize_name(waiting.pop())) not in found:
            found.add(name)
            waiting += needs(name)
    return found


def fetch(entry: Entry, distribution: str, cache: Path) -> Path:
    """A wheel of the distribution. It must be the very file that Pyodide's lock file names."""
    wheel = cache / str(entry["file_name"])
    if not (wheel.exists() and _digest(wheel.read_bytes()) == entry["sha256"]):
        with urlopen(f"{distribution.rstrip('/')}/{wheel.name}", timeout=30) as response:
            content = response.read()
        if _digest(content) != entry["sha256"]:
            raise SiteError(f"{wheel.name} at {distribution} is not the file that Pyodide lists.")
        wheel.write_bytes(content)
    return wheel


def _requires(name: str) -> set[str]:
    listed = map(Requirement, metadata.requires(name) or [])
    needed = (each for each in listed if not each.marker or each.marker.evaluate(_BROWSER))
    return {str(canonicalize_name(each.name)) for each in needed} - _FRONT_ENDS


def _from_pypi(requirements: list[str], platform: str, cache: Path) -> list[Path]:
    folder = cache / f"wheels-{_digest(' '.join([platform, *requirements]).encode())[:12]}"
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=cache) as scratch:
            wheels = Path(scratch, "wheels")
            target = ("--platform", platform, "--python-version", PYODIDE_PYTHON_VERSION)
            options = ("--no-deps", "--only-binary=:all:", "--dest", wheels)
            run_module("pip", "download", *target, *options, *requirements)
            wheels.rename(folder)
    return list(folder.glob("*.whl"))


def _write_stand_ins(wheel: Path) -> None:
    """So that a cell which needs a missing package says so in a sentence."""
    with ZipFile(wheel, "w") as archive:
        archive.writestr("absent-0.dist-info/METADATA", "Name: absent\nVersion: 0\n")
        for name in COMPILED:
            archive.write(Path(__file__).with_name("absent.py"), f"{name}.py")


def _entry(wheel: Path) -> Entry:
    """The kernel loads all packages as it starts, so none needs to name another."""
    name, version, _, _ = parse_wheel_filename(wheel.name)
    return {
        "name": name,
        "version": str(version),
        "file_name": wheel.name,
        "sha256": _digest(wheel.read_bytes()),
        "install_dir": "site",
        "package_type": "package",
        "depends": [],
        "imports": [],
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
