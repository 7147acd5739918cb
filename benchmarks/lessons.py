"""Run each lesson from top to bottom, in JupyterLab and without a browser.

    python run.py benchmark lessons
    python run.py benchmark lessons 03 12

Every run has a new kernel, whose start is not counted. "Run All" ends when the page has painted
after the last cell. Without a browser, each widget's picture is drawn at the end of its cell.
"""

import sys
import tempfile
import time
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

from benchmarks.report import print_table, set_up
from tests.browser.jupyter import Lab

LESSONS = Path(__file__).resolve().parents[1] / "lessons"
RUN_ALL = """async () => {
    const start = performance.now();
    await jupyterapp.commands.execute("notebook:run-all-cells");
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    return (performance.now() - start) / 1000;
}"""


def in_jupyterlab(lab: Lab, lesson: Path) -> tuple[float, float]:
    """Seconds, and the kernel's MiB."""
    notebook = lab.open(lesson)
    seconds = notebook.page.evaluate(RUN_ALL)
    kernel = psutil.Process(notebook.evaluate("__import__('os').getpid()"))
    memory = kernel.memory_info().rss / 2**20
    outputs = [output for cell in notebook.save().cells for output in cell.get("outputs", ())]
    if any(output.output_type == "error" for output in outputs):
        sys.exit(f"A cell of {lesson.name} failed.")
    notebook.check()
    notebook.close()
    return seconds, memory


def without_browser(lesson: Path) -> float:
    starts = []
    with tempfile.TemporaryDirectory() as folder:
        NotebookClient(
            nbformat.read(lesson, as_version=4),
            resources={"metadata": {"path": folder}},
            on_cell_execute=lambda **_: starts.append(time.perf_counter()),
            on_notebook_complete=lambda **_: starts.append(time.perf_counter()),
            shutdown_kernel="immediate",
        ).execute()
    return starts[-1] - starts[0]


def main() -> None:
    chosen = tuple(sys.argv[1:]) or ""
    lessons = sorted(path for path in LESSONS.glob("*.ipynb") if path.name.startswith(chosen))
    print(set_up("jupyterlab", "ipykernel", "nbclient"))
    with Lab() as lab:
        live = [in_jupyterlab(lab, lesson) for lesson in lessons]
    rows = [
        [lesson.name[:2], f"{seconds:.1f}", f"{memory:.0f}", f"{without_browser(lesson):.1f}"]
        for lesson, (seconds, memory) in zip(lessons, live, strict=True)
    ]
    columns = ["Lesson", "Run All, s", "Kernel, MiB", "Without a browser, s"]
    print_table("Lessons, on a stock server", columns, rows)


if __name__ == "__main__":
    main()
