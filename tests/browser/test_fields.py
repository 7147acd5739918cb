"""Sliders, menus, typed values and keys, where a browser's own habits would part from Python."""

from playwright.sync_api import expect

from tests.browser.test_star_explorer import middle, panel


def test_a_slider_that_is_dragged_back_to_its_end_finishes_its_drag(notebook):
    widget, mouse = (
        notebook.show("w = sg.SamplingLab([0.99, 0.5, 0.4, 0.6]); w"),
        notebook.page.mouse,
    )
    slider = widget.locator("""input[type=range][data-key='["loading",0]']""")
    x, y = middle(slider)
    end = x + slider.bounding_box()["width"] / 2
    mouse.move(end - 6, y)
    mouse.down()
    mouse.move(x + 20, y)
    notebook.wait_until("w.state.is_preview")
    mouse.move(end + 30, y)
    mouse.up()
    notebook.wait_until("w.loadings[0] == 0.99 and not w.state.is_preview")


def test_a_menu_keeps_its_choice_when_entries_are_put_before_it(notebook):
    widget = notebook.show(
        "w = sg.BinaryStarExplorer(sg.BinaryStar(0.4, [0.2] * 5, [0.8] * 5), tetrad=(1, 2, 3, 4),"
        " panels=['tetrad', 'probabilities']); w"
    )
    menu = widget.get_by_label("The items of the tetrad")
    widget.get_by_role("button", name="Add item").click()
    expect(menu.locator("option")).to_have_count(16)
    expect(menu).to_have_value('"2, 3, 4, 5"')


def test_a_field_follows_python_again_once_its_typing_is_dropped(notebook):
    widget = notebook.show("w = sg.StarExplorer([0.9, 0.8], panels='loadings'); w")
    field = widget.locator(".sg-number").first
    field.press("1")
    field.press("Backspace")
    notebook.execute("w.loadings = [0.4, 0.3]")
    expect(widget.locator(".sg-number").last).to_have_value("0.30")
    field.blur()
    expect(field).to_have_value("0.40")
    field.press("1")
    field.press("Escape")
    notebook.execute("w.loadings = [0.5, 0.8]")
    expect(field).to_have_value("0.50")


def test_what_is_typed_counts_when_the_field_is_left(notebook):
    widget = notebook.show("w = sg.StarExplorer([0.9, 0.8], panels='loadings'); w")
    first, second = widget.locator(".sg-number").all()
    for field, typed in [(first, "0,35"), (second, "-.5")]:
        field.click()
        field.press("ControlOrMeta+a")
        field.press_sequentially(typed)
    second.press("Tab")
    notebook.wait_until("list(w.loadings) == [0.35, -0.5]")
    expect(first).to_have_value("0.35")


def test_a_second_delete_spares_the_edge_that_took_the_place_of_the_first(notebook):
    widget = notebook.show("w = sg.GraphEditor('a -> b -> c -> d'); w")
    notebook.page.mouse.move(0, 0)
    drawing = panel(widget, "generating-graph").locator("svg")
    edges = drawing.locator("""[data-key^='["edge"']""")
    drawing.focus()
    edges.first.dispatch_event("pointerover")
    drawing.press("Delete")
    expect(edges).to_have_count(2)
    drawing.press("Delete")
    widget.get_by_role("button", name="Add node").click()
    notebook.wait_until("len(w.graph.nodes) == 5")
    assert notebook.evaluate("len(w.graph.edges)") == 2
