"""Reading a lesson's source into prose, code cells and exercises, in order."""

import re
from dataclasses import dataclass
from pathlib import Path

import yaml
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from stargraphs.exercises.code import namespace
from stargraphs.exercises.key import Exercise, Key

from .blocks import Section, Task, read_task
from .excerpt import statements
from .prose import SourceError, fill_in, triangle
from .slides import Slide, read_pose, read_slide

_PARSER = (
    MarkdownIt("commonmark")
    .use(front_matter_plugin)
    .use(dollarmath_plugin)
    .use(container_plugin, "block", validate=lambda opening, *_: bool(opening.strip()))
)
_OPENING = re.compile(r"(\w+) +([a-z0-9]+(?:-[a-z0-9]+)*): +(.+)")


@dataclass(frozen=True)
class Text:
    markdown: str


@dataclass(frozen=True)
class Code:
    source: str


type Part = Text | Code | Task


@dataclass(frozen=True)
class Source:
    """A lesson as its author wrote it, with the computed numbers filled in."""

    name: str
    title: str
    minutes: int
    parts: tuple[Part, ...]
    slides: tuple[Slide, ...] = ()
    teacher: str = ""
    """Markdown for the teacher's guide. Like the slides, it is none of the parts."""

    @property
    def is_short(self) -> bool:
        """A short lesson, such as the opening tour, is held to a smaller size."""
        return self.minutes < 30

    @property
    def lecture(self) -> int:
        """The minutes that the slides take."""
        return sum(slide.minutes for slide in self.slides)

    @property
    def tasks(self) -> list[Task]:
        return [part for part in self.parts if isinstance(part, Task)]

    @property
    def key(self) -> Key:
        return Key(self.name, self.title, self.minutes, tuple(t.exercise for t in self.tasks))


def read_source(path: Path) -> Source:
    """Read ``NN-slug.md``. A fault is reported with the line at which its block starts."""
    text = path.read_text(encoding="utf-8")
    reader = _Reader(text.split("\n"))
    for node in SyntaxTreeNode(_PARSER.parse(text)).children:
        try:
            reader.take(node)
        except SourceError as error:
            raise SourceError(f"{path.name}, line {_span(node)[0] + 1}: {error}") from error
    match reader.front:
        case {"title": str(title), "minutes": int(minutes), **others} if not others:
            parts, slides = tuple(reader.parts), tuple(reader.slides)
            return Source(path.stem, title, minutes, parts, slides, reader.teacher)
    raise SourceError(f"{path.name}: the front matter must give a title and whole minutes")


def _span(node: SyntaxTreeNode) -> tuple[int, int]:
    return node.map or (0, 0)


def _is_python(node: SyntaxTreeNode) -> bool:
    return node.type == "fence" and node.info.strip() == "python"


class _Reader:
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.names = {**namespace(), "triangle": triangle}
        self.front: object = None
        self.parts: list[Part] = []
        self.slides: list[Slide] = []
        self.teacher = ""
        self.cells: list[str] = []
        """The code so far that a slide may draw on."""
        self.above = ""

    def take(self, node: SyntaxTreeNode) -> None:
        """Add one top-level block. Prose runs on in one cell until the next heading."""
        if node.type == "front_matter":
            try:
                self.front = yaml.safe_load(node.content)
            except yaml.YAMLError as error:
                raise SourceError(
                    "the front matter is not YAML; quote a title with a colon"
                ) from error
        elif node.type == "container_block":
            self._block(node)
        elif _is_python(node):
            self.parts.append(Code(node.content.rstrip()))
            self._shown(node.content.rstrip())
        else:
            markdown = self._written(node)
            if markdown.startswith(":::"):
                raise SourceError("this ::: closes nothing")
            if node.type != "heading" and self.parts and isinstance(last := self.parts[-1], Text):
                self.parts[-1] = Text(f"{last.markdown}\n\n{markdown}")
            else:
                self.parts.append(Text(markdown))

    def _shown(self, code: str) -> None:
        statements(code)  # A slip is reported here, with its line.
        self.above = code
        self.cells.append(code)

    def _written(self, node: SyntaxTreeNode) -> str:
        return fill_in("\n".join(self.lines[slice(*_span(node))]).strip("\n"), self.names)

    def _block(self, node: SyntaxTreeNode) -> None:
        if any(child.type == "container_block" for child in node.children):
            raise SourceError("this block is not closed with :::")
        sections = self._sections(node)
        tasks = [part for part in self.parts if isinstance(part, Task)]
        match node.info.split(maxsplit=1):
            case ["setup"]:
                self._set_up(sections[0].code)
            case ["teacher"]:
                if len(sections) > 1 or sections[0].code:
                    raise SourceError("a teacher block holds no headings and no python fence")
                self.teacher = f"{self.teacher}\n\n{sections[0].body}".strip()
            case ["slide", title]:
                title = fill_in(title.strip(), self.names)
                self.slides.append(read_slide(title, sections, self.cells, self.above))
            case ["pose", name]:
                self.slides.append(read_pose(name.strip(), sections, self.cells, tasks))
            case _:
                self._task(node.info.strip(), sections, [task.exercise for task in tasks])

    def _set_up(self, code: str) -> None:
        try:
            exec(code, self.names)
        except Exception as error:
            raise SourceError(f"the setup fails: {error!r}") from error
        self.cells.append(code)

    def _task(self, info: str, sections: list[Section], earlier: list[Exercise]) -> None:
        if not (opening := _OPENING.fullmatch(info)):
            raise SourceError("a block opens with '::: kind its-name: Its title'")
        kind, name, title = opening.groups()
        if any(exercise.name == name for exercise in earlier):
            raise SourceError(f"the name {name} is used twice")
        predicts = kind == "predict"
        number = 1 + sum(exercise.is_prediction == predicts for exercise in earlier)
        label = f"{'Prediction' if predicts else 'Exercise'} {number}"
        task = read_task(kind, name, label, title, sections, self.names)
        self.parts.append(task)
        if predicts and task.code:
            self._shown(task.code)

    def _sections(self, node: SyntaxTreeNode) -> list[Section]:
        """The question, and then what stands under each heading of a block."""
        sections = [Section("question", "")]
        for child in node.children:
            if child.type == "heading":
                word, _, argument = child.children[0].content.partition(":")
                sections.append(Section(word.strip(), fill_in(argument.strip(), self.names)))
            elif _is_python(child):
                if sections[-1].code:
                    raise SourceError("one python fence to a section; use ```py to show code")
                sections[-1].code = child.content.rstrip()
            else:
                sections[-1].body = f"{sections[-1].body}\n\n{self._written(child)}".strip("\n")
        return sections
