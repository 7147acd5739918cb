"""The ``stargraphs`` command.

Each subcommand is the module of its name. The module's docstring is its help, ``configure``
adds its arguments and ``run`` returns its exit status. All are imported for ``--help``, so their
heavy imports are lazy.
"""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
lazy from importlib.metadata import version

from stargraphs.errors import InputError

COMMANDS = ("lab", "copy", "slides", "check", "doctor", "hub")


class _ShowVersion(argparse.Action):
    """Like argparse's own, but it looks the version up only when asked."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        print("stargraphs", version("stargraphs"))
        parser.exit()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="stargraphs",
        description="A course on star graphs, tetrad correlations and traceable regressions.",
    )
    parser.add_argument("--version", action=_ShowVersion, nargs=0, help="show the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in COMMANDS:
        module = import_module(f"{__name__}.{name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(
            name,
            help=summary,
            description=module.__doc__,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        command.set_defaults(run=module.run, command=name)
        module.configure(command)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status.

    A command that sets the default ``unparsed`` gets in it the words that it does not declare.
    """
    parser = _parser()
    arguments, unparsed = parser.parse_known_args(argv)
    if unparsed and "unparsed" not in arguments:
        hint = "" if unparsed[0].startswith("-") else ". A name with spaces needs quotes."
        parser.error(f"unrecognised arguments: {' '.join(unparsed)}{hint}")
    if "run" not in arguments:
        parser.print_help()
        return 0
    arguments.unparsed = unparsed
    try:
        return int(arguments.run(arguments))
    except InputError as error:
        print(f"stargraphs {arguments.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
