"""The two-by-two widget's scene, and its panel of counts and measures."""

from ...words import number
from .. import controls as c
from ..gestures import Key
from ..inputs import presets_menu, share_row
from ..rich import ratio_text, strong
from ..scene import Panel, Scene, columns_for
from .mosaic import mosaic_panel
from .rescaling import rescaling_panel
from .state import PRESETS, SYMBOLS, PairState
from .words import count_text, sentence


def pair_scene(state: PairState, pointed: Key = ()) -> Scene:
    builders = {"mosaic": mosaic_panel, "rescaling": rescaling_panel, "counts": _counts_panel}
    panels = [builders[name](state, pointed) for name in state.panels]
    toolbar: list[c.Control] = [
        presets_menu(PRESETS),
        *(
            c.Button(("recode", axis), f"Recode {symbol}", f"Swap the levels 0 and 1 of {symbol}")
            for axis, symbol in enumerate(SYMBOLS)
        ),
    ]
    words = sentence(state, pointed)
    return Scene("Two-by-two table", panels, words, toolbar, columns_for(panels), "sg-binary")


def _counts_panel(state: PairState, pointed: Key) -> Panel:
    pair = state.pair
    least, most = pair.phi_bounds
    measures = {
        "odds": ("Odds ratio", ratio_text(pair.odds_ratio)),
        "phi": ("Phi, φ", number(pair.phi)),
        "bounds": ("Bounds of phi", f"{number(least)} to {number(most)}"),
        "risk": ("Relative risk", ratio_text(pair.relative_risk)),
        "tetrachoric": ("Tetrachoric correlation", number(pair.tetrachoric)),
    }
    rows = [
        c.Row(
            (c.Note(label), c.Note(strong(value))),
            "sg-measure" + " sg-lit" * (pointed == ("measure", name)),
            key=("measure", name),
        )
        for name, (label, value) in measures.items()
    ]
    return Panel(
        "counts",
        "Counts",
        controls=[
            *_table(state, pointed),
            *(
                share_row(("margin", axis), f"P({SYMBOLS[axis]} = 1)", round(share, 12))
                for axis, share in enumerate(pair.margins)
            ),
            c.Column(tuple(rows), "sg-measures"),
        ],
        aside=("", "a cell is empty", "two cells are empty")[len(pair.zero_cells)],
    )


def _table(state: PairState, pointed: Key) -> list[c.Row]:
    def cell(a: int, b: int) -> c.Entry:
        key, count = ("count", a, b), state.table[a][b]
        style = "sg-lit" * (key == pointed) + " sg-empty" * (not count)
        return c.Entry(key, f"Count with A = {a} and B = {b}", count_text(count), style=style)

    def quiet(text: str) -> c.Note:
        return c.Note(text, "sg-quiet")

    table = state.pair.table
    rows: list[tuple[c.Control, ...]] = [
        tuple(map(quiet, ("", "B = 0", "B = 1", "all"))),
        *(
            (quiet(f"A = {a}"), cell(a, 0), cell(a, 1), quiet(count_text(table[a].sum())))
            for a in (0, 1)
        ),
        tuple(map(quiet, ("all", *map(count_text, [*table.sum(axis=0), state.total])))),
    ]
    return [c.Row(row, "sg-cells sg-counts") for row in rows]
