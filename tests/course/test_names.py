"""The analysis of names gives the same, right answers on our Python and on the site's."""

import pytest
from course.name_cases import check_against_the_compiler, check_cases
from site_python import run_on_site


def test_each_rule_of_scope():
    check_cases()


@pytest.mark.slow
def test_it_agrees_with_the_compiler():
    check_against_the_compiler()


@pytest.mark.slow
def test_both_hold_on_the_sites_python(tmp_path):
    code = """
from course.name_cases import check_against_the_compiler, check_cases
check_cases()
check_against_the_compiler()
print(sys.version_info >= (3, 14))
"""
    assert run_on_site(code, tmp_path) == "True\n"
