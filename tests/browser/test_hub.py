"""Two students on a real hub, installed from the wheel, in Chromium."""

import json
import re
import signal

import pytest
from playwright.sync_api import expect

from tests.hub import harness

FIRST = "00-start-here.ipynb"
SLOW = 120_000


@pytest.fixture(scope="module")
def hub():
    harness.skip_unless_allowed()
    with harness.Installation() as installation, harness.Hub(installation, ["ada", "ben"]) as hub:
        hub.start()
        yield hub


@pytest.fixture(scope="module")
def pages(hub, lab):
    contexts = {login: lab.browser.new_context() for login in ("ada", "ben")}
    pages = {login: context.new_page() for login, context in contexts.items()}
    for login, page in pages.items():
        page.set_default_timeout(SLOW)
        sign_in(hub, page, login, hub.password(login))
    yield pages
    for context in contexts.values():
        context.close()


def sign_in(hub, page, login, password):
    page.goto(hub.url)
    page.get_by_label("Username").fill(login)
    page.get_by_label("Password").fill(password)
    page.get_by_role("button", name="Sign in").click()


def first_lesson(page):
    page.locator(".jp-Notebook h1", has_text="Start here").wait_for()
    page.get_by_text(re.compile(r"\| Idle")).wait_for()


def run_new_cell(page, code):
    """Type a cell below the title, and run it."""
    page.locator(".jp-Notebook h1").click()
    page.keyboard.press("b")
    page.locator(".jp-CodeCell.jp-mod-active .cm-content").fill(code)
    page.keyboard.press("Control+Enter")
    return page.locator(".jp-CodeCell.jp-mod-active .jp-OutputArea")


def test_each_lands_on_their_own_first_lesson_and_drags_a_loading(pages):
    for login, page in pages.items():
        first_lesson(page)
        assert page.url.split("/user/")[1].startswith(f"{login}/lab") and FIRST in page.url
        code = f"import stargraphs as sg; sg.StarExplorer([0.9, 0.8, 0.7])  # by {login}"
        widget = run_new_cell(page, code).locator(".stargraphs")
        matrix = widget.locator("[data-panel=correlation-matrix]")
        expect(matrix).to_contain_text("0.72", timeout=SLOW)
        handle = widget.locator("[data-panel=generating-graph]").get_by_role("slider").first
        handle.hover()
        source = widget.locator("[data-panel=generating-graph] [data-key='[\"node\",3]']")
        box = source.bounding_box()
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=8)
        expect(matrix).not_to_contain_text("0.72", timeout=SLOW)
        page.mouse.up()
        expect(handle).to_have_attribute("aria-valuenow", "0", timeout=SLOW)


def test_one_student_cannot_open_the_work_of_the_other(hub, pages):
    page = pages["ben"]
    first_lesson(pages["ada"])
    first_lesson(page)
    answer = page.request.get(f"{hub.url}/user/ada/api/contents/{FIRST}")
    assert answer.status == 403
    with page.context.new_page() as other:
        other.goto(f"{hub.url}/user/ada/lab")
        expect(other.locator("body")).to_contain_text("403")
    output = run_new_cell(page, f"open({str(hub.work('ada') / FIRST)!r})")
    expect(output).to_contain_text("PermissionError", timeout=SLOW)


@pytest.mark.fault
def test_saved_work_outlives_the_hub_and_a_correction_arrives_beside_it(hub, pages):
    page, own = pages["ada"], hub.work("ada") / FIRST
    first_lesson(page)
    expect(run_new_cell(page, "print('kept', 6 * 7)")).to_contain_text("kept 42", timeout=SLOW)
    page.keyboard.press("Control+s")
    harness.wait_for(lambda: "kept 42" in own.read_text(encoding="utf-8"), "the save")
    pages["ben"].close()
    hub.stop(signal.SIGINT)
    assert hub.processes("ada") == hub.processes("ben") == []

    original = hub.installation.lessons / FIRST
    corrected = json.loads(original.read_bytes())
    corrected["cells"][0]["source"] = "# Start here, corrected"
    original.write_text(json.dumps(corrected))
    hub.start()
    page.on("dialog", lambda dialog: dialog.accept())
    sign_in(hub, page, "ada", hub.password("ada"))
    first_lesson(page)
    expect(page.locator(".jp-Notebook")).to_contain_text("kept 42")
    expect(page.locator(".jp-DirListing")).to_contain_text("00-start-here-fresh.ipynb")
    assert own.with_stem("00-start-here-fresh").read_bytes() == original.read_bytes()
