"""`pytest --quick` runs tests that need nothing but Python and the `test` extra.

It takes the tests of a comment's way from a file to a verdict, or else the paths that are given.
It leaves out files that import PyTorch or Spark, tests that need Neo4j, a browser or WordNet,
property tests, and tests marked `slow`. Only the last needs a word from a test's author.
"""

import re

import pytest
from hypothesis import is_hypothesis_test

from graphnlp import LocalServer
from tests import servers

PATHS = "_plumbing", "tables", "text", "stores/test_file.py", "verdicts", "cli"
HEAVY = re.compile(rb"^(from|import) (torch|pyspark|graphnlp\.(spark|aspects\.network))\b", re.M)


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="run only the quick tier of tests")


def pytest_configure(config):
    if config.option.quick and config.args_source is not config.ArgsSource.ARGS:
        config.args = [str(config.rootpath / "tests" / path) for path in PATHS]


def pytest_ignore_collect(collection_path, config):
    source = collection_path / "conftest.py" if collection_path.is_dir() else collection_path
    if config.option.quick and source.is_file() and HEAVY.search(source.read_bytes()):
        return True
    return None


def pytest_collection_modifyitems(config, items):
    if config.option.quick:
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def _is_slow(item):
    return (
        item.get_closest_marker("slow")
        or is_hypothesis_test(item.obj)
        or {"neo4j_server", "real_wordnet"}.intersection(item.fixturenames)
    )


@pytest.fixture(scope="session", autouse=True)
def no_java_or_browser_when_quick(pytestconfig):
    """For the tests that ask for one only as they run."""
    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.option.quick:
            patch.setattr(LocalServer, "up", lambda *_, **__: pytest.skip("needs Java"))
            patch.setattr(servers, "sync_playwright", lambda: pytest.skip("needs Chromium"))
        yield
