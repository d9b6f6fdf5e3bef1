"""Read by each student's own server as it starts, with that student's rights, on any hub."""

import logging
from pathlib import Path

from gravitykit.course.copies import copy_lessons
from gravitykit.course.lab import SETTINGS, first_page

c = get_config()  # noqa: F821 (Jupyter provides it)

# The settings of `gravitykit lab`, among them the WebSocket that sends each frame at once.
for name, value in SETTINGS.items():
    section, option = name.split(".")
    c[section][option] = value

# Otherwise anyone with an account on the machine could listen to a kernel's output.
c.MappingKernelManager.transport_encryption = "auto"

# Give the memory back to the next class: kernels stop after an idle hour, then the server.
c.MappingKernelManager.cull_idle_timeout = 3600
c.MappingKernelManager.cull_connected = True
c.ServerApp.shutdown_no_activity_timeout = 3600

folder = Path.home() / "my-lessons"
try:
    c.ServerApp.default_url = c.LabApp.default_url = first_page(folder)
    copy_lessons(folder)
except (OSError, ValueError) as error:  # A student with a full disk must get in, to clear it.
    logging.warning("Could not copy the lessons: %s", error)
if folder.is_dir():
    c.ServerApp.root_dir = str(folder)
