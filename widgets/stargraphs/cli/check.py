"""Check whether the items in a file form a scale.

FILE holds responses (CSV, TSV, xlsx, SPSS), patterns with counts, or a correlation or covariance
matrix. The command prints what it understood, the verdict with its reasons, and the tables.

  stargraphs check survey.csv
  stargraphs check survey.xlsx --items "Q3_*" --missing 99 --report scale.html
  stargraphs check correlations.txt --n 305 --json

The exit status is 0 whatever the verdict, and 1 if the input cannot be used.
"""

import argparse
import re
import shutil
import sys
from pathlib import Path
from typing import Any

from stargraphs.cli.console import legible, say
from stargraphs.errors import InputError
from stargraphs.shell import command_line
lazy from stargraphs.data.messages import DataError
lazy from stargraphs.data.reading import read
lazy from stargraphs.data.reading.options import SEPARATORS
lazy from stargraphs.fitting.bootstrap import MOST_REPLICATES
lazy from stargraphs.fitting.scale_check import FEWEST_REPLICATES, check_scale
lazy from stargraphs.report import files, text
lazy from stargraphs.report.document import Report
lazy from stargraphs.report.findings import Findings

PASSED_ON = ("items", "n", "counts", "sheet", "diagonal", "triangle", "decimal", "encoding")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE [--items NAME ...] [--n N] [--missing CODE ...] [options]"
    parser.add_argument("file", metavar="FILE", help="the data")
    several: dict[str, Any] = {"nargs": "+", "action": "extend"}

    add = parser.add_argument_group("what the file holds").add_argument
    add("--items", **several, metavar="NAME", help='the items; "Q3_*" is a pattern')
    add("--n", type=int, help="the number of respondents behind a matrix")
    add(
        "--missing",
        nargs="*",
        action="extend",
        metavar="CODE",
        help="the codes that mean no answer; with no code, every number is an answer",
    )
    add("--levels", **several, metavar="ANSWER", help="the answers, from low to high")
    add(
        "--levels-of",
        nargs="+",
        action="append",
        default=[],
        metavar=("ITEM", "ANSWER"),
        help="the same for one item; may be repeated",
    )
    add("--counts", metavar="NAME", help="the column that says how many gave each pattern")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--diagonal", choices=("variances", "ignore", "absent"), help="a matrix's diagonal")
    add("--triangle", choices=("lower", "upper"), help="which to use, where the two differ")

    add = parser.add_argument_group("how a text file is written").add_argument
    add("--separator", metavar="NAME", help="comma, semicolon, tab, bar, space or colon")
    add("--decimal", choices=(".", ","), metavar="MARK", help='"." or ","')
    add("--encoding", metavar="NAME", help="such as cp1251")

    add = parser.add_argument_group("the test").add_argument
    add("--bootstrap", type=int, default=0, metavar="N", help="take p from N samples, say 1000")
    add("--seed", type=int, default=0, metavar="N", help="of the bootstrap (default: 0)")

    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON in place of text")
    add("--report", metavar="OUT.html", help="also write a page with figures, tables and methods")
    add("--title", metavar="TEXT", help="of that page (default: the name of the file)")


def run(arguments: argparse.Namespace) -> int:
    try:
        _check(arguments)
    except InputError as error:
        message = error.phrase(as_option) if isinstance(error, DataError) else str(error)
        raise InputError(legible(message.replace(" ....", " ..."), sys.stderr)) from None
    return 0


def _check(arguments: argparse.Namespace) -> None:
    if arguments.bootstrap and not FEWEST_REPLICATES <= arguments.bootstrap <= MOST_REPLICATES:
        raise InputError(f"--bootstrap takes {FEWEST_REPLICATES} to {MOST_REPLICATES} samples.")
    if arguments.report is not None:
        files.destination(arguments.report)  # Refuses before the work rather than after it.
    data = read(Path(arguments.file), **_settings(arguments))
    check = check_scale(data, bootstrap=arguments.bootstrap, seed=arguments.seed)
    report = Report(check, title=arguments.title)
    saved = None if arguments.report is None else report.save(arguments.report)
    if arguments.json:
        say(report.to_json(), sys.stdout)
    else:
        width = min(max(shutil.get_terminal_size().columns - 1, 40), text.WIDTH)
        say(text.as_text(Findings(check, "command"), width) + "\n" * bool(saved), sys.stdout)
    if saved:
        say(f"The report is in {saved}", sys.stderr if arguments.json else sys.stdout)


def _settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The arguments of ``read``."""
    settings = {name: getattr(arguments, name) for name in PASSED_ON}
    if arguments.missing is not None:
        settings["missing"] = [code for word in arguments.missing for code in _codes(word)]
    levels = {"*": arguments.levels} if arguments.levels else {}
    levels |= {item: answers for item, *answers in arguments.levels_of}
    for item, answers in levels.items():
        levels[item] = answers[0].split(",") if len(answers) == 1 else answers
        if len(levels[item]) < 2:
            flag = "--levels" if item == "*" else f"--levels-of {command_line(item)}"
            raise InputError(f"{flag} needs two or more answers, as in {flag} low medium high.")
    if (name := arguments.separator) is not None:
        settings["separator"] = SEPARATORS.get(name.lower(), name.replace("\\t", "\t"))
        if settings["separator"] not in SEPARATORS.values():
            raise InputError(f"--separator takes one of {', '.join(SEPARATORS)}, not {name!r}.")
    return {**settings, "levels": levels or None}


def _codes(word: str) -> list[str]:
    """Numbers may be listed with commas. A label may hold one.

    >>> _codes("98,99"), _codes("No, never")
    (['98', '99'], ['No, never'])
    """
    return re.findall(r"[^, ]+", word) if re.fullmatch(r"[-\d., ]*\d,?", word) else [word]


def as_option(argument: str, value: object) -> str:
    """An argument of ``read`` as this system's shell takes it."""
    values = value if isinstance(value, list) else [value]
    if values == []:
        return f"--{argument} with no code after it"
    return command_line(f"--{argument}", *("..." if each is ... else each for each in values))
