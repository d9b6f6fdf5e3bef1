"""Built sites, each under a sub-path with a space in it, on a host that sets no special headers."""

import pytest

from browser.visitor import Visitor
from gravitykit.cli import main
from gravitykit.web.hosting import host

SUB_PATH = "year 10/physics"


class Site:
    """A folder that a teacher has published."""

    def __init__(self, www, *flags):
        self.www, self.folder = www, www / SUB_PATH
        self.build(*flags)

    def build(self, *flags):
        assert main(["site", str(self.folder), *map(str, flags)]) == 0

    def root(self, host_url):
        return f"{host_url}{SUB_PATH}/".replace(" ", "%20")


@pytest.fixture(scope="session")
def make_site(tmp_path_factory):
    return lambda *flags: Site(tmp_path_factory.mktemp("www"), *flags)


@pytest.fixture(scope="session")
def site(make_site, pyodide):
    """The whole course, with Python of its own. A test that changes a site builds another."""
    return make_site("--pyodide", pyodide, "--hack", "all")


@pytest.fixture(scope="module")
def root(site):
    with host(site.www) as url:
        yield site.root(url)


@pytest.fixture
def visitor(browser, root):
    with Visitor(browser, root, saves_data=True) as visitor:
        yield visitor
