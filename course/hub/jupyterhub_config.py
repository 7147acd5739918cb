"""JupyterHub for one class on one server. See docs/hub.md.

``stargraphs hub`` checks the machine, enrols the roster and runs JupyterHub on this file, with its
options in the variables STARGRAPHS_HUB_*. To change a setting, put it in ``local_config.py`` in
the hub's ``private`` folder, which is read after the settings here.
"""

import os
import secrets
import sys
import sysconfig
from urllib.parse import urlparse

from stargraphs.hub import DEFAULT_FOLDER, prerequisites, running
from stargraphs.hub.classroom import Classroom

c = get_config()  # type: ignore[name-defined]  # noqa: F821

classroom = Classroom(os.environ.get("STARGRAPHS_HUB_FOLDER", DEFAULT_FOLDER))
idle_seconds = max(1, round(60 * float(os.environ.get("STARGRAPHS_HUB_IDLE_MINUTES", 60))))
check_every = min(300, max(1, idle_seconds // 6))

# --- Where it listens. Only the proxy is ever public; the two internal ports are on loopback.
c.JupyterHub.bind_url = os.environ.get("STARGRAPHS_HUB_URL", "http://127.0.0.1:8000/")
c.JupyterHub.ssl_cert = os.environ.get("STARGRAPHS_HUB_TLS_CERT", "")
c.JupyterHub.ssl_key = os.environ.get("STARGRAPHS_HUB_TLS_KEY", "")
c.JupyterHub.hub_bind_url, c.ConfigurableHTTPProxy.api_url = running.loopback_urls(2)
c.ConfigurableHTTPProxy.command = [prerequisites.proxy() or prerequisites.PROXY]
if os.environ.get("STARGRAPHS_HUB_BEHIND_PROXY"):
    # The web server's word that the visit is by HTTPS must reach the hub, or its cookies would
    # be sent over plain HTTP too.
    c.ConfigurableHTTPProxy.command.append("--no-x-forward")
c.ConfigurableHTTPProxy.pid_file = str(classroom.private / "jupyterhub-proxy.pid")
c.ConfigurableHTTPProxy.log_level = "warn"

# --- What it keeps. The class and its work are in the hub's folder. Sessions, tokens and the
# cookie secret last for one run, so there is no database to back up, upgrade or steal.
c.JupyterHub.db_url = "sqlite:///:memory:"
c.JupyterHub.cookie_secret = secrets.token_bytes(32)
c.JupyterHub.logging_config = {
    "handlers": {
        "console": {"level": "ERROR"},
        "file": {
            "class": "logging.handlers.RotatingFileHandler",
            "filename": str(classroom.private / "logs" / "hub.log"),
            "level": "INFO",
            "formatter": "console",
            "maxBytes": 10_000_000,
            "backupCount": 3,
        },
    },
    "loggers": {"JupyterHub": {"handlers": ["console", "file"]}},
}

# --- Who signs in: the students of the class, each with their own password. Nobody is an admin.
c.JupyterHub.authenticator_class = "stargraphs.hub.plugins.ClassAuthenticator"
c.ClassAuthenticator.folder = str(classroom.folder)
c.Authenticator.allow_all = True  # All whom the authenticator accepts, that is.

# --- A student's server: under their own system account, with their own copy of the lessons.
c.JupyterHub.spawner_class = "stargraphs.hub.plugins.ClassSpawner"
c.ClassSpawner.folder = str(classroom.folder)
c.Spawner.cmd = [sys.executable, "-I", "-m", "stargraphs.hub.server"]
c.Spawner.args = [
    # Over TCP, any account on the machine could listen to a kernel's output.
    "--KernelManager.transport=ipc",
    # A lesson that was closed gives its memory back.
    f"--MappingKernelManager.cull_idle_timeout={idle_seconds}",
    f"--MappingKernelManager.cull_interval={check_every}",
]
c.Spawner.disable_user_config = True
c.Spawner.env_keep = ["LANG", "LC_ALL"]
c.Spawner.environment = {
    "PATH": f"{sysconfig.get_path('scripts')}:/usr/local/bin:/usr/bin:/bin",
    "OPENBLAS_NUM_THREADS": "1",  # The matrices are small, and the cores are shared.
    "JUPYTERHUB_ACTIVITY_INTERVAL": str(check_every),
}
c.Spawner.mem_limit = os.environ.get("STARGRAPHS_HUB_MEMORY", "2G")  # For each process.
c.Spawner.poll_interval = 2  # A killed server is noticed at once.
c.Spawner.http_timeout = 180  # A whole class signs in within the same minute.

# --- Idle servers are stopped. Their files stay.
c.JupyterHub.last_activity_interval = check_every
culler = {
    "name": "idle-culler",
    "command": [
        *(sys.executable, "-I", "-m", "jupyterhub_idle_culler"),
        *(f"--timeout={idle_seconds}", f"--cull-every={check_every}"),
        "--IdleCuller.log_level=ERROR",
    ],
}
c.JupyterHub.services = [culler]
c.JupyterHub.load_roles = [
    {
        "name": "idle-culler",
        "services": ["idle-culler"],
        "scopes": ["list:users", "read:users:activity", "read:servers", "delete:servers"],
    },
]

load_subconfig("local_config.py", path=str(classroom.private))  # type: ignore[name-defined]  # noqa: F821

# --- "stargraphs hub reset" and "remove" end a student's sessions through the hub's API.
hub_url = c.JupyterHub.hub_bind_url + urlparse(c.JupyterHub.bind_url).path
token = running.teacher_token(classroom, hub_url)
c.JupyterHub.services.append({"name": "teacher", "api_token": token})
c.JupyterHub.load_roles.append(
    {"name": "teacher", "services": ["teacher"], "scopes": ["delete:users"]}
)
