"""Widgets on paper, and the picture that a notebook keeps."""

import base64
import io

import nbclient
import nbformat
import numpy as np
import pytest
from matplotlib.image import imread
from matplotlib.text import Text

import stargraphs as sg
from stargraphs.figures.figure import scene_figure
from stargraphs.scenes.rich import strong, sub
from stargraphs.scenes.scene import Panel, Scene
from stargraphs.scenes.star.state import PANELS


def words(figure):
    return {text.get_text() for text in figure.findobj(Text)}


@pytest.mark.parametrize(
    ("form", "start"), [("svg", b"<?xml"), ("pdf", b"%PDF"), ("png", b"\x89PNG")]
)
def test_every_panel_is_written_in_each_format(form, start, tmp_path):
    explorer = sg.StarExplorer([0.9, -0.8, 0, 0.6], panels=PANELS, extra_edges={"1 <-> 2": 0.2})
    explorer.figure().savefig(path := tmp_path / f"star.{form}")
    assert path.read_bytes().startswith(start)


def test_the_figure_shows_the_present_state_and_only_the_panels_asked_for():
    explorer = sg.StarExplorer([0.9, 0.8, 0.7])
    explorer.loadings = [0.5, 0.8, 0.7]
    shown = words(explorer.figure(["correlation-matrix"]))
    assert {"Correlations P", "0.40", "0.35"} <= shown
    assert not {"0.72", "Covariance graph"} & shown
    with pytest.raises(sg.InputError, match="correlation-matrix"):
        explorer.figure(["scatter"])


def test_an_index_is_small_and_lowered_and_the_sentence_stays_inside_the_figure():
    sentence = ("Far too long for one line. " * 5, "ρ", sub("1L"), " = ", strong("0.90"))
    figure = scene_figure(Scene("Test", [Panel("empty")], sentence, columns=1))
    figure.draw_without_rendering()
    texts = figure.axes[0].texts
    at = [text.get_text() for text in texts].index("1L")
    before, index = (text.get_window_extent() for text in texts[at - 1 : at + 1])
    assert texts[at - 1].get_text().endswith("ρ")
    assert texts[at].get_size() < texts[at - 1].get_size()
    assert abs(index.x0 - before.x1) < 6
    assert index.y1 < before.y1
    assert all(text.get_window_extent().x1 <= figure.bbox.x1 for text in texts)


@pytest.mark.fault
def test_names_stay_text():
    names = ["$a_1$", "<b>x</b>", r"$\bad{$"]
    figure = sg.StarExplorer([0.9, 0.8, 0.7], names=names).figure()
    figure.savefig(svg := io.StringIO(), format="svg")
    assert set(names) <= words(figure)
    assert "<b>" not in svg.getvalue()


def test_a_notebook_run_without_a_browser_keeps_a_picture_of_the_last_state():
    cells = [
        "import stargraphs as sg; w = sg.StarExplorer([.9, .8, .7]); w",
        "w.loadings = [-.9, .8, .7]",
        "sg.StarExplorer([-.9, .8, .7])",
        "sg.StarExplorer([.9, .8, .7])",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    nbclient.execute(notebook, kernel_name="python3")
    edited, alike, unedited = (
        imread(io.BytesIO(base64.b64decode(notebook.cells[i].outputs[1].data["image/png"])))
        for i in (0, 2, 3)
    )
    assert np.array_equal(edited, alike)
    assert not np.array_equal(edited, unedited)
