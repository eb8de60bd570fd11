import pytest


@pytest.fixture
def report(trained, tmp_path):
    """Write a report on a table, and give the paths of its files."""

    def write(source, *, graph=trained, name="report.html", **outline):
        return graph.report(source, tmp_path / name, **outline).paths

    return write
