"""A class on a real hub, installed from the wheel. The tests share it, and run in order."""

import os
import pwd
import shutil
import signal
import socket
import stat

import psutil
import pytest

from tests.hub import harness
from tests.hub.client import Client

FIRST, SECOND = "00-start-here.ipynb", "01-one-source-many-items.ipynb"

READABLE = """
import os
def readable(path):
    try:
        os.listdir(path) if os.path.isdir(path) else open(path).close()
    except PermissionError:
        return False
    return True
"""


@pytest.fixture(scope="module")
def installation():
    harness.skip_unless_allowed()
    with harness.Installation() as installation:
        yield installation


@pytest.fixture(scope="module")
def hub(installation):
    with harness.Hub(installation, ["ada", "root"]) as hub:
        hub.start()
        yield hub
    assert not [entry for entry in pwd.getpwall() if entry.pw_name.startswith(hub.prefix)]


@pytest.fixture(scope="module")
def ada(hub):
    with hub.sign_in("ada") as client:
        client.kernel()
        yield client


def accepts(hub, login, password):
    with Client(hub.url, login) as client:
        return client.sign_in(password)


def test_a_password_admits_only_its_owner(hub):
    assert accepts(hub, "Ada ", hub.password("ada").upper())
    for login, password in [("root", hub.password("ada")), ("ada", ""), ("eve", "")]:
        assert not accepts(hub, login, password)
    assert stat.S_IMODE((hub.folder / "teacher/credentials.csv").stat().st_mode) == 0o600
    assert hub.password("ada") not in (hub.folder / "private/class.json").read_text()


def test_a_student_called_root_gets_a_new_account(hub):
    owner = hub.account("root").owner()
    assert owner.pw_name == f"{hub.prefix}root" and owner.pw_uid > 0
    assert owner.pw_uid != hub.account("ada").owner().pw_uid


def test_a_kernel_reads_its_own_work_and_nothing_private(hub, ada):
    assert ada.landing.endswith(f"/user/ada/lab/tree/{FIRST}")
    hub.run("update")
    private = [hub.work("root") / FIRST, hub.folder / "homes", f"/proc/{hub.process.pid}/environ"]
    private += [*(hub.folder / "private").rglob("*"), *(hub.folder / "teacher").rglob("*")]
    paths = [str(path) for path in (hub.work("ada") / FIRST, *private)]
    kernel = ada.kernels[0]
    assert kernel.evaluate(f"[p for p in {paths} if readable(p)]", READABLE) == paths[:1]
    assert kernel.evaluate("os.getgroups()") == [hub.account("ada").owner().pw_gid]
    assert kernel.evaluate("os.umask(0o077)") == 0o077
    assert not kernel.evaluate("readable(f'/proc/{os.getppid()}/mem')")
    assert os.readlink(f"/proc/{kernel.evaluate('os.getppid()')}/fd/0") == "/dev/null"  # noqa: PTH115
    with pytest.raises(AssertionError, match="MemoryError"):
        kernel.run("bytearray(3 * 2**30)")


def test_nothing_listens_beyond_loopback_and_kernels_speak_in_private(hub, ada):
    top = psutil.Process(hub.process.pid)
    listening = [
        connection.laddr.ip
        for process in (top, *top.children(recursive=True))
        for connection in process.net_connections()
        if connection.status == psutil.CONN_LISTEN
    ]
    assert set(listening) == {"127.0.0.1"}
    connection = "__import__('ipykernel').get_connection_info(unpack=True)"
    assert ada.kernels[0].evaluate(f"{connection}['transport']") == "ipc"


def test_a_second_hub_on_the_folder_is_refused(hub, ada):
    assert "running already" in hub.run("start", status=1)
    assert ada.api("status")["kernels"] == 1


