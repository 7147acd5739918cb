"""What a hub needs before it starts, and what to do about each thing that is missing."""

import importlib.util
import json
import os
import shutil
import socket
import ssl
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote, urlparse

from stargraphs import handout
from stargraphs.errors import InputError
from stargraphs.shell import command_line
lazy from stargraphs.hub.accounts import stranger

PROXY = "configurable-http-proxy"
LIBRARIES = ("jupyterhub", "jupyterhub_idle_culler", "psutil")
PACKAGE = Path(__file__).resolve().parents[1]
REINSTALL = (
    "Install it where every account can read it and only root can write. As root, in the "
    "project's folder, with a Python that is not in a home folder:\n"
    "    umask 022; python3.15 -m venv /opt/stargraphs\n"
    "    /opt/stargraphs/bin/pip install '.[hub]'\n"
    "  Then run /opt/stargraphs/bin/stargraphs hub."
)

# Fails unless the lessons' libraries and the front ends can be read.
TRIAL = """
import importlib.util, os, sys
for name in ("stargraphs.hub.server", "jupyterhub", "jupyterlab", "ipykernel", "numpy"):
    open(importlib.util.find_spec(name).origin).close()
for folder in sys.argv[1:]:
    os.listdir(folder)
"""


def refuse(problems: Iterable[str]) -> None:
    if found := list(problems):
        raise InputError("\n- ".join(["Something is needed first.", *found]))


def rights() -> Iterator[str]:
    """What every command of the hub needs."""
    if not sys.platform.startswith("linux"):
        yield 'The hub runs on Linux. On your own computer, use "stargraphs lab".'
    elif os.geteuid() != 0:
        again = command_line("sudo", sys.executable, "-m", "stargraphs", *sys.argv[1:])
        yield f"Root rights are needed, as each student has a system account. Run: {again}"
    if not all(map(importlib.util.find_spec, LIBRARIES)):
        install = command_line(sys.executable, "-m", "pip", "install", ".[hub]")
        yield f"JupyterHub or its culler is missing. In the project's folder, run: {install}"


def proxy() -> str | None:
    return shutil.which(PROXY) or shutil.which(PROXY, path=sysconfig.get_path("scripts"))


def programs() -> Iterator[str]:
    if not proxy():
        yield (
            f"The proxy, {PROXY}, is not on PATH. With Node.js 26 or later, run: "
            f"sudo npm install -g {PROXY}"
        )
    if not shutil.which("useradd", path="/usr/sbin:/sbin:/usr/bin:/bin"):
        yield "useradd is missing. Install the package passwd (Debian) or shadow-utils (Fedora)."


def listening(ip: str, port: int, certificate: str | None, key: str | None) -> Iterator[str]:
    try:
        family = socket.AF_INET6 if ":" in ip else socket.AF_INET
        socket.create_server((ip, port), family=family).close()
    except (OSError, OverflowError) as error:
        yield f"Cannot listen on {ip}, port {port}: {error}. Choose another --port or --ip."
    if certificate and key:
        try:
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
        except OSError as error:
            yield (
                f"{certificate} and {key} are not a certificate and its key ({error}). "
                "Give both as PEM files, the key without a passphrase."
            )
        if _permitted("-readable", [Path(key)]):
            yield f"Students could read the TLS key. Run: {command_line('chmod', 'o-rwx', key)}"


def installation() -> Iterator[str]:
    """Whether students can run this installation, and cannot change what root runs."""
    front_ends = Path(sysconfig.get_path("data"), "share", "jupyter", "labextensions")
    folders = [handout.course_folder(), *filter(Path.exists, [front_ends])]
    try:
        trial = [sys.executable, "-I", "-c", TRIAL, *map(str, folders)]
        works = not subprocess.run(trial, env={}, capture_output=True, **stranger()).returncode
    except PermissionError:
        works = False
    python, libraries = Path(sys.executable).resolve(), Path(sysconfig.get_path("purelib"))
    if not works:
        closed = _closed(python, libraries, PACKAGE, *folders)
        cause = f", because they cannot enter {closed}" if closed else ""
        yield f"Students' accounts cannot run this installation{cause}. {REINSTALL}"
    elif changeable := _permitted("-writable", [python, libraries, PACKAGE, *PACKAGE.rglob("*")]):
        yield f"Students could change {changeable[0]}, which root runs. {REINSTALL}"


def place(folder: Path) -> Iterator[str]:
    """Whether students can reach their homes in `folder`, and cannot put another in its place."""
    existing = [path for path in (folder, *folder.parents) if path.exists()]
    above = [path for path in existing if path != folder]
    loose = [p for p in _permitted("-writable", above) if not p.stat().st_mode & 0o1000]
    if closed := _closed(above[0] if above else folder):
        yield f"Students cannot enter {closed} to reach their homes. Choose another --folder."
    elif loose:
        yield f"Anyone can change {loose[0]}, and so replace the hub. Choose another --folder."
    elif folder.exists() and folder.stat().st_uid != 0 and any(folder.glob("*")):
        yield f"{folder} does not belong to root. Choose a new --folder."


def solutions(*near: Path) -> Iterator[str]:
    """Whether students can read the teacher's material, in any checkout that can be traced."""
    for checkout in checkouts(*near):
        parts = [path for path in (checkout / "course", checkout / ".git") if path.is_dir()]
        files = [path for part in parts for path in part.rglob("*") if path.is_file()]
        if _permitted("-readable", files):
            # An editable installation runs from its checkout, which must then stay open.
            close = parts if PACKAGE.is_relative_to(checkout) else [checkout]
            yield (
                f"Students could read the solutions and homework answers in {checkout}. "
                f"Run: {command_line('chmod', 'o-rwx', *close)}"
            )


def checkouts(*near: Path) -> list[Path]:
    """The project's folders that hold the package, that it was installed from, or are `near`."""
    origin = json.loads(metadata.distribution("stargraphs").read_text("direct_url.json") or "{}")
    url = urlparse(origin.get("url", ""))
    starts = [PACKAGE, *near, *([Path(unquote(url.path))] if url.scheme == "file" else [])]
    folders = {folder for start in starts for folder in (start.resolve(), *start.resolve().parents)}
    return sorted(folder for folder in folders if (folder / "course" / "lessons").is_dir())


def _closed(*paths: Path) -> Path | None:
    """The first folder on the way to these paths that a student cannot enter."""
    way = [step for path in paths for step in (*reversed(path.parents), path) if step.is_dir()]
    entered = _permitted("-executable", way)
    return next((folder for folder in way if folder not in entered), None)


def _permitted(test: str, paths: list[Path]) -> list[Path]:
    """The paths that pass a test of ``find`` for a new account. Asking allows for any ACL."""
    passed = []
    for start in range(0, len(paths), 500):
        batch = map(str, paths[start : start + 500])
        command = ["/usr/bin/find", "-L", *batch, "-maxdepth", "0", test, "-print0"]
        found = subprocess.run(command, capture_output=True, **stranger()).stdout
        passed += [Path(os.fsdecode(name)) for name in found.split(b"\0")[:-1]]
    return passed
