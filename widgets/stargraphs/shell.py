"""Commands written out for the user to paste."""

import os
import shlex
import subprocess


def command_line(*words: object) -> str:
    """The words, quoted for this system's shell.

    >>> command_line("stargraphs", "copy", "work")
    'stargraphs copy work'
    """
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([str(word) for word in words])
