"""Explain why the lessons or the widgets do not work.

A widget has two halves: Python in the kernel's environment, and a front end in the server's.
This looks at every JupyterLab that is running, the one on PATH and this environment's own, and
at their kernels. It changes nothing. The exit status is 1 if it finds a problem.
"""

import argparse
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from stargraphs import handout
from stargraphs.cli import environments
from stargraphs.cli.environments import Environment, inspect
from stargraphs.errors import InputError
from stargraphs.shell import command_line

LESSON_KERNEL = "python3"
MANAGER = "@jupyter-widgets/jupyterlab-manager"
IMPORTED = ("stargraphs", "numpy", "scipy", "pandas", "matplotlib", "networkx", "random")


class Finding(NamedTuple):
    """A fact about the set-up. It is a problem if it has a remedy."""

    text: str
    remedy: str = ""
    label: str = "ok"

    def __str__(self) -> str:
        if self.remedy:
            return f"  PROBLEM  {self.text}\n           Remedy: {self.remedy}"
        return f"  {self.label:9}{self.text}"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--server",
        metavar="PATH",
        help="check this JupyterLab instead: the path of its jupyter-lab or of its Python",
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.server is None:
        servers = environments.servers()
    elif program := shutil.which(arguments.server):
        servers = {environments.python_behind(program): "as you asked"}
    else:
        raise InputError(f"{arguments.server} is not a program. Name a jupyter-lab or a Python.")
    environments.inspect_at_once([(sys.executable, "kernel"), *((p, "server") for p in servers)])
    problems = _report(f"This environment: {sys.executable}", check_installation())
    for python, how in servers.items():
        problems += _report(f"JupyterLab ({how}): {python}", check_server(python))
    if not problems:
        print('No problem found. If a widget is dead, choose "Restart Kernel and Run All Cells".')
        return 0
    print(f"{problems} problem{'s' * (problems > 1)} found. After a remedy, restart JupyterLab.")
    if not any(finding.remedy for finding in check_kernel(inspect(sys.executable, "kernel"))):
        lab = command_line(sys.executable, "-m", "stargraphs", "lab")
        print(f"To run the server and the kernel both from this environment: {lab}")
    return 1


def _report(title: str, findings: Iterator[Finding]) -> int:
    """Print the findings, and count the problems."""
    print(title, flush=True)
    unique = dict.fromkeys(findings)
    print(*unique, sep="\n", end="\n\n")
    return sum(bool(finding.remedy) for finding in unique)


def _install(environment: Environment, *what: str) -> str:
    return command_line(environment.python, "-m", "pip", "install", *what)


def check_installation() -> Iterator[Finding]:
    own = inspect(sys.executable, "kernel")
    yield from check_kernel(own)
    try:
        course = handout.course_folder()
        yield Finding(f"{len(handout.lessons(course))} lessons in {course}")
    except InputError:
        remedy = f"in the project's folder, run {_install(own, '--force-reinstall', '.')}"
        yield Finding("The lessons are missing.", remedy)
    for name in IMPORTED:
        if Path(f"{name}.py").is_file():
            yield Finding(f"{name}.py hides {name} from notebooks in this folder.", "rename it.")


def check_kernel(kernel: Environment) -> Iterator[Finding]:
    """Whether a Python that has stargraphs can load all that it needs."""
    if kernel.error:
        yield Finding(f"{kernel.python} fails: {kernel.error}.", "create its environment again.")
    for name, (requirement, why) in kernel.failed_imports.items():
        force = () if f"No module named '{name}'" in why else ("--force-reinstall",)
        text = f"{name} does not load in {kernel.python} ({why})."
        yield Finding(text, _install(kernel, *force, requirement))


def check_server(python: str) -> Iterator[Finding]:
    server = inspect(python, "server")
    version = server.packages.get("jupyterlab", "")
    if server.error:
        remedy = _install(server, "--force-reinstall", "jupyterlab")
        yield Finding(f"JupyterLab does not load: {server.error}.", remedy)
    elif not version:
        yield Finding("JupyterLab is not installed.", _install(server, "jupyterlab"))
    elif int(version.partition(".")[0]) < 4:
        remedy = _install(server, "--upgrade", "jupyterlab")
        yield Finding(f"JupyterLab {version} is too old for the widgets.", remedy)
    else:
        yield Finding(f"JupyterLab {version}")
        yield from _check_kernels(server)


