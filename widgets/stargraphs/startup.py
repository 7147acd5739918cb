"""How the commands and the hub start Jupyter's machinery."""

import sys
from collections.abc import Container, Mapping

KERNELS = {
    "ServerApp.kernel_spec_manager_class": "stargraphs.cli.kernels.OwnKernelSpecManager",
    # Without it, any account on the computer can listen to a kernel's outputs.
    "MappingKernelManager.transport_encryption": "auto",
}
SETTINGS = {
    **KERNELS,
    "LabApp.extension_manager": "readonly",  # The usual one fetches a catalogue from the network.
}
EXTENSIONS = {
    "stargraphs.cli.nodelay": True,
    "stargraphs.cli.quiet": True,
    "jupyter_lsp": False,  # It searches the disk for language servers, and lessons use none.
}


def lab_options(settings: Mapping[str, object], chosen: Container[str]) -> list[str]:
    """JupyterLab's options for the course, without the settings that a user has `chosen`."""
    ours = {name: value for name, value in {**SETTINGS, **settings}.items() if name not in chosen}
    return [
        *(f"--{name}={value}" for name, value in ours.items()),
        *(f"--ServerApp.jpserver_extensions={name}={on}" for name, on in EXTENSIONS.items()),
    ]


def skip_address_grammar() -> None:
    """Make jsonschema do without an optional checker, whose grammar takes a second to compile.

    It checks international web addresses, and Jupyter's schemas have none.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
