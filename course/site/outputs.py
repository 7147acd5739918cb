"""What a lesson's code shows, found by running it in a kernel of its own."""

import subprocess
import tempfile
from html import escape
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import v4

from ..authoring.blocks import Task
from ..authoring.source import Code, Source
from ..build import ROOT
from .pictures import PICTURE
from .tools import SiteError

_OPENING = """\
%colors nocolor
%xmode plain
import sys
sys.path.append({root!r})
import numpy as np
import stargraphs as sg
from course.site.pictures import show_pictures
show_pictures(get_ipython())
lesson = sg.Lesson({name!r})"""


def lesson_outputs(source: Source, caption: str) -> dict[int, str]:
    """The HTML for each part that has code, by the part's place. ``caption`` follows a widget."""
    codes = {
        place: part.source if isinstance(part, Code) else part.code
        for place, part in enumerate(source.parts)
        if isinstance(part, Code | Task)
    }
    opening = _OPENING.format(root=str(ROOT), name=source.name)
    cells = [v4.new_code_cell(code) for code in (opening, *codes.values())]  # type: ignore[no-untyped-call]
    notebook = v4.new_notebook(cells=cells)  # type: ignore[no-untyped-call]
    # With no folders to search, the kernel is this Python, whatever else is called python3.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, km=manager, timeout=600, store_widget_state=False)
    with tempfile.TemporaryDirectory() as folder:
        try:
            client.execute(cwd=folder, cleanup_kc=True, stderr=subprocess.DEVNULL)
        except CellExecutionError as error:
            raise SiteError(f"Lesson {source.name} fails.\n{error}") from None
    return {
        place: "\n\n".join(_html(output, caption) for output in cell.outputs)
        for place, cell in zip(codes, notebook.cells[1:], strict=True)
    }


def _html(output: dict[str, Any], caption: str) -> str:
    """One output. HTML is kept to one line, since a blank one would end it in Markdown."""
    data = output.get("data") or {"text/plain": output.get("text", "")}
    if PICTURE in data:
        return f'<figure class="picture no-search">{data[PICTURE]}{caption}</figure>'
    if "text/html" in data:
        inside = data["text/html"].replace("\n", " ")
    elif "image/png" in data:
        address = f"data:image/png;base64,{data['image/png'].strip()}"
        inside = f'<img alt="The figure that the code above draws" src="{address}">'
    elif "text/markdown" in data:
        inside = f"\n\n{data['text/markdown']}\n\n"
    elif text := data.get("text/plain", "").rstrip():
        inside = "<pre>" + escape(text).replace("\n", "&#10;") + "</pre>"
    else:
        return ""
    return f'<div class="output no-search" tabindex="0">{inside}</div>'
