"""Make a personal problem set for each student, and grade what comes back.

  python run.py homework make 1 roster.csv my-class
  python run.py homework grade 1 submissions my-class

Grading runs the students' code on this computer, with your rights: see grade --help.
"""

import argparse
import sys
from pathlib import Path

from stargraphs.errors import InputError
from stargraphs.startup import skip_address_grammar
lazy from stargraphs.data.roster import read_roster
lazy from stargraphs.words import counted

lazy from .classroom import Classroom
lazy from .grading import Result, grade
lazy from .results import write_results
lazy from .submissions import find_submissions

_MAKE = """\
Make a notebook for each student on a roster, in CLASS/handouts. Nothing is overwritten, so run
it again when a student joins. The answers go into CLASS/private. Back that folder up, and give
it to no student.
"""
_GRADE = """\
Grade a folder of submissions into a spreadsheet and a page of feedback for each student.

THIS RUNS THE STUDENTS' CODE ON THIS COMPUTER, AS YOU. That code can read, change or delete any
file that you can, including the answers and the marks, and it can use the network. The limits
on time and memory stop accidents. They are no sandbox. If you would not run a program that a
student sent you, grade in a virtual machine or a spare account that holds nothing else.
"""


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    plain = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(
        prog="python run.py homework", description=__doc__, formatter_class=plain
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, summary, text, source, about in [
        ("make", "make the notebooks", _MAKE, "ROSTER", "a CSV or Excel file of the students"),
        ("grade", "run and mark them", _GRADE, "SUBMISSIONS", "a folder, with any subfolders"),
    ]:
        command = commands.add_parser(name, help=summary, description=text, formatter_class=plain)
        command.add_argument(
            "set", type=int, choices=(1, 2, 3), help="1 for lessons 01-04, 2 for 05-07, 3 for 08-11"
        )
        command.add_argument("source", type=Path, metavar=source, help=about)
        command.add_argument("folder", type=Path, metavar="CLASS", help="your folder for the class")
    command.add_argument(
        "--timeout", type=_positive, default=30, metavar="S", help="seconds for a cell (30)"
    )
    command.add_argument(
        "--jobs", type=_positive, metavar="N", help="notebooks at once (one a core, up to 4)"
    )
    return parser


def _make(options: argparse.Namespace) -> int:
    students = read_roster(options.source)
    handouts = Classroom(options.folder).hand_out(options.set, students)
    new = sum(handout.is_new for handout in handouts)
    print(f"Made {counted(new, 'notebook')} in {handouts[0].path.parent}.")
    if new < len(handouts):
        print(f"Left {len(handouts) - new} that already existed untouched.")
    print(f"The answers are in {options.folder / 'private'}. Keep it safe: grading needs it.")
    return 0


def _grade(options: argparse.Namespace) -> int:
    def show(result: Result) -> None:
        score = f"{result.total:>2} of {len(result.marks)}"
        look = ", see the spreadsheet" if result.flags else ""
        print(f"  {result.key.student.id:<24} {score}  {result.status}{look}", flush=True)

    skip_address_grammar()
    classroom, source = Classroom(options.folder), options.source.expanduser()
    keys = classroom.keys(options.set)
    private = (classroom.folder / "private").resolve()
    if private.is_relative_to(source.resolve()):
        raise InputError(f"{source} holds the solutions too. Name a folder of submissions alone.")
    submissions = find_submissions(source, keys)
    classroom.area("results")
    print("Running the students' code on this computer, with your rights.", flush=True)
    results = grade(keys, submissions, options.timeout, options.jobs, show)
    path = write_results(classroom.new_results(options.set), results, submissions)
    if strays := sum(not submission.key for submission in submissions):
        print(f"Files that match no student: {strays}. See the sheet Unmatched files.")
    print(f"The marks are in {path}, and the students' pages in {path.parent / 'feedback'}.")
    return int(any(result.status == "GRADER FAILED" for result in results))


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return _make(options) if options.command == "make" else _grade(options)
    except (InputError, OSError) as error:
        print(f"homework {options.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
