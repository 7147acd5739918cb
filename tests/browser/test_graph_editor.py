"""The graph editor in real JupyterLab, by mouse, keyboard and touch."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import swipe
from tests.browser.test_star_explorer import middle, panel


def mark(widget, name, *key):
    return panel(widget, name).locator(f"[data-key='{json.dumps(key, separators=(',', ':'))}']")


def node(widget, name):
    return widget.get_by_role("slider", name=f"Node {name}", exact=True)


def ground(widget, x, y):
    box = panel(widget, "generating-graph").locator("svg").bounding_box()
    return box["x"] + x * box["width"], box["y"] + y * box["height"]


def drag(mouse, start, end):
    mouse.move(*start)
    mouse.down()
    mouse.move(*end, steps=6)
    mouse.up()


def is_graph(text):
    return f"w.graph == sg.RegressionGraph({text!r})"


def test_a_graph_is_drawn_and_edited_with_the_mouse(notebook):
    widget, mouse = notebook.show("w = sg.GraphEditor(''); w"), notebook.page.mouse
    for name, place in zip("123", [(0.2, 0.7), (0.5, 0.3), (0.8, 0.7)], strict=True):
        mouse.click(*ground(widget, *place))
        expect(node(widget, name)).to_be_attached()
    home = notebook.evaluate("w.places")
    drag(mouse, middle(node(widget, "1")), middle(node(widget, "2")))
    notebook.wait_until(is_graph("1 -> 2; 3"))
    mouse.move(*middle(node(widget, "3")))
    port = mark(widget, "generating-graph", "port", 2)
    drag(mouse, middle(port), middle(node(widget, "2")))
    notebook.wait_until(is_graph("1 -> 2 <- 3"))
    assert notebook.evaluate("w.places") == home
    handle = widget.get_by_role("slider", name="3 → 2, on its edge")
    drag(mouse, middle(handle), middle(node(widget, "3")))
    notebook.wait_until("w.weights['3 -> 2'] == 0")
    drag(mouse, middle(handle), middle(node(widget, "2")))
    expect(widget.get_by_role("alert")).to_contain_text("all of the variance")
    widget.get_by_label("Weight of the selected edge, 3 → 2, typed").fill("0.3")
    widget.get_by_role("radio", name="Dashed").click()
    notebook.wait_until(is_graph("1 -> 2 <-> 3"))
    drag(mouse, middle(node(widget, "1")), ground(widget, 0.1, 0.2))
    notebook.wait_until("w.places['1'][1] < 0.25")
    mouse.click(*middle(node(widget, "2")))
    widget.get_by_role("radio", name="Conditioned on").click()
    expect(panel(widget, "correlation-matrix")).to_contain_text("Correlations given 2")
    mark(widget, "correlation-matrix", "covariance", 0, 2).hover()
    expect(widget.locator(".sg-sentence")).to_contain_text("given 2 through 1 → 2 ↔ 3")


@pytest.mark.fault
def test_a_refused_node_returns_to_its_place(notebook):
    widget, mouse = notebook.show("w = sg.GraphEditor('chain'); w"), notebook.page.mouse
    home = node(widget, "1").get_attribute("transform")
    drag(mouse, middle(node(widget, "1")), middle(node(widget, "3")))
    expect(widget.get_by_role("alert")).to_contain_text("cycle")
    expect(node(widget, "1")).to_have_attribute("transform", home)


@pytest.mark.fault
def test_every_edit_by_keyboard(notebook):
    widget, keys = notebook.show("w = sg.GraphEditor('a -> b'); w"), notebook.page.keyboard
    widget.get_by_role("button", name="Add node").press("Enter")
    name = widget.get_by_label("Name of the selected node")
    name.fill("<b>x</b>")
    name.press("Enter")
    expect(node(widget, "<b>x</b>")).to_be_attached()
    widget.get_by_label("Join to").select_option(label="b, by an arrow")
    widget.get_by_role("button", name="Reverse").press("Enter")
    notebook.wait_until(is_graph('a -> b -> "<b>x</b>"'))
    widget.get_by_role("slider", name="Weight of the selected edge").press("Home")
    notebook.wait_until("min(w.weights.values()) < -0.99")
    x = notebook.evaluate("w.places['a'][0]")
    node(widget, "a").press("ArrowLeft")
    notebook.wait_until(f"w.places['a'][0] < {x}")
    keys.press("Delete")
    notebook.wait_until(is_graph('b -> "<b>x</b>"'))
    keys.press("Control+z")
    notebook.wait_until("'a' in w.graph.nodes")
    assert widget.locator("b").count() == 0


def test_the_text_is_edited_and_a_refused_one_is_kept(notebook):
    widget = notebook.show("w = sg.GraphEditor('chain'); w")
    widget.get_by_role("radio", name="Text").click()
    field = widget.get_by_label("The graph as text")
    field.fill("1 -> 2 -- 3")
    widget.get_by_role("button", name="Apply").click()
    expect(widget.get_by_role("alert")).to_contain_text("context node")
    expect(field).to_have_value("1 -> 2 -- 3")
    field.fill("1 <- 2 -- 3")
    field.press("Shift+Enter")
    notebook.wait_until(is_graph("1 <- 2 -- 3"))


@pytest.mark.fault
def test_two_views_agree_with_python(notebook):
    first = notebook.show("w = sg.GraphEditor('glucose'); display(w); display(w)")
    second = notebook.widget(1)
    drag(notebook.page.mouse, middle(node(second, "Y")), ground(second, 0.08, 0.85))
    notebook.wait_until("w.places['Y'][1] > 0.8")
    node(second, "Z").press("Delete")
    expect(node(first, "Z")).to_have_count(0)
    x, y = notebook.evaluate("w.places['Y']")
    for view in (first, second):
        expect(node(view, "Y")).to_have_attribute("aria-valuetext", f"{x:.2f}, {y:.2f}")
        edges = panel(view, "generating-graph").locator("[data-key^='[\"edge']")
        expect(edges).to_have_count(notebook.evaluate("len(w.graph.edges)"))


def test_a_finger_joins_and_selects(open_notebook):
    notebook = open_notebook(["import stargraphs as sg"], has_touch=True)
    notebook.run_all()
    widget = notebook.show("w = sg.GraphEditor('a; b'); w")
    (x0, y0), (x1, y1) = middle(node(widget, "a")), middle(node(widget, "b"))
    way = [(x0 + share * (x1 - x0), y0 + share * (y1 - y0)) for share in (0, 0.3, 0.7, 1)]
    swipe(notebook.page, *reversed(way), ending="touchCancel")
    swipe(notebook.page, *way)
    notebook.wait_until(is_graph("a -> b"))
    undo = widget.get_by_role("button", name="Undo")
    undo.tap()
    expect(undo).to_be_disabled()
    node(widget, "b").tap()
    port = middle(widget.locator("""[data-key='["port",1]']"""))
    swipe(notebook.page, port, *reversed(way[:3]), ending="touchCancel")
    expect(widget.locator(".sg-band")).to_have_count(0)
    widget.get_by_role("radio", name="Marginalised").tap()
    notebook.wait_until("w.marginalised == ('b',)")
    assert notebook.evaluate("len(w.graph.edges)") == 0


@pytest.mark.parametrize(
    ("theme", "views"),
    [("light", {"Paths": "Z", "Text": None}), ("dark", {"Statements": None, "Weights": "Z -> X"})],
)
def test_it_fits_a_laptop_keeps_still_and_is_accessible(notebook, theme, views):
    notebook.set_theme(theme)
    widget = notebook.show("w = sg.GraphEditor('glucose', pair=('Y', 'Z')); w")
    size = widget.bounding_box()
    assert size["width"] <= 934
    assert size["height"] <= 640
    for tab, selected in views.items():
        notebook.execute(f"w.selected = {selected!r}")
        widget.get_by_role("radio", name=tab).click()
        expect(panel(widget, tab.lower())).to_be_visible()
        assert widget.bounding_box()["height"] == size["height"]
        assert notebook.accessibility_violations() == []
