"""The scale inspector in real JupyterLab: its gestures, and what a saved notebook holds."""

import json
import re

import pytest
from playwright.sync_api import expect

from stargraphs.scenes.controls import MAX_UPLOAD

FIGHTS = "w = sg.ScaleInspector(sg.datasets.fights()); w"
SAVE_WIDGETS = """async (isOn) => {
    const command = "@jupyter-widgets/jupyterlab-manager:saveWidgetState";
    if (jupyterapp.commands.isToggled(command) !== isOn) await jupyterapp.commands.execute(command);
}"""


def panel(widget, name):
    return widget.locator(f'[data-panel="{name}"]')


def survey(stray=""):
    rows = [
        f"Secret {k},secret{k}@example.org,{k % 2},{k // 2 % 2},{k // 4 % 2},{int(k % 8 > 4)}"
        for k in range(40)
    ]
    return "\n".join(["name,email,calm,rested,happy,alert", *rows, stray])


def as_file(name, text):
    return {"name": name, "mimeType": "text/csv", "buffer": text.encode()}


def test_dropping_and_reversing_by_mouse_and_keyboard(notebook):
    widget = notebook.show(FIGHTS)
    expect(panel(widget, "verdict")).to_contain_text("Ruled out")
    reasons = panel(widget, "verdict").locator(".sg-sheet")
    assert reasons.evaluate("sheet => sheet.scrollHeight <= sheet.clientHeight")
    widget.get_by_role("button", name="reverse", exact=True).first.click()
    expect(panel(widget, "correlations")).to_contain_text("−0.06")
    widget.get_by_role("checkbox", name="temper").press("Space")
    expect(panel(widget, "verdict")).to_contain_text("Too weak")
    widget.get_by_role("checkbox", name="money").click()
    expect(widget.get_by_role("alert")).to_contain_text("at least three")
    expect(widget.get_by_role("checkbox", name="money")).to_be_checked()
    panel(widget, "correlations").locator("[data-key]").nth(3).hover()
    expect(widget.locator(".sg-lit")).to_have_count(2)


@pytest.mark.fault
def test_what_was_typed_stays_to_be_corrected(notebook):
    widget = notebook.show("w = sg.ScaleInspector(); display(w, w)")
    paste, path = widget.get_by_label("A pasted table"), widget.get_by_label("The path of a file")
    understood = panel(widget, "understood")
    path.fill("sruvey.csv")
    path.press("Enter")
    expect(understood).to_contain_text("no file at that path")
    expect(path).to_have_value("sruvey.csv")
    expect(notebook.widget(1).get_by_label("The path of a file")).to_have_value("")

    matrix = "a 1\nb .4 1\nc .3 .2"
    paste.fill(matrix + "x 1 1")
    paste.press("Shift+Enter")
    expect(understood).to_contain_text("Not read yet: The pasted table")
    for key in ["ControlOrMeta+End", *["Backspace"] * 5, "Space", "1", "Shift+Enter"]:
        paste.press(key)
    expect(understood).to_contain_text("3 items")
    expect(path).to_have_value("")
    expect(paste).to_have_value(matrix + " 1")
    widget.get_by_label("Or an example").select_option(label="Examination marks")
    expect(paste).to_have_value("")


@pytest.mark.fault
def test_every_view_fits_a_laptop_and_is_accessible(notebook):
    names = (
        "[f'How often in the past week were you <b>sad</b> or $a_1$ at {i}?' for i in range(12)]"
    )
    widget = notebook.show(
        "import numpy as np\n"
        "rows = sg.Star([0.7] * 12).correlation @ np.random.default_rng(0).normal(size=(12, 300))\n"
        f"w = sg.ScaleInspector(dict(zip({names}, 1 * (rows > 0)))); w"
    )
    for view in ("Data", "Tables", "Graphs", "Binary items", "Advice"):
        widget.get_by_role("radio", name=view).check()
        notebook.wait_until(f"w.state.view == {view!r} and not w.is_busy")
        expect(widget.locator("progress")).to_have_count(0)
        assert widget.bounding_box()["height"] <= 640
        assert notebook.accessibility_violations() == []
    expect(widget.locator("b, mjx-container")).to_have_count(0)


@pytest.mark.fault
def test_no_row_is_saved_and_a_large_upload_is_refused(open_notebook):
    notebook = open_notebook(["import stargraphs as sg\nw = sg.ScaleInspector(); w"])
    notebook.page.evaluate(SAVE_WIDGETS, True)
    try:
        notebook.run_all()
        widget = notebook.widget()
        upload, paste = widget.locator("input[type=file]"), widget.get_by_label("A pasted table")
        understood = panel(widget, "understood")

        def assert_saved_without_rows(expected):
            notebook.page.wait_for_timeout(2000)  # The synced tree is renewed after a quiet spell.
            saved = notebook.save()
            assert expected in json.dumps(saved.metadata["widgets"])
            assert "secret" not in json.dumps(saved).lower()
            assert "secret" not in widget.inner_html().lower()

        large = survey() * (MAX_UPLOAD // len(survey()) + 500)
        upload.set_input_files(as_file("large.csv", large))
        expect(widget.get_by_role("alert")).to_contain_text("give its path instead")

        paste.fill(survey("Secret Z,secretz@example.org,99,0,1,1"))
        widget.get_by_role("button", name="Read", exact=True).click()
        expect(understood).to_contain_text("calm holds 99")
        expect(paste).to_have_value(re.compile("Secret Z"))
        assert_saved_without_rows("calm holds 99")
        widget.get_by_role("button", name="Missing codes: 99").click()
        expect(understood).to_contain_text("1 respondent (incomplete)")
        expect(paste).to_have_value("")

        upload.set_input_files(as_file("small.csv", survey()))
        expect(understood).to_contain_text("small.csv. Responses: 4 items, n = 40")

        (notebook.path.parent / "large.csv").write_text(survey(), encoding="utf-8")
        widget.get_by_label("The path of a file").fill("large.csv")
        notebook.page.keyboard.press("Enter")
        expect(understood).to_contain_text("large.csv. Responses")
        assert_saved_without_rows("large.csv. Responses")
    finally:
        notebook.page.evaluate(SAVE_WIDGETS, False)
