"""Copy the lessons into a folder, keeping your edits.

Run it again after an upgrade: new lessons are added, and those that you have not touched are
corrected. A lesson that you have edited or run is never overwritten.
"""

import argparse
import os
import shutil
import sys
from pathlib import Path

from stargraphs import handout
from stargraphs.handout import Outcome
from stargraphs.shell import command_line


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", help="where your copy is kept")
    parser.add_argument(
        "--fresh",
        metavar="LESSON",
        help="put a fresh copy of one lesson, such as 01, beside your own",
    )


def run(arguments: argparse.Namespace) -> int:
    folder, course = folder_named(arguments.folder), handout.course_folder()
    if arguments.fresh is None:
        update(folder, course)
        return 0
    lesson = handout.find_lesson(arguments.fresh, course)
    if handout.hand_out(folder, course)[lesson] is Outcome.COPIED:
        print(f"A fresh copy is in {folder / lesson}")
    else:
        print(f"A fresh copy is in {handout.fresh_copy(lesson, folder, course)}")
    return 0


def folder_named(name: str) -> Path:
    """The folder that a user typed. Windows shells leave ``~`` to the program."""
    return Path(os.path.expanduser(name)).absolute()  # noqa: PTH111 (Path's raises on "~x")


def update(folder: Path, course: Path) -> None:
    """Hand the lessons out, and say what happened."""
    outcomes = handout.hand_out(folder, course)
    program = ["stargraphs"] if shutil.which("stargraphs") else [sys.executable, "-m", "stargraphs"]
    for name, outcome in outcomes.items():
        if outcome is Outcome.COPIED:
            print(f"Copied     {name}")
        elif outcome is Outcome.CORRECTED:
            print(f"Corrected  {name}")
        elif outcome is Outcome.EDITED:
            print(f"Kept your  {name}")
        elif outcome is Outcome.EDITED_AND_OUTDATED:
            print(f"Kept your  {name}, but the course has a newer version.")
            if name in handout.lessons(course):
                fresh = command_line(*program, "copy", folder, "--fresh", name.partition("-")[0])
                print(f"           To get it beside yours: {fresh}")
            else:
                print("           To get it, rename yours and run this command again.")
    print(f"Your lessons are in {folder}", flush=True)
