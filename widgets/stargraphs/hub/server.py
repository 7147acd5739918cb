"""A student's server on any JupyterHub: their lessons brought up to date, then JupyterLab.

::

    c.Spawner.cmd = ["python", "-m", "stargraphs.hub.server"]

Options go to ``jupyterhub-singleuser``, and win over those that are set here.
"""

import sys
from pathlib import Path
from urllib.parse import quote

lazy from jupyterhub import singleuser

from stargraphs import handout
from stargraphs.errors import InputError
from stargraphs.hub.student import WORK, receive_lessons
from stargraphs.startup import lab_options, skip_address_grammar


def options(given: list[str]) -> list[str]:
    """The settings of ``stargraphs lab``, followed by the `given` ones."""
    folder = Path.home() / WORK
    first = quote(handout.lessons(handout.course_folder())[0])
    # A student who has spoilt the folder still gets a server, in which to mend it.
    start = {"ServerApp.root_dir": folder, "ServerApp.default_url": f"/lab/tree/{first}"}
    chosen = {word.removeprefix("--").partition("=")[0] for word in given}
    return [*lab_options(start if folder.is_dir() else {}, chosen), *given]


def main() -> None:
    try:
        receive_lessons()
    except InputError as error:
        print(f"The lessons are not up to date. {error}", file=sys.stderr)
    skip_address_grammar()
    sys.argv[1:] = options(sys.argv[1:])
    singleuser.main()


if __name__ == "__main__":
    main()
