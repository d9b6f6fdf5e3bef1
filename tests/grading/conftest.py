import pytest
from classroom import without_processes


@pytest.fixture
def quickly():
    with without_processes():
        yield
