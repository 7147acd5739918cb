"""Build each lesson's files from its source: ``python -m course.build [LESSON ...]``."""

import argparse
import sys
from pathlib import Path

from stargraphs.lectures.deck import to_json

from .authoring.deck import pages
from .authoring.guide import teachers_guide
from .authoring.notebook import solution_notebook, student_notebook
from .authoring.prose import SourceError
from .authoring.source import Source, read_source
from .authoring.standard import shortcomings, word_count
from .authoring.summary import summary_page

ROOT = Path(__file__).parent.parent
SOURCES = ROOT / "course" / "lessons"


def summary() -> dict[Path, str]:
    markdown = (SOURCES.parent / "authoring/summary.md").read_text(encoding="utf-8")
    return {ROOT / "course/summary.html": summary_page(markdown)}


def source_paths() -> list[Path]:
    return sorted(SOURCES.glob("[0-9][0-9]-*.md"))


def products(source: Source) -> dict[Path, str]:
    """The files that a lesson gives, and what each should hold."""
    files = {
        ROOT / "lessons" / f"{source.name}.ipynb": student_notebook(source),
        ROOT / "widgets/stargraphs/exercises/keys" / f"{source.name}.json": source.key.to_json(),
        ROOT / "course/guides" / f"{source.name}.md": teachers_guide(source),
        ROOT / "course/solutions" / f"{source.name}.ipynb": solution_notebook(source),
    }
    if source.slides:
        deck = ROOT / "widgets/stargraphs/lectures/decks" / f"{source.name}.json"
        files[deck] = to_json(pages(source))
    return files


def build(path: Path, write: bool) -> list[str]:
    """Bring one lesson's files up to date, or only compare them. Returns what is wrong."""
    try:
        source = read_source(path)
        faults = [f"{path.name}: {fault}" for fault in shortcomings(source)]
        files = products(source)
    except SourceError as error:
        return [str(error)]
    print(
        f"{source.name}: {word_count(source)} words, {len(source.tasks)} questions, "
        f"{len(source.slides)} slides for {source.lecture} minutes"
    )
    if faults and write:
        faults.insert(0, f"{path.name} is built and can be tried, but falls short of the standard:")
    return faults + update(files, write, path.stem)


def update(files: dict[Path, str], write: bool, lesson: str) -> list[str]:
    """Write the files that are out of date, or else name them."""
    faults = []
    for path, text in files.items():
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
        else:
            remedy = f"python -m course.build {lesson}".strip()
            faults.append(f"{path.relative_to(ROOT)} is out of date; run {remedy}")
    return faults


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m course.build", description=__doc__)
    parser.add_argument("lessons", nargs="*", help="numbers or names, such as 01 (default: all)")
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    options = parser.parse_args(arguments)
    paths = [] if options.lessons else source_paths()
    for wanted in options.lessons:
        found = [p for p in source_paths() if Path(wanted).stem.zfill(2) in (p.stem, p.stem[:2])]
        if not found:
            parser.error(f"there is no lesson {wanted} in {SOURCES}")
        paths += found
    faults = [fault for path in paths for fault in build(path, write=not options.check)]
    if not options.lessons:
        faults += update(summary(), not options.check, "")
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
