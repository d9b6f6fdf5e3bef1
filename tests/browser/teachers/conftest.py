"""One teacher for all the tests, since starting the page is slow. Each test has its own class."""

import pytest

from browser.teachers.teacher import Teacher, build_page
from gravitykit.web.hosting import PlainHost, host


@pytest.fixture(scope="package")
def requests():
    """The method and path of each request that the site's host has had."""
    return []


@pytest.fixture(scope="package")
def root(tmp_path_factory, pyodide, requests):
    class Listening(PlainHost):
        def parse_request(self):
            requests.append(self.raw_requestline.decode().rpartition(" ")[0])
            return super().parse_request()

    www = tmp_path_factory.mktemp("www")
    build_page(www / "year 10", pyodide)
    with host(www, handler=Listening) as url:
        yield f"{url}year%2010/"


@pytest.fixture(scope="package")
def the_teacher(browser, root):
    with Teacher(browser, root) as teacher:
        yield teacher


@pytest.fixture
def teacher(the_teacher):
    the_teacher.another_class()
    return the_teacher