@pytest.mark.fault
def test_a_correction_replaces_only_what_is_untouched(hub):
    hub.act_as("ada", f"echo ' ' >> {SECOND}; sed -i 's/Key points/My notes/' {SECOND}")
    edited, original = (hub.work("ada") / SECOND).read_bytes(), hub.installation.lessons / SECOND
    original.write_bytes(original.read_bytes().replace(b"Further reading", b"More to read"))
    for _ in range(2):
        assert "2 of 2" in hub.run("update")
    assert (hub.work("root") / SECOND).read_bytes() == original.read_bytes()
    assert (hub.work("ada") / SECOND).read_bytes() == edited
    (fresh,) = hub.work("ada").glob("*fresh*")
    assert fresh.read_bytes() == original.read_bytes()


def test_the_teacher_sees_what_is_solved_and_who_is_stuck(hub, ada):
    ada.kernels[0].run(f"""
from pathlib import Path
from stargraphs.exercises.key import load_key
from stargraphs.exercises.workbook import Workbook
book = Workbook(load_key({SECOND.removesuffix(".ipynb")!r}), Path())
book.answer("own-variance", "0.3"); book.help("own-variance")""")
    said = hub.run("progress", "1")
    assert "1 stuck: ada" in said and "“0.3” (1 gave it)" in said
    ada.kernels[0].run('book.answer("own-variance", "0.51")')
    assert "stuck: ada" not in hub.run("progress")
    rows = (hub.folder / "teacher/progress.csv").read_text().splitlines()
    assert "ada,01-one-source-many-items,own-variance,solved,2,1,0.51" in rows


def collected(hub, name):
    said = hub.run("collect", name)
    folder = max((hub.folder / "teacher/collected" / name).iterdir())
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}, said


def test_a_folder_is_handed_out_and_collected_and_links_lead_nowhere(hub):
    source, secret = hub.root / "closed/week 1", hub.root / "closed/secret.txt"
    source.parent.mkdir(mode=0o700)
    source.mkdir()
    secret.write_text("the answers")
    (source / "task.txt").write_text("question")
    assert "2 of 2" in hub.run("hand-out", source)
    hub.act_as(
        "ada",
        f"""cd 'homework/week 1'; echo answer > task.txt; mkfifo pipe
        ln -s {secret} link.txt; ln -s {secret.parent} folder""",
    )
    hub.act_as("root", f"rm -r 'homework/week 1'; ln -s {secret.parent} 'homework/week 1'")
    files, said = collected(hub, "week 1")
    assert files == {"ada/task.txt": "answer\n"}
    assert "link.txt was left out" in said and "Nothing from: root" in said

    (source / "task.txt").write_text("corrected")
    assert "1 of 2" in hub.run("hand-out", source, status=1)
    assert sorted(path.name for path in secret.parent.iterdir()) == ["secret.txt", "week 1"]
    files, _ = collected(hub, "week 1")
    assert files == {"ada/task.txt": "answer\n", "ada/task-fresh.txt": "corrected"}


def test_each_student_gets_their_own_problem_set_and_no_answers(hub):
    assert "--course" in hub.run("hand-out", "1", status=1)
    checkout = hub.root / "closed/project"
    shutil.copytree(harness.ROOT / "course/homework", checkout / "course/homework")
    assert "2 of 2" in hub.run("hand-out", "1", "--course", checkout)
    hub.act_as("ada", "echo by hand >> homework/set-1/homework-1-ada.ipynb")
    files, _ = collected(hub, "set-1")
    assert set(files) == {f"{login}/homework-1-{login}.ipynb" for login in ("ada", "root")}
    assert files["ada/homework-1-ada.ipynb"].endswith("by hand\n")
    assert "answers too" in hub.run("hand-out", hub.folder / "teacher/homework", status=1)


