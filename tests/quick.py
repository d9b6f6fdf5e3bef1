"""A pytest plugin: `--quick` leaves out the browser's tests, and those that are marked slow."""

from pathlib import Path

BROWSER = Path(__file__).with_name("browser")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no browser, kernel or long search")


def pytest_ignore_collect(collection_path, config):
    return (config.getoption("quick") and collection_path == BROWSER) or None


def pytest_collection_modifyitems(config, items):
    if config.getoption("quick"):
        config.hook.pytest_deselected(items=[i for i in items if i.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]
