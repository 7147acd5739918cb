"""Running the programs that the site is made with."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path


class SiteError(Exception):
    """Why the site cannot be built."""


def run(*command: object, folder: Path | None = None) -> str:
    """What a command prints. If it fails, that becomes the message."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words,
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise SiteError(f"{' '.join(words)[:200]} failed:\n{done.stdout[-4000:]}")
    return done.stdout


def run_module(*command: object, folder: Path | None = None) -> str:
    return run(sys.executable, "-m", *command, folder=folder)


def npm_package(name: str, version: str, cache: Path) -> Path:
    """The folder of an npm package, which is fetched once. None of its code runs here."""
    folder = cache / f"{name.rpartition('/')[2]}-{version}"
    if folder.exists():
        return folder
    npm = shutil.which("npm")
    if not npm:
        raise SiteError(f"The site takes {name} from npm. Install Node.js, with npm on PATH.")
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        run(npm, "pack", f"{name}@{version}", folder=Path(scratch))
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            archive.extractall(scratch)
        Path(scratch, "package").rename(folder)
    return folder
