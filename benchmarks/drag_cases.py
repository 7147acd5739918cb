"""What the drag benchmark drags. A new widget adds one row to `CASES`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Case:
    """A widget, the handle to drag, and the element that Python redraws in answer."""

    cell: str
    """Displays the widget. ``{size}`` and ``{loadings}`` are filled in."""
    handle: str
    """Selects a range input, or an element with the role of a slider."""
    watched: str
    sweep: tuple[float, float] = (0.3, 0.9)
    """The handle crosses these values in 30 frames. Each step must change what is watched."""
    is_peer: bool = False
    by_default: bool = True

    def source(self, size: int) -> str:
        loadings = [0.6] + [round(0.9 - 0.5 * i / size, 2) for i in range(1, size)]
        return self.cell.replace("{size}", str(size)).replace("{loadings}", str(loadings))


STAR = "import stargraphs as sg\nsg.StarExplorer({loadings})"
CORRELATIONS = "[data-panel=correlation-matrix]"


def _handle(panel: str) -> str:
    return f"[data-panel={panel}] :is([role=slider], input[type=range])"


# Name, cell, handle, watched panel and sweep. The node's sweep is clear of the other 11.
EDITOR = "sg.GraphEditor(sg.random_graph({size}, seed=3))"
OTHER_WIDGETS = [
    ("GraphEditor", EDITOR, _handle("weights"), "correlation-matrix", (-0.3, 0.3)),
    (
        "GraphEditor-node",
        EDITOR.format(size=12),
        _handle("generating-graph"),
        "covariance-graph",
        (0.0, 0.12),
    ),
    (
        "StarExplorer-scatter",
        'sg.StarExplorer({loadings}, panels=["generating-graph", "scatter", "loadings"])',
        _handle("generating-graph"),
        "scatter",
        (0.3, 0.9),
    ),
    (
        "InversionStepper",
        'sg.InversionStepper({loadings}, steps="L")',
        _handle("weights"),
        "numbers",
        (0.3, 0.9),
    ),
    (
        "HeywoodMap",
        "sg.HeywoodMap()",
        "[data-panel=map] [aria-label*=r23][role=slider]",
        "borders",
        (0.1, 0.7),
    ),
    ("SamplingLab", "sg.SamplingLab()", _handle("generating-graph"), "cloud", (0.3, 0.9)),
    (
        "SamplingLab-8",
        "sg.SamplingLab([0.6] * 8)",
        _handle("generating-graph"),
        "cloud",
        (0.3, 0.9),
    ),
    ("SamplingLab-n", "sg.SamplingLab()", _handle("share"), "cloud", (1.5, 3.5)),
    ("TwoByTwo", "sg.TwoByTwo()", _handle("mosaic"), "rescaling", (0.2, 0.8)),
    (
        "BinaryStarExplorer",
        "sg.BinaryStarExplorer()",
        _handle("probabilities"),
        "correlation-matrix",
        (0.1, 0.7),
    ),
]

CASES = {
    "StarExplorer": Case(STAR, "[data-panel=generating-graph] [role=slider]", CORRELATIONS),
    "StarExplorer-slider": Case(
        STAR, "[data-panel=loadings] input[type=range]", CORRELATIONS, by_default=False
    ),
    **{
        name: Case(
            f"import stargraphs as sg\n{cell}",
            handle,
            f"[data-panel={panel}]",
            sweep,
            by_default=False,
        )
        for name, cell, handle, panel, sweep in OTHER_WIDGETS
    },
    "bqplot": Case(
        "from benchmarks.peers.bqplot_star import explorer\nexplorer({loadings})",
        ".noUi-handle",
        ".correlations svg:has(.heatmapcell)",
        is_peer=True,
    ),
    "interact": Case(
        "from benchmarks.peers.interact_star import explorer\nexplorer({loadings})",
        ".noUi-handle",
        ".jp-RenderedImage img",
        is_peer=True,
    ),
}
