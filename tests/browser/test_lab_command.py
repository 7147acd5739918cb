"""`stargraphs lab`, for a student whose own Jupyter settings point at another Python."""

import json
import shutil
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest
import zmq

from stargraphs import handout
from stargraphs.cli import environments, main
from stargraphs.cli.lab import running_lab
from tests.browser.jupyter import Lab

# Reports, in the server's log, whether each kernel websocket has Nagle's algorithm off.
SPY = """
import socket
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

class Spy(ZMQChannelsWebsocketConnection):
    def connect(self):
        wire = self.websocket_handler.ws_connection.stream.socket
        is_set = bool(wire.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY))
        self.log.warning("TCP_NODELAY is %s", is_set)
        return super().connect()

c.ServerApp.kernel_websocket_connection_class = Spy
"""


@pytest.fixture(scope="module")
def course_lab(lab, tmp_path_factory):
    home = tmp_path_factory.mktemp("student")
    (home / "spy.py").write_text(SPY)
    stray = home / "kernels" / "python3"
    stray.mkdir(parents=True)
    spec = {"argv": [str(home / "python")], "language": "python", "display_name": "Deleted"}
    (stray / "kernel.json").write_text(json.dumps(spec))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(home))
        course_lab = Lab(lab.browser, stock=False, options=[f"--config={home / 'spy.py'}"])
    with course_lab:
        yield course_lab


def test_it_opens_at_the_first_lesson_and_calls_nobody(course_lab):
    server, requests = course_lab.server, []
    with course_lab.browser.new_page() as page:
        page.on("request", lambda request: requests.append(request.url))
        page.goto(f"http://127.0.0.1:{server.port}/?token={server.token}")
        page.locator(".jp-Notebook h1", has_text="Start here").wait_for(timeout=120_000)
        plugins = page.evaluate("jupyterapp.listPlugins()")
    assert "@jupyterlab/apputils-extension:announcements" not in plugins
    assert all("//127.0.0.1:" in url for url in requests if url.startswith("http"))


def test_the_kernel_is_ours_and_a_lesson_that_was_only_read_is_untouched(course_lab, tmp_path):
    course = Path(shutil.copytree(handout.course_folder(), tmp_path / "course"))
    lesson = handout.lessons(course)[1]
    notebook = course_lab.open(course_lab.server.root / lesson)
    assert notebook.evaluate("__import__('sys').prefix") == sys.prefix
    log = course_lab.server.log.read_text(encoding="utf-8")
    assert "TCP_NODELAY is True" in log

    notebook.save()
    assert notebook.path.read_bytes() != (course / lesson).read_bytes()
    (course / lesson).write_bytes((course / lesson).read_bytes().replace(b" the ", b" a ", 1))
    assert handout.hand_out(course_lab.server.root, course)[lesson] is handout.Outcome.CORRECTED


def test_only_the_server_can_listen_to_the_kernel(course_lab):
    notebook = course_lab.open(["print('a private answer')"])
    connection = notebook.evaluate("__import__('ipykernel').get_connection_info(unpack=False)")
    with zmq.Context() as context, context.socket(zmq.SUB) as listener:
        listener.subscribe(b"")
        listener.connect(f"tcp://127.0.0.1:{json.loads(connection)['iopub_port']}")
        for _ in range(3):
            notebook.run_all()
            assert not listener.poll(100)
    assert "without encryption" not in course_lab.server.log.read_text(encoding="utf-8")


def test_a_second_start_leads_back_to_the_first_server(course_lab, monkeypatch, capsys):
    server, opened = course_lab.server, []
    monkeypatch.setattr("os.environ", dict(server.environment))
    monkeypatch.setattr("webbrowser.open", opened.append)
    assert main(["lab", str(server.root)]) == 0
    address = f":{server.port}/lab/tree/00-start-here.ipynb?token={server.token}"
    assert address in capsys.readouterr().out
    with urlopen(opened[0]) as page:
        assert address in page.read().decode()
    assert running_lab(server.root.parent) is None


def test_the_doctor_finds_a_running_server(course_lab, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", course_lab.server.environment["JUPYTER_RUNTIME_DIR"])
    assert environments.servers()[sys.executable] == "running now"
