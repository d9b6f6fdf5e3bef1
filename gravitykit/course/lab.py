"""Starting JupyterLab on a student's folder, set up for playing games."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import quote

from gravitykit.course.class_file import course_in

EXTENSIONS = Path(__file__).parent / "extensions"  # Only the course's own Jupyter loads these.

SETTINGS: dict[str, object] = {
    "ServerApp.kernel_websocket_connection_class": (
        "gravitykit.view.low_latency.LowLatencyConnection"
    ),
    "MappingKernelManager.kernel_manager_class": (
        "gravitykit.course.kernel.launching.CourseKernelManager"
    ),
    "LabServerApp.extra_labextensions_path": str(EXTENSIONS),
    # Nothing may need the network: no news, update checks or lists of extensions.
    "LabApp.news_url": None,
    "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    "LabApp.extension_manager": "readonly",
    # Looking for language servers is slow, and fills the terminal with talk of them.
    "LanguageServerManager.autodetect": False,
}

# A setting of the page. Otherwise Jupyter shows "busy" and then "idle" for each key that a game
# is sent, which takes a slow laptop as long as five pictures.
QUIET_KEYS = {"untracked_message_types": ["comm_msg", "comm_info_request", "kernel_info_request"]}


def first_page(folder: Path) -> str:
    """The address of the lesson that this folder's course starts with."""
    return f"/lab/tree/{quote(course_in(folder).first.file)}"


def lab_arguments(folder: Path, flags: list[str]) -> list[str]:
    """Our settings and the user's flags. Where both set one thing, the user wins."""
    here = {"ServerApp.root_dir": str(folder.resolve()), "LabApp.default_url": first_page(folder)}
    settings = here | SETTINGS
    given = {flag.split("=")[0].lstrip("-") for flag in flags}
    return [f"--{name}={value}" for name, value in settings.items() if name not in given] + flags


def without_pop_ups(handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """Turn off the questions about news and rebuilding, which cover the lesson. No flag does."""
    plugin = "@jupyterlab/apputils-extension:announcements"
    disabled = [*page.get("disabledExtensions", []), plugin]
    return page | {"disabledExtensions": disabled, "buildCheck": False} | QUIET_KEYS


def open_lab(folder: Path, flags: list[str]) -> None:
    """Run JupyterLab until it is stopped."""
    # Otherwise a "python3" kernel from another installation, without gravitykit, could be chosen.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    from jupyterlab.labapp import LabApp

    LabApp.serverapp_config["tornado_settings"] = {"page_config_hook": without_pop_ups}
    LabApp.launch_instance(lab_arguments(folder, flags))  # type: ignore[no-untyped-call]
