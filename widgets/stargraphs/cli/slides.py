"""Open a lesson as slides, with live widgets and speaker notes.

In the browser, the arrow keys turn the slides, S opens the notes in a second window and F fills
the screen. No network is needed and no answers are kept. Other options go to Jupyter's server:

  stargraphs slides 01 --no-browser --port 8890
"""

import argparse
import os
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

lazy from jupyter_server.serverapp import ServerApp
lazy from traitlets.config import Config

from stargraphs import handout
from stargraphs.cli import lab
from stargraphs.errors import InputError
from stargraphs.startup import KERNELS, skip_address_grammar
lazy from stargraphs.lectures.deck import DECKS
lazy from stargraphs.lectures.notebook import write_notebooks

SETTINGS = [
    *(f"--{name}={value}" for name, value in KERNELS.items()),
    "--ServerApp.jpserver_extensions=stargraphs.cli.nodelay=True",
    "--ServerApp.jpserver_extensions=voila.server_extension=True",
    "--VoilaConfiguration.template=stargraphs",
    "--VoilaConfiguration.show_tracebacks=True",
    # Whatever else is installed for JupyterLab could slow the slides down, or call other hosts.
    "--VoilaConfiguration.extension_allowlist=anywidget",
    "--VoilaConfiguration.extension_allowlist=@jupyter-widgets/jupyterlab-manager",
    "--VoilaConfiguration.extension_allowlist=@voila-dashboards/widgets-manager8",
]


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [-h] LESSON [JUPYTER OPTIONS]"
    parser.add_argument("lesson", metavar="LESSON", help="a lesson's number, such as 01")
    parser.set_defaults(unparsed=[])


def run(arguments: argparse.Namespace) -> int:
    lesson = handout.find_lesson(arguments.lesson, handout.course_folder())
    decks = sorted(DECKS.glob("*.json"))
    if Path(lesson).stem not in [deck.stem for deck in decks]:
        raise InputError(f"{Path(lesson).stem} has no slides.")
    if not find_spec("voila"):
        raise InputError('The slides need Voilà. Install it with "python -m pip install voila".')
    lab.prefer_this_environment()
    templates = [str(DECKS.with_name("jupyter")), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, templates))
    skip_address_grammar()

    # The kernels work in this folder, so whatever a widget might write goes when the lecture ends.
    with tempfile.TemporaryDirectory(prefix="stargraphs-", ignore_cleanup_errors=True) as folder:
        write_notebooks(decks, Path(folder))
        start = {"root_dir": folder, "default_url": f"/voila/render/{lesson}", "open_browser": True}
        config = Config(ServerApp=start, VoilaConfiguration={"prelaunch_hook": _set_xsrf_cookie})
        server = ServerApp.instance(config=config)
        server.initialize([*SETTINGS, *arguments.unparsed], find_extensions=False)
        server.start()
    return 0


def _set_xsrf_cookie(request: Any, **_: object) -> None:
    """A page that closes asks for its kernel to be ended, which is refused without this cookie."""
    request.xsrf_token  # noqa: B018 (reading it sets the cookie)
