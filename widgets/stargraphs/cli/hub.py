"""Run the course for a class, on JupyterHub.

  stargraphs hub roster.csv

enrols the roster and starts the hub. Each student gets a password, a system account and their own
copy of the lessons. The other actions work whether or not the hub is running. All need root.
"""

import argparse
import re
from pathlib import Path

from stargraphs.errors import InputError
from stargraphs.hub import DEFAULT_FOLDER
lazy from stargraphs.cli import hub_actions
lazy from stargraphs.hub import prerequisites

ACTIONS = {
    "start": "enrol a roster, if one is given, and run the hub (the default action)",
    "add": "add a student, or the new students of a roster",
    "reset": "give a student a new password, and sign them out",
    "remove": "remove students and their accounts, keeping their files",
    "list": "list the class",
    "update": "bring everyone's lessons up to date now, keeping their edits",
    "hand-out": "give each student a problem set",
    "collect": "copy each student's work on a problem set",
    "progress": "show which exercises the class has solved, and where it is stuck",
}


def configure(parser: argparse.ArgumentParser) -> None:
    # The action may be left out, which argparse cannot express, so `run` reads the words.
    parser.usage = "%(prog)s [-h] [ACTION] ..."
    lines = (f"  {name:10}{summary}" for name, summary in ACTIONS.items())
    parser.epilog = "\n".join(["actions (each has its own --help):", *lines])
    parser.set_defaults(unparsed=[])
    parser.add_argument("words", nargs=argparse.REMAINDER, help=argparse.SUPPRESS)


def run(arguments: argparse.Namespace) -> int:
    options = read_options([*arguments.unparsed, *arguments.words])
    prerequisites.refuse(prerequisites.rights())
    return hub_actions.perform(options)


def read_options(words: list[str]) -> argparse.Namespace:
    """The action and its options.

    >>> read_options(["roster.csv", "--port", "8123"]).action
    'start'
    >>> read_options(["--folder", "/srv/class", "reset", "ada"]).login
    'ada'
    """
    common = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    common.add_argument(
        "--folder", default=DEFAULT_FOLDER, help="where the class is kept (%(default)s)"
    )
    shared, rest = common.parse_known_args(words)
    first = rest[0] if rest else ""
    if first not in ACTIONS and re.fullmatch("[a-z][a-z_-]*", first) and not Path(first).exists():
        raise InputError(f"{first} is no roster file, nor one of the actions {', '.join(ACTIONS)}.")
    action = rest.pop(0) if first in ACTIONS else "start"
    parser = argparse.ArgumentParser(
        f"stargraphs hub {action}", description=ACTIONS[action], parents=[common]
    )
    parser.set_defaults(action=action)
    _declare(action, parser)
    return parser.parse_args(rest, shared)


def _declare(action: str, parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    match action:
        case "start":
            add("roster", nargs="?", help="a CSV or xlsx file; not needed after the first time")
            add("--port", type=int, default=8000, help="(%(default)s)")
            add("--ip", help="where to listen (127.0.0.1; with TLS, everywhere)")
            add("--tls-cert", metavar="FILE", help="serve HTTPS, with this certificate")
            add("--tls-key", metavar="FILE", help="the certificate's key")
            add("--behind-proxy", action="store_true", help="another server provides HTTPS")
            add("--base-url", default="/", metavar="PATH", help="such as /stargraphs/")
            add("--idle-minutes", type=_positive, default=60, help="before a server stops (60)")
            add("--memory", type=_positive, default=2, metavar="GIB", help="for one kernel (2)")
        case "add":
            add("who", metavar="LOGIN|ROSTER", help="a login, or a file")
            add("--name", default="", help="the student's full name")
        case "reset":
            add("login")
        case "remove":
            who = parser.add_mutually_exclusive_group(required=True)
            who.add_argument("login", nargs="?")
            who.add_argument("--everyone", action="store_true")
        case "hand-out":
            add("what", metavar="SET|PATH", help="1, 2 or 3, or a file or folder of your own")
            add("--course", metavar="FOLDER", help="the project's folder, if it is not found")
        case "collect":
            add("what", metavar="SET|NAME", help="what was handed out")
        case "progress":
            add("lesson", nargs="?", help="only this lesson, such as 01")
    if action in ("start", "add"):
        add("--prefix", type=_prefix, default="sg-", help="of new system accounts (%(default)s)")


def _positive(text: str) -> float:
    if not re.fullmatch(r"\d{0,5}\.?\d{1,5}", text) or not float(text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a positive number")
    return float(text)


def _prefix(text: str) -> str:
    if not re.fullmatch("[a-z][a-z0-9_-]{1,19}", text):
        raise argparse.ArgumentTypeError("give 2 to 20 small letters, digits or -, a letter first")
    return text
