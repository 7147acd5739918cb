"""Receive lessons or a problem set. This runs under the student's own account.

``python -m stargraphs.hub.student`` brings the lessons up to date. Given the name of a folder, it
puts there the files of the zip archive on its standard input.
"""

import io
import sys
import tempfile
import zipfile
from pathlib import Path

from stargraphs import handout
from stargraphs.errors import InputError

WORK = "stargraphs"
"""The folder in each home that JupyterLab shows."""


def receive(folder: Path, source: Path) -> None:
    """Hand out `source`. The correction of a file that was edited is put beside it, once."""
    for name, outcome in handout.hand_out(folder, source).items():
        if outcome is handout.Outcome.EDITED_AND_OUTDATED:
            handout.fresh_copy(name, folder, source)


def receive_lessons() -> None:
    receive(Path.home() / WORK, handout.course_folder())


def receive_archive(name: str, archive: bytes) -> None:
    with tempfile.TemporaryDirectory() as unpacked, zipfile.ZipFile(io.BytesIO(archive)) as files:
        files.extractall(unpacked)
        receive(Path.home() / WORK / name, Path(unpacked))


if __name__ == "__main__":
    try:
        receive_archive(sys.argv[1], sys.stdin.buffer.read()) if sys.argv[1:] else receive_lessons()
    except (InputError, OSError) as error:
        sys.exit(str(error))
