"""Lay out the sources of all pages, and have Sphinx turn them into HTML."""

import shutil
from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from string import Template

import stargraphs as sg
from stargraphs.live import assets

from ..authoring.source import Source
from .lesson_page import LIVE, facts, lesson_page, number_of
from .manual import copy_page, page_paths
from .pictures import picture
from .reference import reference_pages
from .tools import npm_package, run_module

HERE = Path(__file__).parent
KATEX = "0.19.16"
FONTS = {"source-serif-4": "5.3.2", "source-sans-3": "5.3.2"}


def write_pages(
    outputs: Mapping[Source, Mapping[int, str]], sources: Path, warning: str = ""
) -> None:
    """``outputs`` has those of each lesson's code, and ``warning`` goes above each lesson."""
    lessons = list(outputs)
    pages = {f"lessons/{s.name}.md": lesson_page(s, outputs[s], warning) for s in lessons}
    reference = {f"api/{name}.rst": text for name, text in reference_pages().items()}
    contents = {"Lessons": list(pages)}
    for title, folder in {"The course": "course", "Manual": "docs"}.items():
        contents[title] = [f"{folder}/{page.name}" for page in page_paths(folder)]
        for page in page_paths(folder):
            copy_page(page, sources, [lesson.name for lesson in lessons])
    contents["Reference"] = list(reference)
    for name, text in {**pages, **reference, "index.md": _home(lessons, contents)}.items():
        (sources / name).parent.mkdir(parents=True, exist_ok=True)
        (sources / name).write_text(text, "utf-8")


def build_pages(sources: Path, site: Path, cache: Path) -> str:
    """Returns Sphinx's warnings."""
    _write_static(site / "_static", cache)
    doctrees = sources / ".doctrees"
    return run_module("sphinx", "--quiet", "--no-color", "-c", HERE, "-d", doctrees, sources, site)


def _home(lessons: Sequence[Source], contents: Mapping[str, Sequence[str]]) -> str:
    cards = (
        f'<li><a href="lessons/{lesson.name}.html"><b>{number_of(lesson)}</b>'
        f"<span>{escape(lesson.title)}</span><small>{facts(lesson)}</small></a></li>"
        for lesson in lessons
    )
    trees = (
        "\n".join(["```{toctree}", ":hidden:", f":caption: {title}", "", *names, "```"])
        for title, names in contents.items()
        if names
    )
    panels = ["generating-graph", "covariance-graph", "correlation-matrix"]
    return Template((HERE / "home.md").read_text("utf-8")).substitute(
        first=lessons[0].name,
        live=LIVE.format(name=lessons[0].name),
        progress=LIVE.format(name="contents"),
        picture=picture(sg.StarExplorer([0.9, 0.8, 0.7, 0.6], panels=panels, explains=False)),
        cards="".join(cards),
        hours=f"{round(sum(lesson.minutes for lesson in lessons) / 30) / 2:g}",
        contents="\n\n".join(trees),
    )


def _write_static(static: Path, cache: Path) -> None:
    """The widgets' own style sheet, KaTeX and the fonts, each with its licence."""
    katex = npm_package("katex", KATEX, cache)
    _copy(katex, static / "katex", "LICENSE", "dist/katex.min.*")
    _copy(katex, static / "katex/fonts", "dist/fonts/*.woff2")
    imports = []
    for name, version in FONTS.items():
        font = npm_package(f"@fontsource-variable/{name}", version, cache)
        _copy(font, static / name, "LICENSE", "wght*.css")
        _copy(font, static / name / "files", "files/*-wght-*.woff2")
        imports += [f'@import "{name}/{sheet}.css";\n' for sheet in ("wght", "wght-italic")]
    (static / "fonts.css").write_text("".join(imports), "utf-8")
    (static / "widgets.css").write_text(assets.styles(), "utf-8")


def _copy(source: Path, target: Path, *patterns: str) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for pattern in patterns:
        for file in source.glob(pattern):
            shutil.copy(file, target)
