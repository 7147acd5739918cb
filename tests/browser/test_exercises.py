"""Exercises in real JupyterLab, with mouse and keyboard. The questions are those of lesson 01."""

import pytest
from playwright.sync_api import expect

LESSON = 'lesson = sg.Lesson("01-one-source-many-items")'
PREDICT = 'lesson.predict("equal-children", ipywidgets.HTML("behind the curtain"))'


@pytest.fixture
def page(notebook):
    notebook.execute(f"import ipywidgets; {LESSON}; lesson.start_again()")
    return notebook.page


def test_a_number_by_keyboard_alone(notebook, page):
    card = notebook.show('lesson.exercise("own-variance")')
    entry = card.get_by_role("textbox", name="Your answer")
    cells = page.locator(".jp-Notebook .jp-Cell")
    count = cells.count()
    entry.focus()
    for typed, reply in [("about a half", "Type one number"), ("0,3", "subtracted the loading")]:
        page.keyboard.press("ControlOrMeta+a")
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        expect(card).to_contain_text(reply)
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    for shown, withheld in [("are independent", "times the variance"), ("times the", "In general")]:
        page.keyboard.press("Enter")
        expect(card).to_contain_text(shown)
        expect(card).not_to_contain_text(withheld)
    page.keyboard.press("Space")
    expect(card).to_contain_text("In general")
    assert notebook.accessibility_violations() == []
    entry.fill("51/100")
    entry.press("Enter")
    expect(card).to_contain_text("solved with the solution")
    expect(cells).to_have_count(count)  # No key has set off a shortcut.
    page.keyboard.press("Escape")
    expect(cells.last).to_be_focused()


def test_one_click_checks_what_has_just_been_typed(notebook, page):
    card = notebook.show('lesson.exercise("work-backwards")')
    card.get_by_role("textbox").click()
    page.keyboard.type("−.3")
    card.get_by_role("button", name="Check").click()
    expect(card).to_contain_text("Correct.")


def test_ticks_by_mouse_and_the_summary_follows(notebook, page):
    card = notebook.show('lesson.exercise("one-correlation")')
    notebook.run(notebook.add("lesson.progress()"))
    summary = notebook.widget(1)
    expect(summary).to_contain_text("0 of 11 done")
    card.get_by_text("Neither loading").click()
    card.get_by_role("button", name="Check").click()
    expect(card).to_contain_text("there is more")
    card.get_by_text("At least one loading").click()
    expect(card).not_to_contain_text("there is more")
    card.get_by_role("button", name="Check").click()
    expect(card).to_contain_text("Correct.")
    expect(summary).to_contain_text("1 of 11 done")
    notebook.set_theme("dark")
    assert notebook.accessibility_violations() == []


def test_what_a_students_code_returns_stays_text(notebook, page):
    card = notebook.show('lesson.check("build-matrix", lambda loadings: "<b>x</b>")')
    expect(card).to_contain_text("gave '<b>x</b>'")
    expect(card.locator("b")).to_have_count(0)


def test_a_reveal_waits_for_the_prediction_which_outlives_the_kernel(open_notebook):
    notebook = open_notebook([f"import ipywidgets, stargraphs as sg; {LESSON}", PREDICT])
    notebook.run_all()
    page, card = notebook.page, notebook.widget()
    outputs = page.locator(".jp-Notebook .jp-OutputArea").last
    card.get_by_role("button", name="Commit").click()
    expect(card).to_contain_text("Choose an answer first")
    card.get_by_role("radio").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowDown")
    expect(card.get_by_role("radio", name="The same as before")).to_be_checked()
    assert notebook.accessibility_violations() == []
    assert "curtain" not in outputs.text_content()
    assert "residuals" not in page.content() + str(notebook.save())

    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(outputs).to_contain_text("behind the curtain")
    expect(card).to_contain_text("we have changed the group")
    assert notebook.accessibility_violations() == []

    paper = outputs.get_by_text("To answer, run")
    expect(paper).to_be_hidden()
    notebook.save()
    notebook.restart_kernel()
    notebook.reload()
    expect(paper).to_be_visible()
    expect(outputs.get_by_role("listitem")).to_have_count(4)
    notebook.run_all()
    expect(outputs).to_contain_text("behind the curtain")
    chosen = notebook.widget().get_by_role("radio", name="The same as before")
    expect(chosen).to_be_checked()
    expect(chosen).to_be_disabled()


def test_a_revealed_widget_leaves_its_picture_and_no_sooner(notebook, page):
    def is_pictured(within):
        for _ in range(within * 4):
            page.wait_for_timeout(250)
            if "image/png" in str(notebook.save().cells[-1].outputs):
                return True
        return False

    card = notebook.show('lesson.predict("two-tasks", sg.StarExplorer([0.8, 0.6]))')
    assert not is_pictured(within=2)
    card.get_by_role("textbox").fill("0.5")
    card.get_by_role("button", name="Commit").click()
    assert is_pictured(within=30)
    picture = page.locator(".jp-OutputArea img")
    expect(picture).to_be_hidden()
    notebook.execute("lesson.start_again()")
    expect(picture).to_have_count(0)
