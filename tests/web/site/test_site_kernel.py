"""Importing ahead in the site's kernel, on a clock that the test moves."""

from types import SimpleNamespace

import pytest

from gravitykit.web.python import inside


class Kernel:
    """Stands for the shell and its event loop."""

    def __init__(self):
        self.execution_count, self.now, self.imported, self.timer = 1, 0.0, [], None

    def time(self):
        return self.now

    def call_later(self, pause, job):
        self.timer = self.now + pause, job

    def next_timer(self, late=0.0):
        (due, job), self.timer = self.timer, None
        self.now = due + late
        job()


@pytest.fixture
def kernel(monkeypatch):
    kernel = Kernel()
    monkeypatch.setattr(inside, "asyncio", SimpleNamespace(get_event_loop=lambda: kernel))
    monkeypatch.setattr(inside, "pkgutil", SimpleNamespace(resolve_name=kernel.imported.append))
    inside.import_while_idle(kernel, ["first", "second"])
    return kernel


def test_a_quiet_kernel_imports_everything_and_stops(kernel):
    for _ in range(3):
        kernel.next_timer()
    assert kernel.imported == ["first", "second"] and kernel.timer is None


def test_a_kernel_that_is_still_starting_lets_a_waiting_cell_go_first(kernel):
    kernel.next_timer(late=0.2)
    kernel.execution_count += 1
    kernel.next_timer()
    assert kernel.imported == [] and kernel.timer is None


def test_a_kernel_that_was_busy_imports_once_it_is_quiet(kernel):
    kernel.next_timer(late=0.2)
    kernel.next_timer()
    assert kernel.imported == ["first"]
