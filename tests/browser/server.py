"""A real JupyterLab server on loopback, isolated from the user's own, and a slow road to it."""

import asyncio
import json
import os
import secrets
import subprocess
import sys
import tempfile
import threading
import time
import urllib.request
from pathlib import Path

# Jupyter's own pop-ups and look-ups, which would cover the page or leave the machine.
QUIET = [
    "--ServerApp.jpserver_extensions=stargraphs.cli.quiet=True",
    "--LabApp.extension_manager=readonly",
]


def isolated_environment(home):
    """The environment of a user whose Jupyter and IPython folders are all empty."""
    folders = (
        "JUPYTER_CONFIG_DIR",
        "JUPYTER_DATA_DIR",
        "JUPYTER_RUNTIME_DIR",
        "JUPYTERLAB_SETTINGS_DIR",
        "JUPYTERLAB_WORKSPACES_DIR",
        "IPYTHONDIR",
    )
    return {
        **os.environ,
        "OPENBLAS_NUM_THREADS": "1",
        **{name: str(Path(home, name.lower())) for name in folders},
    }


def request(url, token, method="GET"):
    """The body of a Jupyter server's answer, asked for by way of no proxy."""
    asked = urllib.request.Request(url, method=method, headers={"Authorization": f"token {token}"})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(asked, timeout=60) as response:
        return response.read()


class Server:
    """JupyterLab serving the temporary folder `root`: stock, or started by `stargraphs lab`."""

    def __init__(self, *, stock=True, python=sys.executable, options=()):
        self._temporary = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        home = Path(self._temporary.name)
        self.root = home / "notebooks"
        self.root.mkdir()
        self.log = home / "server.log"
        self.token = secrets.token_hex(16)
        self.environment = {**isolated_environment(home), "JUPYTER_TOKEN": self.token}
        launcher = ["jupyterlab", *QUIET] if stock else ["stargraphs", "lab", str(self.root)]
        command = [
            *(str(python), "-m", *launcher),
            *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0"),
            "--LabApp.expose_app_in_browser=True",
            "--JupyterNotebookApp.expose_app_in_browser=True",
            *options,
        ]
        with self.log.open("wb") as log:
            self._process = subprocess.Popen(
                command,
                cwd=self.root,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self._wait_until_it_answers()
        except BaseException:
            self.close()
            raise

    def _wait_until_it_answers(self):
        runtime = Path(self.environment["JUPYTER_RUNTIME_DIR"])
        deadline = time.monotonic() + 120
        while self._process.poll() is None and time.monotonic() < deadline:
            try:
                self.port = json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())["port"]
                self.api("status")
                return
            except StopIteration, ValueError, OSError:
                time.sleep(0.1)
        raise RuntimeError(f"JupyterLab did not start:\n{self.log.read_text(encoding='utf-8')}")

    def api(self, path, method="GET"):
        """Call the server's REST interface."""
        url = f"http://127.0.0.1:{self.port}/api/{path}"
        return json.loads(request(url, self.token, method) or "null")

    def close(self):
        self._process.terminate()
        try:
            self._process.wait(20)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._temporary.cleanup()


class DelayProxy:
    """A loopback TCP proxy that adds `delay_ms` to each round trip, half in each direction.

    `delay_ms` may be changed at any time. Bytes keep their order and are never held back by
    earlier ones, as on a long wire.
    """

    def __init__(self, target_port, delay_ms=0):
        self.delay_ms = delay_ms
        self._target_port = target_port
        self._listening = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)
        self._thread.start()
        self._listening.wait()

    async def _serve(self):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        self._connections = set()
        server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = server.sockets[0].getsockname()[1]
        self._listening.set()
        await self._stop.wait()
        server.close()

    def _accept(self, reader, writer):
        task = asyncio.create_task(self._connect(reader, writer))
        self._connections.add(task)
        task.add_done_callback(self._connections.discard)
        task.add_done_callback(lambda _: writer.transport.abort())

    async def _connect(self, near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target_port)
        try:
            await asyncio.gather(
                self._carry(near_reader, far_writer),
                self._carry(far_reader, near_writer),
                return_exceptions=True,
            )
        finally:
            far_writer.transport.abort()

    async def _carry(self, reader, writer):
        wire = asyncio.Queue()

        async def receive():
            try:
                while data := await reader.read(1 << 18):
                    wire.put_nowait((time.monotonic() + self.delay_ms / 2000, data))
            finally:
                wire.put_nowait(None)

        async def deliver():
            while packet := await wire.get():
                due, data = packet
                await asyncio.sleep(due - time.monotonic())
                writer.write(data)
                await writer.drain()
            writer.close()

        await asyncio.gather(receive(), deliver(), return_exceptions=True)

    def close(self):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()