def test_work_survives_a_killed_server_whose_port_stays_reserved(hub, ada):
    ada.api("contents/notes.txt", "PUT", type="file", format="text", content="kept")
    (server,) = [p for p in hub.processes("ada") if "stargraphs.hub.server" in p.info["cmdline"]]
    top = psutil.Process(hub.process.pid)
    held = {c.laddr for c in top.net_connections()} & {c.laddr for c in server.net_connections()}
    top.suspend()  # The moment before the hub notices, when the proxy still uses the port.
    try:
        server.kill()
        harness.wait_for(lambda: server.status() == psutil.STATUS_ZOMBIE, "its death")
        with pytest.raises(OSError, match="in use"):
            socket.create_server(tuple(held.pop())).close()
    finally:
        top.resume()
    harness.wait_for(lambda: ada.get(f"{hub.url}/hub/spawn").url.count("/spawn-pending"), "a start")
    ada.open_lab()
    assert ada.api("contents/notes.txt")["content"] == "kept"
    assert len(hub.processes("ada")) == 1


def test_adding_resetting_and_removing_take_effect_at_once(hub, ada):
    assert hub.run("add", "Zoë@example.org").split("\n")[0].endswith(hub.password("zoe"))
    assert accepts(hub, "zoë@example.org", hub.password("zoe"))
    assert "already" in hub.run("add", "ada", status=1)

    old = hub.password("ada")
    new = hub.run("reset", "ada").split()[-1]
    assert "/hub/login" in ada.get(f"{hub.url}/hub/home").url
    assert accepts(hub, "ada", new) and not accepts(hub, "ada", old)
    assert hub.processes("ada") == [] and (hub.work("ada") / "notes.txt").exists()

    account = hub.account("root")
    hub.run("remove", "root")
    assert not account.entry() and "root" not in hub.run("list").split()
    assert list((hub.folder / "private/removed").glob(f"*/*/stargraphs/{FIRST}"))


def test_after_a_crash_it_starts_with_tls_under_a_path_and_culls(hub):
    from certipy import Certipy

    store = Certipy(store_dir=str(hub.root / "tls"))
    authority = store.create_ca("authority")["files"]["cert"]
    pair = store.create_signed_pair("hub", "authority", alt_names=["IP:127.0.0.1"])["files"]
    hub.stop(signal.SIGKILL)
    # As in a new container on an old volume: the home is there, and the account is not.
    hub.account("ada").remove()
    tls = ("--tls-cert", pair["cert"], "--tls-key", pair["key"])
    hub.start(*tls, "--base-url", "course", "--idle-minutes", "0.1")
    with Client(f"{hub.url.replace('http', 'https')}/course", "ada") as client:
        client.session.verify = authority
        assert client.sign_in(hub.password("ada"))
        client.open_lab()
        assert client.api("contents/notes.txt")["content"] == "kept"
        harness.wait_for(lambda: not hub.processes("ada"), "the idle server to stop")
        hub.run("reset", "ada")
        assert "/hub/login" in client.get(f"{client.url}/hub/home").url


def test_behind_a_web_server_with_https_the_cookies_are_secure(hub):
    hub.stop()
    hub.start("--behind-proxy")
    with Client(hub.url, "ada") as client:
        client.session.headers["X-Forwarded-Proto"] = "https"
        assert client.sign_in(hub.password("ada"))
        secure = {cookie.name for cookie in client.session.cookies if cookie.secure}
    assert {"jupyterhub-hub-login", "jupyterhub-session-id"} <= secure


def test_what_is_missing_is_named_before_anything_is_made(installation):
    from stargraphs.hub.accounts import stranger

    with harness.Hub(installation, ["ada"]) as hub:
        assert "Run: sudo" in hub.run("start", hub.roster, status=1, **stranger())
        lesson = hub.root / "course/lessons/01.md"
        lesson.parent.mkdir(parents=True)
        lesson.write_text("A solution")
        installation.lessons.chmod(0o700)
        try:
            said = hub.run("start", hub.roster, status=1, env={"PATH": str(hub.root / "bin")})
        finally:
            installation.lessons.chmod(0o755)
        assert "npm install -g configurable-http-proxy" in said
        assert f"cannot enter {installation.lessons}" in said
        assert f"chmod o-rwx {hub.root}" in said
        assert not hub.folder.exists()
