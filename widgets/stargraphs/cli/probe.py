"""Describe the Python that runs this file, as one line of JSON.

``stargraphs doctor`` runs it in every Python that Jupyter uses. Those may be older than ours or
broken, so it needs only the standard library of Python 3.8.
"""

from __future__ import annotations

import json
import re
import sys
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

PACKAGES = ("stargraphs", "ipykernel", "ipywidgets", "anywidget", "jupyterlab", "jupyter_server")


def versions() -> dict[str, str]:
    found = {name: next(iter(metadata.distributions(name=name)), None) for name in PACKAGES}
    return {name: package.version for name, package in found.items() if package}


def failed_imports() -> dict[str, tuple[str, str]]:
    """For each library that a lesson needs and that does not load, its requirement and why."""
    failures = {}
    for requirement in metadata.requires("stargraphs") or []:
        name = re.split(r"[^\w.-]", requirement)[0]
        if ";" not in requirement and not name.startswith("jupyter"):
            try:
                import_module(name.replace("-", "_"))
            except Exception as error:
                failures[name] = (requirement, f"{type(error).__name__}: {error}")
    return failures


def jupyter() -> dict[str, Any]:
    """The front ends and Python kernels that JupyterLab would offer if it were started here."""
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]  # See stargraphs.startup.
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_core.paths import jupyter_path
    from jupyterlab.commands import get_app_dir
    from jupyterlab_server.config import get_federated_extensions, get_page_config

    folders = jupyter_path("labextensions")
    page = get_page_config(folders, str(Path(get_app_dir(), "settings")))
    return {
        "front_ends": {
            name: (extension["version"], extension["ext_path"])
            for name, extension in get_federated_extensions(folders).items()
        },
        "disabled": page["disabledExtensions"],
        "kernels": {
            name: (kernel["spec"]["argv"], kernel["resource_dir"])
            for name, kernel in KernelSpecManager().get_all_specs().items()
            if kernel["spec"]["language"] == "python" or name == "python3"
        },
    }


def describe(role: str) -> dict[str, Any]:
    facts: dict[str, Any] = {"version": sys.version_info[:3], "packages": versions()}
    if role == "kernel" and "stargraphs" in facts["packages"]:
        facts["failed_imports"] = failed_imports()
    if role == "server" and "jupyterlab" in facts["packages"]:
        facts.update(jupyter())
    return facts


if __name__ == "__main__":
    print("\n" + json.dumps(describe(sys.argv[1])))
