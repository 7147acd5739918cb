"""Run JupyterHub on the course's configuration, and speak to a hub that is running."""

import contextlib
import fcntl
import importlib.util
import json
import os
import secrets
import signal
import socket
import subprocess
import sys
import sysconfig
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path
from urllib.parse import quote

import psutil
lazy from jupyterhub import app

from stargraphs.errors import InputError
from stargraphs.hub.classroom import Classroom, write_privately
from stargraphs.hub.prerequisites import PACKAGE, PROXY

CONTACT = "running.json"


def configuration() -> Path:
    """``jupyterhub_config.py``: inside the package, or in the checkout of an editable one."""
    folders = (PACKAGE / "hub" / "_config", PACKAGE.parents[1] / "course" / "hub")
    return next(folder for folder in folders if folder.is_dir()) / "jupyterhub_config.py"


def is_compiled() -> bool:
    """Whether the installer stored compiled modules. pip does and uv does not; students cannot."""
    spec = importlib.util.find_spec("ipykernel")
    return bool(spec and spec.cached and Path(spec.cached).exists())


def compile_libraries() -> None:
    command = [sys.executable, "-I", "-m", "compileall", "-j0", "-x", "/tests/"]
    # A library may ship files that are not meant to compile, so the status is of no account.
    subprocess.run([*command, sysconfig.get_path("purelib")], capture_output=True, umask=0o022)


def loopback_urls(count: int) -> list[str]:
    """Addresses on this machine at which nothing listens."""
    with contextlib.ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [f"http://127.0.0.1:{each.getsockname()[1]}" for each in held]


def teacher_token(classroom: Classroom, hub_url: str) -> str:
    """Make the token with which the teacher's commands call this run of the hub."""
    token = secrets.token_hex(32)
    contact = {"url": hub_url, "token": token}
    write_privately(classroom.private / CONTACT, json.dumps(contact).encode())
    return token


def call(classroom: Classroom, method: str, path: str) -> int | None:
    """The status of a request to the hub's API, or None if no hub is running."""
    try:
        contact = json.loads((classroom.private / CONTACT).read_bytes())
        url = f"{contact['url'].rstrip('/')}/hub/api/{path}"
        headers = {"Authorization": f"token {contact['token']}"}
        request = urllib.request.Request(url, headers=headers, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=90) as response:
            return int(response.status)
    except urllib.error.HTTPError as error:
        with error:
            return error.code
    except FileNotFoundError, urllib.error.URLError:
        return None


def sign_out(classroom: Classroom, login: str) -> None:
    """End a student's sessions and tokens everywhere, and stop their server."""
    for _ in range(60):
        # The hub answers 400 while the server is starting or stopping.
        if call(classroom, "DELETE", f"users/{quote(login, safe='')}") in (None, 204, 404):
            return
        time.sleep(1)
    raise InputError(f"{login} is still signed in. To sign everyone out, restart the hub.")


@contextlib.contextmanager
def claimed(classroom: Classroom) -> Iterator[None]:
    """Be the only hub of this folder, with nothing left running from one that was killed."""
    with (classroom.private / "hub.lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(
                f'The hub of {classroom.folder} is running already. "stargraphs hub add" adds '
                "students to it."
            ) from None
        _clear(classroom)
        try:
            yield
        finally:
            _clear(classroom)


def _clear(classroom: Classroom) -> None:
    (classroom.private / CONTACT).unlink(missing_ok=True)
    # The proxy and the culler are known by their folder: a stored process number may be stale.
    for process in psutil.process_iter(["cwd", "cmdline", "uids"]):
        words = " ".join(process.info["cmdline"] or ())
        is_helper = PROXY in words or "jupyterhub_idle_culler" in words
        is_here = process.info["cwd"] == str(classroom.private) and process.info["uids"].real == 0
        if is_helper and is_here:
            with contextlib.suppress(psutil.Error):
                process.kill()
                process.wait(3)
    (classroom.private / "jupyterhub-proxy.pid").unlink(missing_ok=True)
    users = {process.info["username"] for process in psutil.process_iter(["username"])}
    for account in map(classroom.account, classroom.students().values()):
        if account.name in users and account.entry():
            account.end_processes()


def serve(classroom: Classroom, settings: dict[str, str], on_ready: Callable[[], None]) -> None:
    """Run the hub until it is stopped. The `settings` reach the configuration as variables."""

    class JupyterHub(app.JupyterHub):  # type: ignore[misc]
        async def start(self) -> None:
            await super().start()
            on_ready()

    settings = {**settings, "FOLDER": str(classroom.folder)}
    os.environ.update({f"STARGRAPHS_HUB_{name}": value for name, value in settings.items()})
    os.chdir(classroom.private)
    # A terminal that closes stops the hub in good order, unless it runs under nohup.
    if signal.getsignal(signal.SIGHUP) is signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
    JupyterHub.launch_instance(["--config", str(configuration())])