def _check_kernels(server: Environment) -> Iterator[Finding]:
    pythons = {name: environments.kernel_python(server, name) for name in server.kernels}
    kernels = {name: inspect(python, "kernel") for name, python in pythons.items() if python}
    usable = {name: kernel for name, kernel in kernels.items() if "stargraphs" in kernel.packages}
    for name, kernel in usable.items():
        version = kernel.packages["stargraphs"]
        yield Finding(f'The kernel "{name}" has stargraphs {version}: {kernel.python}')
        if Path(kernel.python).parent != Path(sys.executable).parent:
            yield from check_kernel(kernel)
    if LESSON_KERNEL not in usable:
        yield _wrong_kernel(server, kernels.get(LESSON_KERNEL), list(usable))
    for kernel in usable.values() or [inspect(sys.executable, "kernel")]:
        yield from _check_front_ends(server, kernel)


def _wrong_kernel(server: Environment, kernel: Environment | None, usable: list[str]) -> Finding:
    """Why the kernel that the lessons ask for will not do."""
    subject = f'The lessons open with the kernel "{LESSON_KERNEL}", which'
    if LESSON_KERNEL not in server.kernels:
        text = f"{subject} is not registered."
    else:
        command, folder = server.kernels[LESSON_KERNEL]
        if kernel is None:
            text = f"{subject} is not checked, because it starts by {command_line(*command)}"
            return Finding(text, label="note")
        fault = f"does not start ({kernel.error})" if kernel.error else "has no stargraphs"
        text = f"{subject} runs {kernel.python}, and that Python {fault}. It is set in {folder}."
    if usable:
        advice = f'choose Kernel > Change Kernel in each lesson, and pick "{usable[0]}".'
        return Finding(f"{text} So {advice}", label="note")
    register = command_line(
        *(sys.executable, "-m", "ipykernel", "install", "--user"),
        *("--name", "stargraphs", "--display-name", "stargraphs"),
    )
    return Finding(text, f'{register}, then pick "stargraphs" under Kernel > Change Kernel.')


def _check_front_ends(server: Environment, kernel: Environment) -> Iterator[Finding]:
    """Whether the server has the browser's half of this kernel's ipywidgets and anywidget."""
    # anywidget's halves must agree in the minor version. ipywidgets 8 needs version 5 of the
    # manager, which comes in version 3 of jupyterlab_widgets.
    series = ".".join(kernel.packages.get("anywidget", "").split(".")[:2])
    needs = {"ipywidgets": (MANAGER, "5", "jupyterlab_widgets==3.*")}
    if series:
        needs["anywidget"] = ("anywidget", series, f"anywidget=={series}.*")
    for library, (front_end, wanted, requirement) in needs.items():
        version, folder = server.front_ends.get(front_end, ("", ""))
        disabled = [name for name in server.disabled if name.partition(":")[0] == front_end]
        if not version and Path(server.python).parent == Path(kernel.python).parent:
            remedy = _install(server, "--force-reinstall", "--no-deps", requirement)
            yield Finding(f"The front end of {library} is missing.", remedy)
        elif not version:
            yield Finding(
                f"{library} is installed only in the kernel's environment ({kernel.python}). "
                "The server's environment lacks its front end, so widgets cannot be drawn.",
                _install(server, requirement),
            )
        elif not version.startswith(f"{wanted}."):
            yield Finding(
                f"The server's front end of {library} is version {version} ({folder}), "
                f"but the kernel {kernel.python} needs version {wanted}.",
                _install(server, requirement),
            )
        elif disabled:
            jupyter = Path(server.python).with_name("jupyter")
            remedy = command_line(jupyter, "labextension", "enable", disabled[0])
            yield Finding(f"The front end of {library} is disabled.", remedy)
        else:
            yield Finding(f"The front end of {library}, version {version}")
