"""The limits that keep a slide to one idea, and inside a screen of 1280 × 720."""

import math
import re
from collections.abc import Iterator

from .prose import prose
from .slides import Slide, lettered
from .source import Source

TITLE = 48
"""Characters."""
WORDS, WORDS_OVER_WIDGET = 50, 18
LINES, LINES_OVER_WIDGET, QUESTION_LINES = 8, 1, 11
LINE, SMALL_LINE = 66, 80
"""The characters of a line, and of one in a question or over a widget."""


def lecture_faults(source: Source) -> Iterator[str]:
    if len(source.slides) < (least := 4 if source.is_short else 8):
        yield f"{len(source.slides)} slides; write at least {least}"
    if not source.teacher:
        yield "write a '::: teacher' block"
    posed = {slide.exercise.name for slide in source.slides if slide.exercise}
    for exercise in source.key.exercises:
        if exercise.is_prediction and exercise.name not in posed:
            yield f"put the prediction to the class with '::: pose {exercise.name}'"
    for slide in source.slides:
        yield from (f"slide “{slide.title}”: {fault}" for fault in _slide(slide))


def _slide(slide: Slide) -> Iterator[str]:
    if len(prose(slide.title, inline=True).plain) > TITLE and not slide.exercise:
        yield f"the title has more than {TITLE} characters"
    if not (slide.say or slide.drag or slide.ask):
        yield "give notes under '### say', '### drag' or '### ask'"
    if slide.code and not slide.drag:
        yield "say under '### drag' what to do with the widget"
    most_words = WORDS_OVER_WIDGET if slide.code else WORDS
    if (words := len(re.sub(r"\$+[^$]*\$+|[|#>-]", " ", slide.body).split())) > most_words:
        yield f"{words} words; write {most_words} at most"
    if slide.code:
        used, room = lines(slide.body, SMALL_LINE), LINES_OVER_WIDGET
    else:
        used, room = lines(f"{slide.answer}\n\n{slide.body}", LINE), LINES
    if used > room:
        yield f"the text takes {used} lines, and there is room for {room}"
    if slide.exercise:
        used = lines("\n\n".join([slide.question, *lettered(slide.exercise)]), SMALL_LINE)
        if used > QUESTION_LINES:
            yield (
                f"the question and its options take {used} lines, and there is room for "
                f"{QUESTION_LINES}; reword the question under '### shorter'"
            )


def lines(markdown: str, width: int) -> int:
    r"""About how many lines a text takes. A displayed formula takes two, and a matrix more.

    >>> lines("- one\n- two and more\n\n$$a = b$$", width=10)
    5
    """
    formulas = re.findall(r"\$\$(.*?)\$\$", markdown, flags=re.DOTALL)
    rest = re.sub(r"\$\$.*?\$\$", "", markdown, flags=re.DOTALL)
    rows = [row.strip("- ") for row in rest.split("\n") if row.strip("|-: ")]
    written = sum(math.ceil(len(prose(row, inline=True).plain) / width) for row in rows)
    return written + sum(max(2, 1 + _matrix_breaks(formula)) for formula in formulas)


def _matrix_breaks(formula: str) -> int:
    return max(part.count("\\\\") for part in formula.split("\\end"))
