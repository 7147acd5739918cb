import json
import subprocess
import sys
from pathlib import Path

import pytest

from stargraphs import handout
from stargraphs.cli import main
from stargraphs.cli.lab import folder_and_lesson, read_options
from stargraphs.errors import InputError

COURSE, HOME = handout.course_folder(), Path.home() / "stargraphs-lessons"


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "stargraphs", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "doctor" in done.stdout
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "argparse" in loaded
    assert not loaded & {"numpy", "traitlets", "tornado", "IPython"}


def test_a_mistyped_option_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["copy", str(tmp_path), "--frehs", "01"])
    assert "--frehs" in capsys.readouterr().err


@pytest.mark.parametrize(
    "line",
    [
        "work --port 8890",
        "--port 8890 work",
        "--no-browser work --port=8890",
        "--ServerApp.port 8890 --notebook-dir work",
    ],
)
def test_the_folder_is_told_from_jupyters_options(line):
    folder, options, chosen = read_options(line.split())
    assert folder == "work"
    assert "8890" in " ".join(options)
    assert "ServerApp.port" in chosen


def test_by_default_students_work_in_their_home_folder():
    place = read_options(["--port", "8890"])[0]
    assert folder_and_lesson(place, COURSE) == (HOME, "00-start-here.ipynb")


def test_a_lesson_is_opened_by_its_number_or_its_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert folder_and_lesson("3", COURSE) == (HOME, "03-tetrads.ipynb")
    handout.hand_out(tmp_path / "3", COURSE)
    assert folder_and_lesson("3", COURSE) == (tmp_path / "3", "00-start-here.ipynb")
    assert folder_and_lesson("3/03-tetrads.ipynb", COURSE) == (tmp_path / "3", "03-tetrads.ipynb")
    with pytest.raises(InputError, match="does not name one lesson"):
        folder_and_lesson("31", COURSE)


def test_two_folders_are_refused():
    with pytest.raises(InputError, match="needs quotes"):
        read_options(["my", "lessons"])


def test_copy_explains_a_name_with_spaces(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["copy", "my", "lessons"])
    assert "needs quotes" in capsys.readouterr().err


def test_a_mistyped_action_of_the_hub_is_not_taken_for_a_roster(capsys):
    assert main(["hub", "handout", "1"]) == 1
    assert "hand-out" in capsys.readouterr().err


def test_node_does_not_take_the_scripts_in_venv_for_es_modules():
    # JupyterLab runs its yarn.js from .venv, where the checkout's package.json would govern it.
    assert "type" not in json.loads((Path(__file__).parents[2] / "package.json").read_bytes())
