import gzip
import io
import zipfile

import pandas as pd
import pytest

from graphnlp.errors import InputError, SeveralSheetsError
from graphnlp.tables.columns import Columns
from graphnlp.tables.guessing import Roles, columns_of, guess_roles
from graphnlp.tables.reading import read_table, read_upload


def guessed(frame, **remembered):
    table = read_table(frame)
    return guess_roles(table, columns_of(table), Columns(**remembered))


def test_a_long_export_has_its_questions_in_a_column(sample):
    frame = pd.DataFrame(
        {
            "Comment ID": [f"Form number {n}" for n in sample.index],
            "Ref": 45_000 + sample.index,
            "Trust": ["North", "South"] * (len(sample) // 2) + ["North"] * (len(sample) % 2),
            "Filled in": "25/04/2026",
            "Ward name": sample.ward,
            "Asked": sample.question,
            "Said": sample.text,
        }
    )
    assert guessed(frame) == Roles(
        text=("Said",), context="Asked", date="Filled in", by="Ward name"
    )


def test_a_wide_export_has_a_column_for_each_question(sample):
    frame = pd.DataFrame(
        {
            "How was our service?": ["Very good", "Poor"] * 100,
            "What was good?": sample.text[:200].tolist(),
            "What could be better?": sample.text[200:400].tolist(),
            "Month": 202604,
        }
    )
    assert guessed(frame) == Roles(text=("What was good?", "What could be better?"), date="Month")


def test_the_columns_that_a_graph_was_trained_with_come_first(sample):
    frame = pd.DataFrame({"Long": sample.text, "Short": "Fine"})
    assert guessed(frame).text == ("Long",)
    assert guessed(frame, text=("short",)).text == ("Short",)


def test_an_upload_is_read_like_a_file_and_refused_when_too_large():
    content = gzip.compress(b"text;ward\nKind, quick;A\nRude;B\n")
    table = read_upload("may.csv.gz", content, most_cells=4)
    assert table.strings(0).to_pylist() == ["Kind, quick", "Rude"]
    with pytest.raises(InputError, match="over 3 cells"):
        read_upload("may.csv.gz", content, most_cells=3)
    with pytest.raises(InputError, match="damaged"):
        read_upload("may.csv.gz", content[:-9], most_cells=4)


def test_an_upload_with_several_tables_names_them():
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("may.csv", "text\nKind\n")
        archive.writestr("june.csv", "text\nRude\n")
    with pytest.raises(SeveralSheetsError) as refused:
        read_upload("both.zip", packed.getvalue(), most_cells=9)
    assert refused.value.sheets == ["may.csv", "june.csv"]
    table = read_upload("both.zip", packed.getvalue(), sheet="june.csv", most_cells=9)
    assert table.strings(0).to_pylist() == ["Rude"]
