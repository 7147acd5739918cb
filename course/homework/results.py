"""The spreadsheet for the teacher, and a page of feedback for each student."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from pathlib import Path
from typing import Any

lazy from openpyxl import Workbook
lazy from openpyxl.styles import Font

from .grading import Result
from .marking import Mark
from .submissions import Submission

_UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_STYLE = """
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
section { border-left: 4px solid #0072b2; padding: 0 1rem; margin: 1rem 0 }
section.wrong { border-color: #d55e00 }
h2 { font-size: 1.2rem; margin-top: 2rem }
h3 { font-size: 1rem; margin: 0 }
p { margin: 0.3rem 0; overflow-wrap: anywhere; white-space: pre-line }
"""


def write_results(
    folder: Path, results: Sequence[Result], submissions: Sequence[Submission] = ()
) -> Path:
    """Fill an empty folder with ``marks.xlsx`` and ``feedback/``. Returns the spreadsheet."""
    (folder / "feedback").mkdir()
    for result in results:
        page = folder / "feedback" / f"{result.key.stem}-feedback.html"
        page.write_text(_writable(feedback_page(result)), encoding="utf-8")
    names = list(dict.fromkeys(mark.name for result in results for mark in result.marks))
    book = Workbook()
    book.remove(book.worksheets[0])
    head = {"ID": 16, "Name": 24, "Total": 7, "Out of": 7, "Status": 14, "Look at": 44}
    head |= dict.fromkeys(names, 4) | {"File": 40, "Feedback": 80}
    _add_sheet(book, "Marks", head, (_row(result, names) for result in results))
    head = {"ID": 16, "Part": 6, "Asks for": 36, "Mark": 6, "Answer": 22, "Right answer": 22}
    _add_sheet(book, "Answers", head | {"Feedback": 80}, _answers(results))
    head = {"Part": 6, "Asks for": 40, "Right": 7, "Marked": 8, "Most common reply": 80}
    _add_sheet(book, "Parts", head, _parts(results, names))
    if strays := [[s.file, s.fault] for s in submissions if not s.key]:
        _add_sheet(book, "Unmatched files", {"File": 60, "Why": 60}, strays)
    book.save(folder / "marks.xlsx")
    return folder / "marks.xlsx"


def _row(result: Result, names: list[str]) -> list[object]:
    student, right = result.key.student, {mark.name: int(mark.is_right) for mark in result.marks}
    replies = [f"{mark.name}: {mark.reply}" for mark in result.marks if not mark.is_right]
    return [
        *(student.id, student.name, result.total, len(result.marks), result.status),
        " ".join((*result.flags, *(result.notes if result.file else ()))),
        *map(right.get, names),
        result.file,
        " ".join([*result.notes, *(replies if result.status == "marked" else ())]) or "All right.",
    ]


def _answers(results: Iterable[Result]) -> Iterator[list[object]]:
    for result in results:
        for mark in result.marks if result.status == "marked" else ():
            about = [result.key.student.id, mark.name, mark.part.label]
            yield [*about, int(mark.is_right), mark.answer, mark.part.model, mark.reply]


def _parts(results: Sequence[Result], names: list[str]) -> Iterator[list[object]]:
    """Where the class went wrong."""
    marked = [mark for result in results if result.status == "marked" for mark in result.marks]
    for name in names:
        if marks := [mark for mark in marked if mark.name == name]:
            replies = Counter(mark.reply for mark in marks if not mark.is_right)
            common = "".join(f"{reply} ({count})" for reply, count in replies.most_common(1))
            yield [name, marks[0].part.label, len(marks) - replies.total(), len(marks), common]


def _add_sheet(
    book: Any, title: str, head: dict[str, int], rows: Iterable[Sequence[object]]
) -> None:
    """``head`` gives each column's heading and width."""
    sheet = book.create_sheet(title)
    for row, values in enumerate([list(head), *rows], 1):
        for column, value in enumerate(values, 1):
            is_text = isinstance(value, str)
            cell = sheet.cell(row, column, (_writable(str(value)) or None) if is_text else value)
            if is_text and value:
                # openpyxl would take =1+1 for a formula, and Excel would after an edit.
                cell.data_type, cell.quotePrefix = "s", str(value).startswith(tuple("=+-@"))
    for cell, width in zip(sheet[1], head.values(), strict=True):
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = width
    sheet.freeze_panes = "C2"


def _writable(text: str) -> str:
    return _UNWRITABLE.sub("\ufffd", text)


def feedback_page(result: Result) -> str:
    """A page that stands alone. It holds solutions only if the student's notebook was marked."""
    key = result.key
    title = f"Homework {key.number} · {key.title}"
    body = [
        f"<h1>{escape(title)}</h1>",
        f"<p>{escape(key.student.name)}: <b>{result.total} of {len(result.marks)}</b> marks"
        f"{'' if result.status == 'marked' else f' ({result.status.lower()})'}.</p>",
        *(f"<p>{escape(note)}</p>" for note in result.notes),
    ]
    for number, problem in enumerate(key.problems if result.status == "marked" else (), 1):
        body.append(f"<h2>Problem {number} · {escape(problem.title)}</h2>")
        body += (_section(mark) for mark in result.marks if mark.name[:-1] == str(number))
    return "\n".join(
        [
            '<!doctype html><html lang="en-GB"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(title)}</title><style>{_STYLE}</style><main>",
            *body,
            "</main></html>\n",
        ]
    )


def _section(mark: Mark) -> str:
    part, verdict = mark.part, "right" if mark.is_right else "wrong"
    lines = [f"<h3>({mark.name[-1]}) {escape(part.label)}: {int(mark.is_right)} of 1</h3>"]
    said = mark.answer and part.form != "function"
    gave = f"You gave <code>{escape(mark.answer)}</code>. " if said else ""
    lines.append(f"<p>{gave}{escape(mark.reply)}</p>")
    if not mark.is_right:
        lines.append(
            f"<p><b>Solution:</b> <code>{escape(part.model)}</code>. {escape(part.solution)}</p>"
        )
    return f'<section class="{verdict}">{"".join(lines)}</section>'
