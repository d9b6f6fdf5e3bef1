"""For a Jupyter server: starting its Python kernels with the course's extension loaded."""

from jupyter_server.services.kernels.kernelmanager import ServerKernelManager


class CourseKernelManager(ServerKernelManager):
    """Changes only the kernels of this server, and nothing in the user's own settings."""

    def format_kernel_cmd(self, extra_arguments: list[str] | None = None) -> list[str]:
        command = super().format_kernel_cmd(extra_arguments)
        is_ipython = "ipykernel_launcher" in command
        return [*command, "--ext=gravitykit.school.kernel"] if is_ipython else command
