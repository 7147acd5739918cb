"""The panels that take the data, say what was understood, and let a refusal be settled."""

import re
from dataclasses import dataclass
from typing import Any

from ...data import Data, datasets
from ...data.messages import ARGUMENT, DataError
from ...errors import InputError
from .. import controls as c
from ..rich import shorten, strong
from ..scene import Panel
from .labels import Labels
from .source import SETTINGS, Pasted, Source, spell_setting

EXAMPLES = {
    "depression": "Depression (four symptoms)",
    "fights": "Parents’ fights (four reasons)",
    "spearman": "Spearman’s school subjects",
    "marks": "Examination marks",
    "harman": "Harman’s body measurements",
    "lsat6": "Law school test, section 6",
    "lsat7": "Law school test, section 7",
    "stouffer_toby": "Stouffer and Toby’s dilemmas",
    "lienert": "Lienert’s three signs",
}
WELCOME = (
    "Responses, with a row for each respondent: CSV, TSV, Excel or SPSS, also as Qualtrics and "
    "Google Forms export them.",
    "Patterns of answers, with a column of counts.",
    "A correlation or covariance matrix, square or as a triangle. Tests need its n.",
    "The answers stay in Python. No respondent’s row is shown here or saved with the notebook.",
)
_ACCEPT = ".csv,.tsv,.txt,.dat,.xlsx,.xlsm,.xls,.sav,.zsav"


@dataclass(frozen=True, eq=False)
class Attempt:
    """A source that is being read or, if there is a ``refusal``, that could not be."""

    source: Source
    refusal: InputError | None = None

    @property
    def asked(self) -> list[tuple[str, Any]]:
        """The settings that the refusal names, each with the value that it suggests."""
        error = self.refusal
        if not isinstance(error, DataError) or error.argument is None:
            return []
        return [(error.argument, error.value), *filter(None, [error.alternative])]

    @property
    def message(self) -> str:
        """The refusal, with the fields of this panel in place of Python's arguments."""
        error = self.refusal
        return error.phrase(_as_field) if isinstance(error, DataError) else str(error)


def example(name: str) -> Source:
    return Source(datasets.ALL[name]())


def _is_definite(value: Any) -> bool:
    return ... not in (value if isinstance(value, list) else [value])


def _as_field(name: str, value: Any) -> str:
    label = SETTINGS[name][0]
    if not _is_definite(value):
        return f"the field “{label}”"
    return f"“{label}: {shorten(spell_setting(value), 1, 22)}”"


def _in_words(argument: re.Match[str]) -> str:
    label, _ = SETTINGS.get(argument[2], (argument[2], ""))
    return f"{argument[1]} field “{label}”"


def source_panel(data: Data | None, source: Source | None, attempt: Attempt | None) -> Panel:
    """The fields keep their text until it has been read. A summary stays, to be corrected."""
    is_pasted = source is not None and isinstance(source.content, Pasted)
    stays = attempt or (is_pasted and data is not None and data.kind != "responses")
    table, place = None if stays else "", None if attempt else ""
    examples = c.Choice(("example",), "Or an example", c.options(EXAMPLES), None, "menu")
    paste = c.Entry(
        ("paste",), "A pasted table", table, "Or paste a table here", lines=6, style="sg-paste"
    )
    path = c.Entry(("path",), "The path of a file", place, "Or type a file’s path", style="sg-grow")
    controls: list[c.Control] = [
        c.Row((c.Upload(("upload",), "Upload a file", _ACCEPT), examples)),
        paste,
        c.Row((path, c.Button(("read",), "Read", "Read the pasted table or the path"))),
    ]
    return Panel("source", "Your data", controls=controls)


def understood_panel(data: Data | None, source: Source | None, attempt: Attempt | None) -> Panel:
    lines: list[c.Control]
    if attempt is not None:
        source, name = attempt.source, shorten(attempt.source.name or "The table", 13, 400)
        if attempt.refusal is None:
            title, lines = f"Reading: {name}", [c.Progress("Reading", 0)]
        else:
            title, lines = f"Not read yet: {name}", _refusal(attempt, data is not None)
    elif data is not None:
        title = "What was understood"
        lines = [c.Note(strong(data.headline))]
        # What was left out matters most, and a long list of items would push it out of sight.
        for head, text in sorted(data.describe(), key=lambda line: line[0] != "Left out"):
            brief = Labels.of(data.items).abridge(text) if head == "Items" else text
            brief = ARGUMENT.sub(_in_words, brief) if head == "Note" else brief
            lines.append(c.Note((strong(f"{head}: "), brief)))
    else:
        title, lines = "What can be read", [c.Note(text) for text in WELCOME]
    controls: list[c.Control] = [c.Column(tuple(lines), "sg-sheet sg-prose")]
    if source is not None:
        controls.append(_fields(source, [name for name, _ in attempt.asked] if attempt else []))
    return Panel("understood", title, controls=controls, span=2)


def _refusal(attempt: Attempt, has_data: bool) -> list[c.Control]:
    buttons = [
        c.Button(("settle", k), f"Use {_as_field(name, value)}")
        for k, (name, value) in enumerate(attempt.asked)
        if _is_definite(value)
    ]
    buttons += [c.Button(("give up",), "Keep the earlier data")] * has_data
    return [c.Note(attempt.message, "sg-is-fail", live=True), c.Row(tuple(buttons), "sg-wrap")]


def _fields(source: Source, asked: list[str]) -> c.Row:
    """The usual settings, and any other that is asked for or in use."""
    usual = list(SETTINGS)[: 4 if source.is_raw else 2]
    fields = []
    for name in dict.fromkeys([*usual, *asked, *source.settings]):
        label, hint = SETTINGS[name]
        entry = c.Entry(("setting", name), label, spell_setting(source.settings.get(name)), hint)
        fields.append(c.Row((c.Note(label), entry), "sg-asked" * (name in asked)))
    return c.Row(tuple(fields), "sg-settings")
