"""The parts of the site's build, without Sphinx or a browser."""

import asyncio
import hashlib
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup

import stargraphs as sg
from course.authoring.source import read_source
from course.build import source_paths
from course.site import __main__ as command
from course.site.lesson_page import lesson_page
from course.site.manual import copy_page
from course.site.pictures import picture
from course.site.runtime import closure, fetch
from course.site.tools import SiteError
from stargraphs.live import timers


def test_slides_and_notes_for_the_teacher_stay_off_the_page():
    path = source_paths()[1]
    source = read_source(path)
    page = lesson_page(source, dict.fromkeys(range(len(source.parts)), ""))
    note = re.search(r"::: teacher\n(.{40})", path.read_text("utf-8"))[1]
    assert note not in page
    assert ":::" not in page


def test_a_name_in_a_picture_stays_text():
    widget = sg.StarExplorer([0.9, 0.8], names=["<b>x</b>", '"y"'])
    soup = BeautifulSoup(picture(widget), "html.parser")
    assert not soup.select("b")
    assert {"<b>x</b>", "0.72"} <= {label.text for label in soup.select("text")}


def test_links_lead_to_pages_and_never_to_homework(tmp_path):
    page = tmp_path / "course/syllabus.md"
    (tmp_path / "course/homework").mkdir(parents=True)
    (tmp_path / "course/homework/key.pdf").touch()
    links = "[a](lessons/01-a.md) [01] [c](homework/key.pdf) `[d](e)` [f](syllabus.md#g)"
    page.write_text(f"{links}\n\n[01]: ../lessons/01-a.ipynb\n")
    copy_page(page, tmp_path / "out", ["01-a"], root=tmp_path)
    (copy,) = (tmp_path / "out").rglob("*.*")
    wanted = "[a](../lessons/01-a.md) [01](../lessons/01-a.md) c `[d](e)` [f](syllabus.md#g)"
    assert copy.read_text().startswith(wanted)


def test_a_wheel_of_the_distribution_must_be_the_listed_one(tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "a.whl").write_bytes(b"other")
    entry = {"file_name": "a.whl", "sha256": hashlib.sha256(b"wheel").hexdigest()}
    with pytest.raises(SiteError, match="not the file"):
        fetch(entry, tmp_path.as_uri(), tmp_path / "cache")
    (tmp_path / "a.whl").write_bytes(b"wheel")
    assert fetch(entry, tmp_path.as_uri(), tmp_path / "cache").read_bytes() == b"wheel"
    assert closure(["A_b"], {"a-b": ["c"], "c": ["a.b"]}.__getitem__) == {"a-b", "c"}


def test_a_folder_with_other_files_is_not_replaced(tmp_path, capsys):
    (tmp_path / "thesis.tex").write_text("years of work")
    assert command.main([str(tmp_path), "--lessons", "00", "--distribution", "none"]) == 1
    assert "thesis.tex" in capsys.readouterr().err
    assert (tmp_path / "thesis.tex").read_text() == "years of work"


def test_without_threads_a_moved_timer_calls_once_at_its_last_time(monkeypatch):
    monkeypatch.setattr(timers, "HAS_THREADS", False)

    async def waits():
        loop, called = asyncio.get_running_loop(), asyncio.Queue()
        timer, start = timers.Timer(lambda: called.put_nowait(loop.time())), loop.time()
        timer.set(0.001)
        timer.set(0.05)
        assert await called.get() - start >= 0.049
        await asyncio.sleep(0.02)
        assert called.empty()
        assert not timer.is_set

    with ThreadPoolExecutor() as aside:  # Playwright may have a loop running in this thread.
        aside.submit(asyncio.run, waits()).result()
