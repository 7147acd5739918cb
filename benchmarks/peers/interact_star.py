"""The star explorer's job on ``interact`` and matplotlib, written to be quick.

Edges are one collection, and the figure is drawn once: no layout engine, no tight bounding box.
"""

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from IPython import get_ipython
from matplotlib.collections import LineCollection

from benchmarks.peers.job import circle, is_annotated, matrices, sliders, strengths


def explorer(loadings):
    get_ipython().run_line_magic("matplotlib", "inline")
    get_ipython().run_line_magic("config", "InlineBackend.print_figure_kwargs={'bbox_inches':None}")
    places, edges = circle(len(loadings))

    def draw(**values):
        _, axes = plt.subplots(2, 2, figsize=(7, 5))
        for (above, below), matrix in zip(axes.T, matrices(list(values.values())), strict=True):
            above.add_collection(LineCollection(edges, linewidths=3 * strengths(matrix)))
            above.scatter(*places.T, zorder=2)
            for number, place in enumerate(places, 1):
                above.text(*place, str(number))
            below.imshow(matrix, vmin=-1, vmax=1, cmap="RdBu")
            if is_annotated(matrix):
                for (i, j), value in np.ndenumerate(matrix):
                    below.text(j, i, f"{value:.2f}", ha="center", va="center", size=6)
            above.set_axis_off()
            below.set_axis_off()
        plt.show()

    controls = {f"item{i}": slider for i, slider in enumerate(sliders(loadings))}
    widget = ipywidgets.interactive(draw, **controls)
    widget.update()
    # Side by side, so that the picture is on the screen however many sliders there are.
    return ipywidgets.HBox([ipywidgets.VBox(widget.children[:-1]), widget.out])
