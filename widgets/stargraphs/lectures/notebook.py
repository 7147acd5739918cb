"""A deck as the notebook that Voilà serves: one cell for each slide."""

import ast
import html
import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

lazy from IPython.display import publish_display_data

from ..errors import InputError
from .deck import Page, load_deck
lazy from ..exercises.code import namespace
lazy from ..live.widget import LiveWidget


def write_notebooks(decks: list[Path], folder: Path) -> None:
    """Each lesson's notebook, which names all the others and the one that follows it."""
    names = [f"{deck.stem}.ipynb" for deck in decks]
    for deck, name, following in zip(decks, names, [*names[1:], ""], strict=True):
        notebook = _notebook(load_deck(deck), lessons=names, following=following)
        (folder / name).write_text(json.dumps(notebook), "utf-8")


def _notebook(pages: list[Page], **links: object) -> dict[str, Any]:
    metadata = {
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "title": html.unescape(re.sub(r"<[^>]+>", "", pages[0].title)),
        **links,
    }
    cells: list[dict[str, Any]] = [
        {
            "cell_type": "code",
            "id": f"slide-{number}",
            # With this tag, a widget that fails costs only its own slide.
            "metadata": {"page": asdict(page), "tags": ["raises-exception"]},
            "source": page.code and f"from {__name__} import show\nshow({page.code!r})",
            "execution_count": None,
            "outputs": [],
        }
        for number, page in enumerate(pages, 1)
    ]
    return {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": cells}


def presented(code: str) -> Any:
    """The widget with which a slide's code ends, made large.

    >>> presented("loadings = [0.9, 0.8]; sg.StarExplorer(loadings)").presenting
    True
    """
    names = namespace()
    *before, last = ast.parse(code).body
    exec(compile(ast.Module(before, []), "slide", "exec"), names)
    widget = eval(ast.unparse(last), names)
    if not isinstance(widget, LiveWidget):
        raise InputError(f"A slide must end with a stargraphs widget, not {type(widget).__name__}.")
    widget.presenting = True
    return widget


def show(code: str) -> None:
    """Display a slide's widget, without the picture that it would leave in a saved notebook."""
    publish_display_data(*presented(code)._repr_mimebundle_())  # type: ignore[no-untyped-call]
