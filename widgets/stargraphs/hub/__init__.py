"""A class on one JupyterHub server: what ``course/hub/jupyterhub_config.py`` and the command use.

Only ``student``, ``server`` and ``reserved`` run under a student's account. The rest runs as root,
and never writes in a student's home or follows a link there.
"""

DEFAULT_FOLDER = "/var/lib/stargraphs-hub"
