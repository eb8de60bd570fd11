import pytest

from graphnlp.api import policy_for
from graphnlp.files import Request
from graphnlp.report.outline import Outline
from graphnlp.report.writing import write_report


@pytest.fixture
def report(trained, tmp_path):
    """Write a report on a table, and give the paths of its files."""

    def write(source, *, graph=trained, name="report.html", **outline):
        request = Request(graph, source, policy_for())
        return write_report(request, tmp_path / name, Outline(**outline)).paths

    return write
