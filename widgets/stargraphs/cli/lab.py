"""Open the course in JupyterLab.

Your own copy of the lessons is kept in FOLDER (by default, stargraphs-lessons in your home
folder), and brought up to date as by "stargraphs copy". Other options go to JupyterLab.

  stargraphs lab 03
  stargraphs lab my-lessons --no-browser --port 8890
"""

import argparse
import os
import re
import sysconfig
from pathlib import Path
from urllib.parse import quote
lazy import webbrowser

lazy from jupyter_server.serverapp import aliases, flags
lazy from jupyterlab.labapp import LabApp
lazy from traitlets.config.loader import KVArgParseConfigLoader

from stargraphs import handout
from stargraphs.cli import copy, environments
from stargraphs.errors import InputError
from stargraphs.startup import lab_options, skip_address_grammar

DEFAULT_FOLDER = "~/stargraphs-lessons"


def configure(parser: argparse.ArgumentParser) -> None:
    # Only Jupyter knows which of its options take a value, so it picks FOLDER out, in `run`.
    parser.usage = "%(prog)s [-h] [FOLDER | LESSON] [JUPYTER OPTIONS]"
    parser.set_defaults(unparsed=[])


def run(arguments: argparse.Namespace) -> int:
    prefer_this_environment()
    skip_address_grammar()
    try:
        app = LabApp
    except ImportError as error:
        raise InputError(f'JupyterLab does not load ({error}). Run "stargraphs doctor".') from None

    place, options, chosen = read_options(arguments.unparsed)
    course = handout.course_folder()
    folder, lesson = folder_and_lesson(place, course)
    if folder.resolve() == course:
        print("These are the course's originals: an upgrade replaces them, with any edits.")
    else:
        copy.update(folder, course)
    page = f"lab/tree/{quote(lesson)}"
    # Two servers on one folder would each save over the other's notebooks.
    if set(options) <= {"--no-browser", "--allow-root"} and (server := running_lab(folder)):
        return_to(server, page, opens_browser="--no-browser" not in options)
        return 0
    settings = {"ServerApp.root_dir": folder, "LabApp.default_url": f"/{page}"}
    app.launch_instance([*lab_options(settings, chosen), *options])  # type: ignore[no-untyped-call]
    return 0


def folder_and_lesson(place: str, course: Path) -> tuple[Path, str]:
    """What a user means by a folder, by a lesson's number, or by a notebook among their lessons."""
    path = copy.folder_named(place)
    if path.is_file() and path.with_name(handout.RECORD).exists():
        return path.parent, path.name
    if re.fullmatch(r"\d\d?", place) and not path.exists():
        return copy.folder_named(DEFAULT_FOLDER), handout.find_lesson(place, course)
    return path, handout.lessons(course)[0]


def running_lab(folder: Path) -> environments.RunningServer | None:
    """The server that this command has started on `folder`, if it still runs."""
    for server in environments.running_servers():
        is_ours = re.search(r"stargraphs(\.exe)? lab\b", " ".join(server.command))
        if is_ours and server.folder.resolve() == folder.resolve():
            return server
    return None


def return_to(server: environments.RunningServer, page: str, *, opens_browser: bool) -> None:
    print(f"JupyterLab is running already, at {server.url}{page}?token={server.token}")
    if opens_browser:
        # Jupyter's own page, which keeps the token out of the list of processes.
        webbrowser.open(server.file.with_name(f"{server.file.stem}-open.html").as_uri())


def read_options(words: list[str]) -> tuple[str, list[str], set[str]]:
    """The place to open, the options for Jupyter, and the settings that they choose."""
    loader = KVArgParseConfigLoader(
        words, aliases={**aliases, **LabApp.aliases}, flags={**flags, **LabApp.flags}
    )
    config = loader.load_config()
    chosen = {f"{app}.{name}" for app in config if app[0].isupper() for name in config[app]}
    folders = list(loader.extra_args)
    options = [word for word in words if word not in folders]
    if "ServerApp.root_dir" in chosen:
        folders.append(str(config.ServerApp.root_dir))
    if len(folders) > 1:
        raise InputError(
            f"Name one folder, not {len(folders)}: {', '.join(folders)}. "
            "A name with spaces needs quotes."
        )
    return folders[0] if folders else DEFAULT_FOLDER, options, chosen


def prefer_this_environment() -> None:
    """Serve this environment's front ends, and let notebooks and terminals run its commands."""
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
