"""The star explorer's job on bqplot, written to be quick.

Marks are made once and updated in place, without animation. A graph's edges are one mark.
"""

import bqplot
import ipywidgets

from benchmarks.peers.job import circle, is_annotated, matrices, sliders, strengths


def _figure(*marks):
    margin = dict.fromkeys(("top", "bottom", "left", "right"), 12)
    layout = {"width": "300px", "height": "260px"}
    return bqplot.Figure(marks=list(marks), fig_margin=margin, layout=layout)


def _graph(matrix):
    places, edges = circle(len(matrix))
    scales = {"x": bqplot.LinearScale(), "y": bqplot.LinearScale()}
    lines = bqplot.Lines(
        x=edges[..., 0],
        y=edges[..., 1],
        scales=scales,
        colors=["steelblue"],
        opacities=strengths(matrix).tolist(),
    )
    names = [str(i + 1) for i in range(len(matrix))]
    return _figure(
        lines, bqplot.Scatter(x=places[:, 0], y=places[:, 1], names=names, scales=scales)
    )


def _heat_map(matrix):
    scales = {
        "row": bqplot.OrdinalScale(reverse=True),
        "column": bqplot.OrdinalScale(),
        "color": bqplot.ColorScale(min=-1, max=1, scheme="RdBu"),
    }
    cells = bqplot.GridHeatMap(
        color=matrix,
        scales=scales,
        display_format=".2f" if is_annotated(matrix) else None,
        font_style={"font-size": "8px"},
    )
    return _figure(cells)


def explorer(loadings):
    controls = sliders(loadings)
    graphs = [_graph(matrix) for matrix in matrices(loadings)]
    maps = [_heat_map(matrix) for matrix in matrices(loadings)]
    maps[0].add_class("correlations")

    def update(_):
        values = [slider.value for slider in controls]
        for graph, heat_map, matrix in zip(graphs, maps, matrices(values), strict=True):
            graph.marks[0].opacities = strengths(matrix).tolist()
            heat_map.marks[0].color = matrix

    for slider in controls:
        slider.observe(update, "value")
    panels = ipywidgets.VBox([ipywidgets.HBox(graphs), ipywidgets.HBox(maps)])
    return ipywidgets.HBox([ipywidgets.VBox(controls), panels])
