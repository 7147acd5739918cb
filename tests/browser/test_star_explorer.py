"""The star explorer in real JupyterLab, by mouse, keyboard and touch."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import swipe

STAR = "w = sg.StarExplorer([0.9, 0.8, 0.7, 0.6]); w"


def panel(widget, name):
    return widget.locator(f'[data-panel="{name}"]')


def cell(widget, i, j):
    return panel(widget, "correlation-matrix").locator(f"[data-key='[\"covariance\",{i},{j}]']")


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def handle(widget, i=0):
    return panel(widget, "generating-graph").get_by_role("slider").nth(i)


def node(widget, i):
    return panel(widget, "generating-graph").locator(f"[data-key='[\"node\",{i}]']")


def test_dragging_a_handle_moves_every_panel_before_release(notebook):
    widget, mouse = notebook.show(STAR), notebook.page.mouse
    graph = panel(widget, "concentration-graph").inner_html()
    mouse.move(*middle(handle(widget)))
    mouse.down()
    mouse.move(*middle(node(widget, 4)), steps=8)
    expect(widget.locator(".sg-sentence")).to_contain_text("the edge is cut")
    expect(panel(widget, "correlation-matrix")).not_to_contain_text("0.72")
    assert panel(widget, "concentration-graph").inner_html() != graph
    mouse.up()
    widget.get_by_role("button", name="Undo").click()
    notebook.wait_until("w.loadings == (0.9, 0.8, 0.7, 0.6)")


def test_a_slider_ends_on_a_round_value_that_all_controls_show(notebook):
    widget, mouse = notebook.show(STAR), notebook.page.mouse
    slider = widget.get_by_role("slider", name="Item 2", exact=True)
    x, y = middle(slider)
    mouse.move(x + 30, y)
    mouse.down()
    mouse.move(x - 31.3, y, steps=6)
    mouse.up()
    notebook.wait_until("w.loadings[1] < -0.4 and w.loadings[1] == round(w.loadings[1], 2)")
    value = notebook.evaluate("w.loadings[1]")
    expect(slider).to_have_value(str(value))
    expect(handle(widget, 1)).to_have_attribute("aria-valuenow", str(value))
    expect(widget.get_by_label("Item 2, typed")).to_have_value(f"−{-value:.2f}")


def test_a_typed_value_is_taken_and_an_impossible_one_is_put_back(notebook):
    widget = notebook.show(STAR)
    field = widget.get_by_label("Item 1, typed")
    field.fill("0,5")
    field.press("Enter")
    expect(panel(widget, "correlation-matrix")).to_contain_text("0.40")
    field.fill("1.5")
    field.press("Tab")
    expect(widget.get_by_role("alert")).to_contain_text("strictly between")
    expect(field).to_have_value("0.50")


def test_the_keyboard_works_and_sets_off_no_shortcut_of_the_notebook(notebook):
    widget, keys = notebook.show(STAR), notebook.page.keyboard
    cells = notebook.page.locator(".jp-Cell").count()
    handle(widget).focus()
    for key in ["ArrowDown"] * 3 + ["Shift+ArrowLeft", "a", "b", "d", "d", "x", "m"]:
        keys.press(key)
    notebook.wait_until("w.loadings[0] == 0.77")
    keys.press("Control+z")
    notebook.wait_until("w.loadings[0] == 0.87")
    panel(widget, "correlation-matrix").locator("svg").focus()
    for key in ["ArrowRight"] * 3 + ["ArrowDown", "Enter"]:
        keys.press(key)
    notebook.wait_until("w.pair == (1, 2)")
    widget.get_by_role("button", name="Remove item 4").press("Enter")
    expect(widget.get_by_role("button", name="Remove item 4")).to_have_count(0)
    for key in "dda":
        keys.press(key)
    assert notebook.page.locator(".jp-Cell").count() == cells
    expect(widget).to_be_visible()


def test_an_arrow_opens_a_menu_and_chooses_nothing(notebook):
    menu = notebook.show(STAR).get_by_label("Presets")
    menu.press("ArrowDown")
    assert menu.evaluate("(menu) => [menu.matches(':open'), menu.selectedIndex]") == [True, 0]
    notebook.page.keyboard.press("Escape")


def test_a_host_that_sees_keys_first_as_notebook_7_does_leaves_them_to_the_widget(notebook):
    widget, page = notebook.show(STAR), notebook.page
    cells = page.locator(".jp-Cell").count()
    handle(widget).click()
    for key in ("a", "ArrowDown"):
        page.evaluate("""document.addEventListener(
            "keydown",
            (event) => jupyterapp.commands.processKeydownEvent(event),
            { capture: true, once: true },
        )""")
        page.keyboard.press(key)
    notebook.wait_until("w.loadings[0] == 0.89")
    assert page.locator(".jp-Cell").count() == cells


def test_pointing_at_a_cell_explains_it_and_lights_its_path(notebook):
    widget = notebook.show(STAR)
    cell(widget, 2, 3).hover()
    expect(widget.locator(".sg-sentence")).to_contain_text("0.70 × 0.60 = 0.42")
    for name, count in [("generating-graph", 2), ("covariance-graph", 1)]:
        expect(panel(widget, name).locator("[stroke='var(--sg-glow)'] > path")).to_have_count(count)


def test_switches_menus_and_a_drawn_edge(notebook):
    widget, mouse = notebook.show(STAR), notebook.page.mouse
    widget.get_by_label("Presets").select_option(label="Equal loadings")
    widget.get_by_label("Tetrad", exact=True).check()
    expect(panel(widget, "tetrad")).to_contain_text("All three products are equal")
    mouse.move(*middle(node(widget, 0)))
    mouse.down()
    mouse.move(*middle(node(widget, 2)), steps=4)
    mouse.up()
    expect(panel(widget, "tetrad")).to_contain_text("The products differ")
    widget.get_by_label("Undirected").click()
    expect(widget.get_by_role("alert")).to_contain_text("pure star")
    expect(widget.get_by_label("Directed", exact=True)).to_be_checked()
    expect(widget.get_by_label("Presets")).to_have_value("null")


@pytest.mark.fault
def test_a_name_stays_text(notebook):
    widget = notebook.show(STAR)
    widget.get_by_label("Name of item 1").fill("<b>x</b>")
    notebook.page.keyboard.press("Enter")
    expect(widget.locator(".sg-sentence")).to_contain_text("“<b>x</b>”")
    assert widget.locator("b").count() == 0


@pytest.mark.fault
def test_two_views_agree_with_python_after_a_flood_of_changes(notebook):
    notebook.show("w = sg.StarExplorer([0.9, 0.8]); display(w, w)")
    notebook.run(notebook.add("for i in range(5001): w.loadings = [i / 10000, 0.8]"))
    notebook.widget(1).get_by_role("button", name="Flip the sign of item 2").click()
    for view in (0, 1):
        expect(notebook.widget(view)).to_contain_text("0.50 × (−0.80) = −0.40")


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_it_fits_a_laptop_and_passes_axe(notebook, theme):
    notebook.set_theme(theme)
    widget = notebook.show("sg.StarExplorer([0.9, -0.8, 0.99] * 4)")
    for view in ("Graphs", "Tetrad", "Scatter"):
        widget.get_by_label(view, exact=True).check()
        expect(
            panel(widget, "covariance-graph" if view == "Graphs" else view.lower())
        ).to_be_visible()
        area = notebook.page.locator(".jp-WindowedPanel-outer:visible").bounding_box()
        assert widget.bounding_box()["height"] <= area["height"]
        assert notebook.accessibility_violations() == []


@pytest.mark.fault
def test_the_saved_notebook_holds_one_small_picture_that_the_live_page_hides(notebook):
    notebook.show(STAR)
    index = notebook.add(STAR)
    notebook.run(*[index] * 50)
    picture = notebook.cell(index).locator(".jp-RenderedImage img")
    expect(picture).to_be_attached(timeout=60_000)
    expect(picture).to_be_hidden()
    assert len(notebook.save().cells[index].outputs) == 2
    assert notebook.path.stat().st_size < 400_000


def test_widgets_in_a_box_leave_pictures_and_hide_no_other_output(notebook):
    notebook.show(
        "import ipywidgets; w = sg.StarExplorer([0.9, 0.8], panels='loadings')\n"
        "display(ipywidgets.VBox([w, ipywidgets.HBox([sg.TwoByTwo()])])); print('after')\n"
        "w.figure()"
    )
    pictures = notebook.page.locator(".jp-RenderedImage img")
    expect(pictures).to_have_count(3, timeout=60_000)
    assert [picture.is_visible() for picture in pictures.all()] == [True, False, False]
    expect(notebook.page.locator(".jp-OutputArea").get_by_text("after", exact=True)).to_be_visible()


@pytest.mark.fault
def test_a_slow_connection_gives_no_jump_back_and_the_last_value_wins(open_notebook):
    notebook = open_notebook([f"import stargraphs as sg; {STAR}"], delay_ms=300)
    notebook.run_all()
    widget, mouse = notebook.widget(), notebook.page.mouse
    knob = handle(widget)
    (x, y), (to_x, to_y) = middle(knob), middle(node(widget, 4))
    knob.evaluate("""(knob) => {
        window.places = [];
        const note = () => {
            places.push(knob.getBoundingClientRect().x);
            requestAnimationFrame(note);
        };
        note();
    }""")
    mouse.move(x, y)
    mouse.down()
    for step in range(1, 31):
        mouse.move(x + (to_x - x) * step / 60, y + (to_y - y) * step / 60)
        assert middle(knob)[0] == pytest.approx(x + (to_x - x) * step / 60, abs=1)
        notebook.page.wait_for_timeout(20)
    mouse.up()
    mouse.move(0, 0)  # Once Python hears that the pointer has left, it has heard everything.
    notebook.wait_until("w.pointed == () and w.loadings[0] < 0.4")
    expect(knob).to_have_attribute("aria-valuenow", str(notebook.evaluate("w.loadings[0]")))
    places = notebook.page.evaluate("places")
    assert all(max(places[: i + 1]) - place < 0.5 for i, place in enumerate(places))
    assert middle(knob)[0] == pytest.approx((x + to_x) / 2, abs=1)


@pytest.mark.fault
def test_a_reload_keeps_the_state_and_a_restart_gives_a_notice_and_then_a_picture(open_notebook):
    notebook = open_notebook([f"import stargraphs as sg; {STAR}"])
    notebook.run_all()
    notebook.widget().get_by_role("button", name="Flip the sign of item 1").click()
    notebook.wait_until("w.loadings[0] < 0")
    picture = notebook.page.locator(".jp-RenderedImage img")
    expect(picture).to_be_attached()
    notebook.save()
    notebook.reload()
    expect(notebook.widget()).to_contain_text("(−0.90) × 0.80")
    notebook.restart_kernel()
    expect(notebook.widget().get_by_role("status")).to_contain_text("Run the cells again")
    notebook.save()
    notebook.reload()
    expect(picture).to_be_visible()
    notebook.run_all()
    notebook.widget().get_by_role("button", name="Add item").click()
    notebook.wait_until("len(w.loadings) == 5")


def test_touch_drags_a_handle_on_a_narrow_screen(open_notebook):
    notebook = open_notebook([f"import stargraphs as sg; {STAR}"], size=(820, 700), has_touch=True)
    notebook.run_all()
    widget = notebook.widget()
    assert widget.evaluate("(root) => root.scrollWidth <= root.clientWidth")
    handle(widget).scroll_into_view_if_needed()
    x, y = middle(handle(widget))
    way = [(x + 5 * step, y + 4 * step) for step in range(7)]
    notebook.execute("seen = []; w.observe(lambda change: seen.append(change.new[0]), 'loadings')")
    swipe(notebook.page, *way, ending="touchCancel")
    notebook.wait_until("seen and min(seen) < 0.6 and seen[-1] == 0.9")
    expect(widget.get_by_role("button", name="Undo")).to_be_disabled()
    swipe(notebook.page, *way)
    notebook.wait_until("w.loadings[0] < 0.6")
    expect(widget.locator(".sg-sentence")).to_be_in_viewport(ratio=0.9)
    cell(widget, 2, 3).tap()
    expect(widget.locator(".sg-sentence")).to_contain_text("0.70 × 0.60")


def test_presenting_fills_a_projector_with_large_type_and_hides_results(open_notebook):
    notebook = open_notebook([f"import stargraphs as sg; {STAR}"], size=(1280, 720))
    notebook.run_all()
    widget, page = notebook.widget(), notebook.page
    widget.get_by_role("button", name="Present").click()
    widget.get_by_role("checkbox", name="Correlations P").check()
    widget.get_by_role("checkbox", name="Covariance graph").uncheck()
    expect(panel(widget, "covariance-graph")).to_have_count(0)
    assert page.evaluate("document.fullscreenElement.className") == "stargraphs"
    assert widget.evaluate("(root) => root.scrollHeight <= root.clientHeight")
    number = panel(widget, "correlation-matrix").get_by_text("0.72").first
    assert number.bounding_box()["height"] >= 28
    widget.get_by_role("checkbox", name="Hide results").check()
    expect(widget).not_to_contain_text("0.72")
    assert notebook.accessibility_violations() == []
    panel(widget, "correlation-matrix").locator("[data-key]").click()
    expect(number).to_be_visible()
    page.evaluate("document.exitFullscreen()")
    notebook.wait_until("not w.presenting")
