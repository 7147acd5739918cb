"""`stargraphs slides 01` as a teacher uses it, in a room with no network."""

import re
import urllib.request

import pytest
from playwright.sync_api import expect

from course import sheet
from tests.browser.test_lab_command import SPY

SHOWN = ".slide:not([inert])"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("teacher")


@pytest.fixture(scope="module")
def address(home):
    report = f"def report(text, value): Path({str(home / 'wire')!r}).write_text(text % value)"
    spy = SPY.replace("self.log.warning(", "report(")
    (home / "spy.py").write_text(f"from pathlib import Path\n{report}\n{spy}")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        with sheet.serving("01", [f"--config={home / 'spy.py'}"]) as address:
            yield address


@pytest.fixture(scope="module")
def opened(lab, address):
    page, faults = sheet.open_deck(lab.browser, address.format(""))
    yield page, faults
    page.context.close()


@pytest.fixture
def page(opened):
    page, faults = opened
    page.set_viewport_size({"width": 1280, "height": 720})
    go_to(page, 1)
    yield page
    assert faults == [], "the page failed, or asked another host for something"


def expect_slide(page, number):
    expect(page.locator("nav output")).to_have_text(re.compile(f"^{number} /"))
    expect(page).to_have_url(re.compile(f"#{number}$"))


def go_to(page, number):
    page.evaluate(f"location.hash = {number}")
    expect_slide(page, number)


def test_every_slide_fits_and_formulas_are_drawn(page):
    expect(page.get_by_role("link", name="03")).to_have_attribute("href", "03-tetrads.ipynb")
    found = dict(sheet.walk(page))
    assert len(found) > 10 and not any(found.values()), found
    expect(page.locator(f"{SHOWN} math").first).to_be_visible()
    expect(page.get_by_role("link", name="Next lesson")).to_be_visible()


def test_the_check_notices_a_slide_that_overflows(page):
    words = page.locator(".words").nth(1)
    words.evaluate("(words) => words.style.fontSize = '120px'")
    found = dict(sheet.walk(page))
    words.evaluate("(words) => words.style.fontSize = ''")
    assert [number for number, faults in found.items() if faults] == [2]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 768)])
def test_a_handle_follows_the_pointer_and_the_slide_stays(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    go_to(page, 6)
    slide = page.locator(SHOWN)
    handle = slide.locator(".sg-handle").nth(2)  # On the upright arrow.
    handle.hover()
    box = handle.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.down()
    page.mouse.move(x, y - 25, steps=5)
    page.mouse.up()
    expect(slide.locator("svg").last).not_to_contain_text("0.56")
    assert handle.bounding_box()["y"] == pytest.approx(box["y"] - 25, abs=3)
    expect_slide(page, 6)

    page.keyboard.press("ArrowRight")
    expect_slide(page, 7)
    page.keyboard.press("ArrowLeft")
    expect(slide.locator("svg").last).not_to_contain_text("0.56")
    slide.get_by_text("Reset").click()
    expect(slide.locator("svg").last).to_contain_text("0.56")


def test_typing_stays_in_the_widget_but_a_clicker_turns_the_slide(page):
    go_to(page, 4)
    page.locator(f"{SHOWN} .sg-entry").first.click()
    for key in ["ArrowLeft", "Home", "."]:
        page.keyboard.press(key)
    expect_slide(page, 4)
    expect(page.locator(SHOWN)).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.press("PageDown")
    expect_slide(page, 5)


def test_a_field_left_behind_takes_no_key_that_comes_within_the_same_frame(page):
    go_to(page, 4)
    page.locator(f"{SHOWN} .sg-entry").first.click()
    press = "(key) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key }))"
    page.evaluate(f"['PageDown', '1', '3', 'Enter'].forEach({press})")
    expect_slide(page, 13)


def test_a_clicker_neither_restarts_the_deck_nor_turns_slides_in_the_dark(page):
    for key in ["1", "3", "Enter", "."]:
        page.keyboard.press(key)
    expect(page.locator("main")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.locator("main")).to_be_visible()
    expect_slide(page, 13)
    page.keyboard.press("F5")
    page.wait_for_function("document.fullscreenElement")
    page.keyboard.press("f")
    page.wait_for_function("!document.fullscreenElement")


def test_only_the_speaker_sees_the_answer_before_the_reveal(page):
    go_to(page, 5)
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    notes = popup.value.locator("body")
    expect(notes).to_contain_text("0.48")
    expect(notes).to_contain_text("planned for minutes 7 to 12")
    assert "0.48" not in page.locator("main").inner_text()
    popup.value.keyboard.press("ArrowRight")
    expect(page.locator(f"{SHOWN} .answer")).to_have_text("0.48")
    expect(notes).to_contain_text("Drag the loading of item 1")
    popup.value.close()


def test_replies_are_not_held_back_and_the_teachers_folder_is_untouched(page, home):
    assert (home / "wire").read_text() == "TCP_NODELAY is True"
    assert sorted(path.name for path in home.iterdir()) == ["spy.py", "wire"]


def test_without_the_token_there_is_only_the_login_page(address):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deck = address.format("voila/render/01-one-source-many-items.ipynb").partition("?")[0]
    with direct.open(deck, timeout=60) as response:
        assert "/login" in response.url


def test_the_next_lesson_opens_and_the_kernel_of_this_one_ends(page, address):
    def kernels():
        return {each["id"] for each in page.request.get(address.format("api/kernels")).json()}

    (first,) = kernels()
    page.keyboard.press("End")
    page.get_by_role("link", name="Next lesson").click()
    expect(page.locator(SHOWN)).to_contain_text("Lesson 02", timeout=60_000)
    for _ in range(100):
        if first not in kernels():
            break
        page.wait_for_timeout(100)
    assert len(kernels() - {first}) == len(kernels()) == 1
