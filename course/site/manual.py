"""The manual and the course's pages: the repository's own Markdown, with its links adjusted."""

import re
import shutil
from collections.abc import Collection
from pathlib import Path

from ..build import ROOT

_CODE = r"(?ms)^ *```.*?^ *```+|`[^`\n]+`"
_LINK_OR_CODE = re.compile(_CODE + r"|(!?)\[([^\]]*)\]\(([^)\s]+)\)")
_CODE_OR_REFERENCE = re.compile(_CODE + r"|\[([^\]]+)\](?:\[([^\]]*)\])?(?![(]|: +\S+$)")
_DEFINITION = re.compile(r"(?m)^\[([^\]]+)\]: +(\S+)$")
_ATTACHMENTS = {".png", ".svg", ".jpg", ".pdf", ".html"}


def page_paths(folder: str, root: Path = ROOT) -> list[Path]:
    """The pages that lie directly in a folder, in the order in which the READMEs link to them.

    Sources and homework lie deeper, and stay out.
    """
    order = ["README"]
    for readme in (*root.glob("README.md"), *root.glob("course/README.md")):
        manual = readme.read_text("utf-8").rpartition("## The manual")[2]
        order += re.findall(r"([\w-]+)\.md\)", manual)
    pages = sorted((root / folder).glob("*.md"))
    return sorted(pages, key=lambda page: [*order, page.stem].index(page.stem))


def copy_page(page: Path, sources: Path, lessons: Collection[str], root: Path = ROOT) -> None:
    """A link to a lesson leads to its page. One to a file that is not published becomes text."""
    published = {*page_paths("docs", root), *page_paths("course", root)}

    def adjusted(match: re.Match[str]) -> str:
        mark, words, address = match.groups()
        if address is None or re.match(r"#|\w+:", address):
            return match[0]
        target = (page.parent / address.partition("#")[0]).resolve()
        if target.parent in (root / "lessons", root / "course/lessons") and target.stem in lessons:
            return f"[{words}](../lessons/{target.stem}.md)"
        if target in published:
            return match[0]
        if _is_attachment(target, root):
            copy = sources / target.relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(target, copy)
            return f"{mark}[{words}]({address})"
        return str(words)

    copy = sources / page.relative_to(root)
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_text(_LINK_OR_CODE.sub(adjusted, _inlined(page.read_text("utf-8"))), "utf-8")


def _inlined(text: str) -> str:
    """The text with each address that is defined on a line of its own written where it is used."""
    addresses = dict(_DEFINITION.findall(text))

    def written(match: re.Match[str]) -> str:
        address = addresses.get(match[2] or match[1])
        return f"[{match[1]}]({address})" if address else match[0]

    return _CODE_OR_REFERENCE.sub(written, text)


def _is_attachment(target: Path, root: Path) -> bool:
    is_public = target.is_relative_to(root) and not target.is_relative_to(root / "course/homework")
    return is_public and target.suffix in _ATTACHMENTS and target.is_file()
