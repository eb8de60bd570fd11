import codecs
import csv
import json
import subprocess
import sys
from datetime import date

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphnlp.errors import InputError
from graphnlp.tables import workbook_writing as xlsx
from graphnlp.tables.reading import read_table
from graphnlp.tables.writing import table_writer, with_results
from tests.systems import posix_only

TEXTS = ["The café wasn’t open", "", "=SUM(A1)", "Two\nlines", "007", "<r>&</r>", "'=1", "-3"]
TABLE = pa.table({"text": TEXTS, "n": range(8), "day": [date(2026, 3, 1)] * 8})


def write(path, *batches, inputs=()):
    with table_writer(path, inputs=inputs) as write_batch:
        for batch in batches:
            write_batch(batch)
    return path


@pytest.mark.parametrize(
    "suffix", [".csv", ".TSV", ".csv.gz", ".jsonl", ".jsonl.gz", ".parquet", ".xlsx"]
)
def test_every_format_reads_back_as_written(tmp_path, cells, suffix):
    path = write(tmp_path / f"out{suffix}", TABLE[:0], TABLE[:3], TABLE[3:])
    expected = [[text, str(number), "2026-03-01"] for number, text in enumerate(TEXTS)]
    assert cells(read_table(path)) == [["text", "n", "day"], *expected]


def test_csv_has_a_mark_for_excel_and_no_cell_that_would_run(tmp_path):
    texts = ["=1+1", "+A1", "- rude", "@me", "\tx", " =1", "-3", "+4.5", "a=b", "'Tis"]
    path = write(tmp_path / "out.csv", pa.table({"=heading": texts}))
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    with path.open(encoding="utf-8-sig", newline="") as file:
        cells = [cell for (cell,) in csv.reader(file)]
    assert cells == ["'=heading", *(f"'{text}" for text in texts[:6]), *texts[6:]]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.text("'=+-@\t\r\n ,\"1.aé"), max_size=6))
def test_csv_round_trips_any_text(tmp_path, texts):
    path = write(tmp_path / "out.csv", pa.table({"text": pa.array(texts, pa.string())}))
    assert read_table(path).strings(0).to_pylist() == texts


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers(tmp_path):
    sheet = openpyxl.load_workbook(write(tmp_path / "out.xlsx", TABLE)).active
    assert [(cell.value, cell.data_type) for cell in sheet[4][:2]] == [("=SUM(A1)", "s"), (2, "n")]


@pytest.mark.parametrize(
    ("texts", "limit"), [(["a"] * 3, "rows"), (["a" * 32_768], "32,767 characters")]
)
def test_what_excel_cannot_hold_is_refused(tmp_path, monkeypatch, texts, limit):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 5)
    with pytest.raises(InputError, match=limit):
        write(tmp_path / "out.xlsx", *[pa.table({"text": texts})] * 2)
    assert not list(tmp_path.iterdir())


def test_json_keeps_repeated_columns_and_has_no_nan(tmp_path):
    batch = pa.table([["a"], ["b"], [float("nan")]], ["Why?", "Why?", "n"])
    record = json.loads(write(tmp_path / "out.jsonl", batch).read_text())
    assert record == {"Why? (column 1)": "a", "Why? (column 2)": "b", "n": None}


def test_a_dash_writes_csv_to_standard_output(capsysbinary):
    write("-", pa.table({"text": ["café"]}))
    assert capsysbinary.readouterr().out.decode() == '"text"\n"café"\n'


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.parquet", "out.jsonl.gz"])
def test_a_failure_leaves_the_old_file_and_nothing_else(saved, name):
    def fail(path):
        with table_writer(path, inputs=[]) as write_batch:
            write_batch(TABLE)
            raise KeyboardInterrupt

    path = saved("old", name)
    with pytest.raises(KeyboardInterrupt):
        fail(path)
    assert [file.read_text() for file in path.parent.iterdir()] == ["old"]


@pytest.mark.parametrize(
    "link", [None, pytest.param("symlink_to", marks=posix_only), "hardlink_to"]
)
def test_an_input_is_never_overwritten(saved, link):
    source = output = saved("text\na\n")
    if link:
        output = source.with_name("link.csv")
        getattr(output, link)(source)
    with pytest.raises(InputError, match="also an input"):
        write(output, TABLE, inputs=[source])
    assert source.read_text() == "text\na\n"


def test_a_file_redirected_to_standard_input_is_an_input(saved, monkeypatch):
    path = saved("a\n")
    with path.open() as file:
        monkeypatch.setattr(sys, "stdin", file)
        with pytest.raises(InputError, match="also an input"):
            write(path, TABLE, inputs=["-"])


@pytest.mark.parametrize(("name", "remedy"), [("out.xls", r"\.xlsx"), ("no/out.csv", "folder")])
def test_an_unwritable_name_is_refused_with_the_remedy(tmp_path, name, remedy):
    with pytest.raises(InputError, match=remedy):
        write(tmp_path / name, TABLE)


def test_results_never_displace_the_users_columns():
    batch = pa.table({"status": ["open"], "status_input": ["older"]})
    assert with_results(batch, {"status": pa.array(["ok"])}).to_pylist() == [
        {"status_input_input": "open", "status_input": "older", "status": "ok"}
    ]


def test_csv_in_and_out_does_not_import_pandas(saved, tmp_path):
    script = """
import sys
from graphnlp.tables.columns import Columns
from graphnlp.tables import corpus, reading, writing
source, output = sys.argv[1:]
corpus.read_corpus([source, source], Columns(ratings=("r",), topics=("t",)))
with writing.table_writer(output, inputs=[source]) as write_batch:
    for batch in reading.stream_table(source):
        (found,) = corpus.texts_of(batch, Columns())
        write_batch(writing.with_results(batch.data, {"evidence": found.texts}))
print("pandas" in sys.modules)
"""
    source = saved("text,label,r,t\n'=a,x,4,1\n,,,\n,y,,\n")
    command = [sys.executable, "-c", script, source, tmp_path / "out.csv"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "False\n"


def test_what_a_killed_writer_left_goes_with_the_next_write(tmp_path):
    (tmp_path / ".out.csv.k1ll3d.partial").write_text("a comment")
    written = write(tmp_path / "out.csv", TABLE)
    assert list(tmp_path.iterdir()) == [written]
