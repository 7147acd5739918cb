"""Where the data come from, and the settings that settle how to read them.

A source holds respondents' rows, so it never shows itself: only its ``name`` reaches a scene.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

from ...data import Data, as_data
from ...data.convert import with_n
from ...data.reading import read, read_bytes, read_text
from ...data.reading.options import SEPARATORS, find_names
from ...errors import InputError
from ..gestures import File

SETTINGS = {
    "items": ("Items", "all, or Q1, Q2, Q3_*"),
    "n": ("n", "for a matrix"),
    "missing": ("Missing codes", "99, don’t know"),
    "levels": ("Answer order", "never, sometimes, often"),
    "counts": ("Column of counts", ""),
    "sheet": ("Sheet", ""),
    "diagonal": ("Diagonal", "ignore, variances or absent"),
    "triangle": ("Triangle", "lower or upper"),
    "separator": ("Separator", "comma, tab, space"),
    "decimal": ("Decimal mark", ""),
    "encoding": ("Encoding", ""),
}
"""The arguments of ``read``, each with the label and the hint of its field."""

NO_CODES = "none"


@dataclass(frozen=True)
class Pasted:
    text: str = field(repr=False)


class NoFile:
    """A typed path that leads nowhere. The text is not kept, since it may be a table."""


@dataclass(frozen=True, eq=False)
class Source:
    """An upload, a pasted table, or anything that ``read`` or a fit takes."""

    content: Any = field(repr=False)
    settings: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        match self.content:
            case File(name):
                return name
            case Pasted():
                return "The pasted table"
            case NoFile():
                return "The path"
            case str() | PathLike():
                return Path(self.content).name
        return getattr(self.content, "title", "") if isinstance(self.content, Data) else ""

    @property
    def is_raw(self) -> bool:
        """Whether it has yet to pass through ``read``, so that every setting applies."""
        kinds = File, Pasted, str, PathLike, dict
        return isinstance(self.content, kinds) or hasattr(self.content, "columns")

    def setting(self, name: str, value: Any) -> Source:
        """The same source with one setting changed. None takes the setting away."""
        settings = {**self.settings, name: value}
        return replace(self, settings={k: v for k, v in settings.items() if v is not None})

    def read(self) -> Data:
        content, settings = self.content, self.settings
        if isinstance(content, File):
            return read_bytes(content.content, content.name, **settings)
        if isinstance(content, Pasted):
            return read_text(content.text, **settings)
        if isinstance(content, NoFile):
            raise InputError(
                f"There is no file at that path. Relative paths start from {Path.cwd()}. "
                "A table goes in the larger field."
            )
        if self.is_raw:
            return read(content, **settings)
        if others := set(settings) - {"items", "n"}:
            raise InputError(f"These data have been read already, so {min(others)} cannot apply.")
        data = as_data(content)
        if (items := settings.get("items")) is not None:
            wanted = [items] if isinstance(items, str) else map(str, items)
            data = data.select(find_names(wanted, data.items))
        return with_n(data, settings.get("n"))


def at_path(typed: str) -> Source:
    with suppress(OSError, RuntimeError):
        path = Path(typed.strip().strip("\"'")).expanduser()
        if path.is_file():
            return Source(path)
    return Source(NoFile())


def parse_setting(name: str, typed: str) -> Any:
    """The value of a setting as typed. Semicolons part a list whose members hold commas.

    >>> parse_setting("missing", "9, 99"), parse_setting("missing", "None")
    (['9', '99'], [])
    >>> parse_setting("n", "1,008"), parse_setting("levels", "no; yes, often")
    (1008, ['no', 'yes, often'])
    """
    text = typed.strip()
    if not text:
        return None
    if name == "n":
        groups = text.replace(",", " ").replace(".", " ").split()
        digits = "".join(groups)
        if not digits.isdecimal() or len(digits) > 15 or any(len(g) != 3 for g in groups[1:]):
            raise InputError("n is the number of respondents: a whole number, such as 200.")
        return int(digits)
    if name == "separator":
        return SEPARATORS.get(text.lower(), text)
    if name == "missing" and text.lower() == NO_CODES:
        return []
    if name in ("items", "missing", "levels"):
        # The reader parts items at commas itself, once it has tried the whole as a name.
        mark = ";" if ";" in text or name == "items" else ","
        return [part.strip() for part in text.split(mark) if part.strip()]
    return text


def spell_setting(value: Any) -> str:
    """A setting as it would be typed.

    >>> spell_setting([9, 99]), spell_setting([]), spell_setting(None)
    ('9, 99', 'none', '')
    """
    if isinstance(value, str) and value.isspace():
        return "tab" if value == "\t" else "space"
    if not isinstance(value, list | tuple):
        return "" if value is None else str(value)
    words = list(map(str, value))
    return ("; " if any("," in word for word in words) else ", ").join(words) or NO_CODES
