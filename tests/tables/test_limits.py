import gzip
import io
import json
import tracemalloc
import zipfile

import pytest

from graphnlp.errors import InputError
from graphnlp.tables import limits
from graphnlp.tables.reading import read_table

MEGABYTE = 1_000_000


def refusal(path):
    """The message, which must come before the file has taken much memory."""
    tracemalloc.start()
    try:
        with pytest.raises(InputError) as error:
            read_table(path)
        assert tracemalloc.get_traced_memory()[1] < 100 * MEGABYTE
    finally:
        tracemalloc.stop()
    return str(error.value)


def swollen(start, megabytes):
    return gzip.compress(start) + gzip.compress(b" " * MEGABYTE) * megabytes


@pytest.mark.parametrize("member", ["answers.csv", "xl/workbook.xml"])
def test_a_zip_or_workbook_is_refused_by_its_stated_size(saved, member):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr(member, "text\na\n")
        archive.getinfo(member).file_size = limits.MAX_BYTES + 1
    assert "more than 500 MB" in refusal(saved(file.getvalue(), "download.zip"))


def test_a_zip_that_understates_its_size_is_not_unpacked_further(saved):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("answers.csv", "text\n" + "a\n" * MEGABYTE)
        archive.getinfo("answers.csv").file_size = 100
    assert "damaged" in refusal(saved(file.getvalue(), "download.zip"))


@pytest.mark.parametrize(("name", "start"), [("a.html.gz", b"<table>"), ("a.json.gz", b"[")])
def test_a_document_is_measured_before_it_is_loaded(saved, monkeypatch, name, start):
    monkeypatch.setattr(limits, "MAX_BYTES", 120 * MEGABYTE)
    assert "more than 120 MB" in refusal(saved(swollen(start, 121), name))


@pytest.mark.parametrize("name", ["a.csv.gz", "a.txt.gz", "a.jsonl.gz"])
def test_an_endless_line_is_refused(saved, name):
    assert "has a line of over" in refusal(saved(swollen(b"a", 120), name))


@pytest.mark.parametrize(
    "rows",
    ["<tr><td colspan=999999999>a", "<tr><td colspan=16000>a<td>b" * 7000],
    ids=["one cell", "many rows"],
)
def test_a_web_page_that_spans_too_many_cells_is_refused(saved, rows):
    assert "spans more than" in refusal(saved(f"<table>{rows}</table>", "a.xls"))


def test_records_that_share_no_keys_are_refused(saved):
    records = [{str(number): "a"} for number in range(12_000)]
    assert "spans more than" in refusal(saved(json.dumps(records), "a.json"))
