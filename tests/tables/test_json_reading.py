import json

import pandas as pd
import pytest

from graphnlp.errors import InputError
from graphnlp.tables.reading import read_table, with_options

ROWS = [["text", "ward"], ["Kind", "007"], ["Slow", "Elm"]]
FRAME = pd.DataFrame(ROWS[1:], columns=ROWS[0])
RECORDS = FRAME.to_dict("records")


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "document",
    [
        RECORDS,
        ROWS,
        {"count": 2, "tags": ["a"], "responses": RECORDS},
        dict(zip(["R_1", "R_2"], RECORDS, strict=True)),
        *map(FRAME.to_dict, ["dict", "list", "split", "index"]),
    ],
)
def test_each_layout_of_a_document_is_the_same_table(saved, cells, document, indent):
    assert cells(read_table(saved(json.dumps(document, indent=indent), "a.json"))) == ROWS


def test_either_form_may_have_the_others_extension(saved, cells):
    assert cells(read_table(saved(json.dumps(RECORDS), "a.jsonl"))) == ROWS
    assert cells(read_table(saved("\r\n".join(map(json.dumps, RECORDS)), "a.json"))) == ROWS


def test_a_list_of_strings_is_comments(saved, cells):
    assert cells(read_table(saved('["Kind", null]', "a.json"))) == [["text"], ["Kind"], [""]]


def test_a_lone_record_is_one_row(saved):
    record = {"text": "Kind", "spans": [{"start": 0}]}
    assert read_table(saved(json.dumps(record), "a.json")).data.to_pylist() == [record]


def test_several_lists_need_choosing(saved, cells):
    path = saved(json.dumps({"questions": [{"id": 1}], "answers": RECORDS}), "a.json")
    with pytest.raises(InputError, match="--sheet one of 'questions', 'answers'"):
        read_table(path)
    assert cells(read_table(with_options(path, sheet="answers"))) == ROWS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[\n{"text": "a"},\n{"text": "secret', "line 3: this is not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('"secret"', "holds no table"),
        ("[]", "is empty"),
        ('{"0": ["secret"], "1": []}', "holds no table"),
    ],
    ids=["cut short", "too deep", "a string", "no records", "ragged"],
)
def test_a_document_without_a_table_is_refused(saved, content, message):
    with pytest.raises(InputError, match=message) as error:
        read_table(saved(content, "a.json"))
    assert "secret" not in str(error.value)
