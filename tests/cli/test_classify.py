import json
import subprocess
import sys
from functools import partial

import pandas as pd
import pyarrow as pa
import pytest

from graphnlp.tables.table import BATCH_ROWS
from graphnlp.tables.writing import table_writer

pytestmark = pytest.mark.usefixtures("graph_file")

RESULTS = ["predicted", "probability", "status", "evidence", "flags", "flag_evidence"]
KIND, RUDE = "The midwives were wonderful", "The receptionist was rude"


def test_one_comment_gets_its_label_and_evidence(cli):
    code, out, err = cli("classify", RUDE)
    assert (code, err) == (0, "")
    headline, deciding, *_ = out.splitlines()
    assert headline.startswith("complaint ")
    assert "rude" in deciding


def test_json_has_its_fixed_fields(cli):
    verdict = json.loads(cli("classify", RUDE, "--json").out)
    assert (verdict["predicted"], verdict["status"]) == ("complaint", "ok")
    assert sum(verdict["probabilities"].values()) == pytest.approx(1)
    deciding = verdict["evidence"][0]
    assert RUDE[slice(*deciding["spans"][0])] == deciding["text"]
    assert deciding["counts"].keys() == verdict["probabilities"].keys() == {"complaint", "praise"}
    assert deciding["lr"] > 1
    assert deciding["contribution"] == max(e["contribution"] for e in verdict["evidence"])


@pytest.mark.parametrize("arguments", [(), ("-",), ("--input", "-")])
def test_standard_input_is_a_comment_a_line(rows_of, arguments):
    rows = rows_of("classify", *arguments, stdin=f"{KIND}\n\n{RUDE}, sadly\n")
    assert [row["predicted"] for row in rows] == ["praise", "", "complaint"]


def test_standard_input_takes_a_question_and_gives_json_lines(cli):
    for question, label in ("What was good?", "complaint"), ("What could we do better?", "praise"):
        out = cli("classify", "--json", "--context", question, stdin="Nothing\nNothing\n").out
        assert [json.loads(line)["predicted"] for line in out.splitlines()] == [label] * 2


@pytest.mark.parametrize(
    ("suffix", "load"),
    [
        ("csv", pd.read_csv),
        ("xlsx", lambda path: pd.read_excel(path, engine="openpyxl")),
        ("parquet", pd.read_parquet),
        ("jsonl", lambda path: pd.read_json(path, lines=True)),
    ],
)
def test_output_is_the_input_and_then_the_results(cli, table, tmp_path, suffix, load):
    table("in.csv", [["ward", "text"], ["A", KIND], ["B", RUDE], ["C", "zxq"]])
    (target := tmp_path / f"out.{suffix}").write_text("old")
    _, out, err = cli("classify", "--input", "in.csv", "--output", target)
    row_counts, unasked = (line for line in err.splitlines() if "reading today" not in line)
    assert (out, row_counts) == ("", "Rows: 3 read, 2 used, 1 set aside (no-evidence: 1).")
    assert unasked.startswith("A comment without a question that the graph knows")
    frame = load(target)
    assert [name for name in frame if not name.startswith("was_")] == ["ward", "text", *RESULTS]
    assert frame.status.tolist() == ["ok", "ok", "no-evidence"]
    assert frame.predicted[:2].tolist() == ["praise", "complaint"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_blank_row_comes_out_but_empty_lines_at_the_end_do_not(cli, tmp_path, encoding):
    (tmp_path / "in.csv").write_text(f"id,text\n1,{KIND}\n,\n\n4,{RUDE}\n,\n\n\n", encoding)
    _, out, err = cli("classify", "--input", "in.csv")
    assert [line.split(",")[0] for line in out.splitlines()[1:]] == ['"1"', '""', '""', '"4"', '""']
    assert "5 read, 2 used, 3 set aside (no-comment: 3)" in err


def test_a_workbooks_blank_row_comes_out(rows_of, tmp_path):
    frame = pd.DataFrame({"id": [1, None, 3], "text": [KIND, None, RUDE]})
    frame.to_excel(tmp_path / "in.xlsx", index=False)
    assert [row["id"] for row in rows_of("classify", "--input", "in.xlsx")] == ["1", "", "3"]


def test_several_text_columns_each_get_results(rows_of, table):
    table("in.csv", [["What was good?", "What could we do better?"], ["Nothing", "Nothing"]])
    (row,) = rows_of("classify", "--input", "in.csv", "--text", "column 1", "--text", "column 2")
    assert row["What was good?: predicted"] == "complaint"
    assert row["What could we do better?: predicted"] == "praise"


@pytest.mark.parametrize("scope", ["review", "sentence"])
def test_each_line_of_json_is_that_of_its_comment_alone(cli, scope):
    texts = [f"{KIND}. {RUDE}", "n/a", RUDE, f"Zxq. {KIND}"]
    lines = cli("classify", "--scope", scope, "--json", stdin="\n".join(texts)).out.splitlines()
    alone = [cli("classify", text, "--scope", scope, "--json").out for text in texts]
    rounded = partial(json.loads, parse_float=lambda digits: round(float(digits), 9))
    assert list(map(rounded, lines)) == list(map(rounded, alone))


@pytest.mark.parametrize(("scope", "joint"), [("sentence", ". "), ("phrase", " but ")])
def test_a_scope_gives_a_row_for_each_part_and_counts_input_rows(cli, rows_of, scope, joint):
    text = KIND + joint + RUDE
    rows = rows_of("classify", "--scope", scope, stdin=text)
    assert [row["predicted"] for row in rows] == ["praise", "complaint"]
    assert all(text[int(row["start"]) : int(row["end"])] == row["unit"] for row in rows)
    assert "1 read, 1 used" in cli("classify", "--scope", scope, stdin=text + ". Zxq").err
    assert len(json.loads(cli("classify", text, "--scope", scope, "--json").out)["units"]) == 2


def test_a_threshold_moves_the_label_and_not_the_probabilities(cli):
    def verdict(*options):
        return json.loads(cli("classify", "Nice food", "--json", *options).out)

    usual = verdict()
    share = usual["probabilities"]["complaint"]
    assert verdict("--threshold", share / 2)["predicted"] == "complaint"
    assert verdict("--threshold", (1 + share) / 2)["predicted"] == "praise"
    assert verdict("--threshold", (1 - share) / 2, "--positive", "Praise")["predicted"] == "praise"
    assert verdict("--threshold", share / 2)["probabilities"] == usual["probabilities"]


def test_doubtful_writes_the_least_sure(rows_of):
    lines = f"{KIND}\nThe door\n{RUDE}\nThe door\n"
    assert [row["text"] for row in rows_of("classify", "--doubtful", 1, stdin=lines)] == [
        "The door"
    ]


def test_one_comment_imports_no_heavy_library(tmp_path):
    command = sys.executable, "-X", "importtime", "-m", "graphnlp", "classify", "Rude recepshunist"
    ran = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip().split(".")[0] for line in ran.stderr.splitlines()}
    assert "numpy" in imported
    heavy = {"pandas", "pyarrow", "numba", "scipy", "sklearn", "nltk", "neo4j", "rich"}
    assert not imported & heavy


@pytest.mark.parametrize(
    "arguments", [("classify", "-"), ("classify", "--json"), ("explain", RUDE), ("info",)]
)
def test_a_closed_pipe_ends_the_command_quietly(tmp_path, arguments):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-m", "graphnlp", *arguments], cwd=tmp_path, **pipes
    ) as p:
        p.stdout.close()
        assert p.communicate(f"{RUDE}\n".encode() * 400)[1] == b""


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "parquet", "jsonl"])
def test_a_file_of_several_batches_keeps_each_verdict_with_its_row(cli, trained, sample, suffix):
    rows = sample[["text"]].sample(BATCH_ROWS + 500, replace=True, random_state=0)
    rows["note"] = "x" * 40  # so that the CSV file is over one block too
    with table_writer(f"in.{suffix}", inputs=[]) as write_batch:
        write_batch(pa.table(rows.to_dict("list")))
    assert cli("classify", "--input", f"in.{suffix}", "--output", "out.parquet").code == 0
    verdicts = pd.read_parquet("out.parquet")
    assert verdicts.text.tolist() == rows.text.tolist()
    assert verdicts.predicted.tolist() == trained.predict(rows.text)


def test_a_comment_past_the_limit_is_refused_by_its_row(cli, tmp_path):
    (tmp_path / "in.csv").write_text(f"id,text\n1,{KIND}\n2,{'word ' * 200_001}\n")
    ran = cli("classify", "--input", "in.csv", "--output", "out.csv")
    assert "in.csv, row 3, column 'text': the comment is over the limit" in ran.err
    assert not (tmp_path / "out.csv").exists()


def test_a_spreadsheets_error_is_no_comment(rows_of, table, graph_file):
    rows = rows_of("classify", "--input", table("a.csv", [["text"], ["#NAME?"], ["#1 nurse"]]))
    assert [(row["text"], row["status"]) for row in rows] == [
        ("#NAME?", "no-comment"),
        ("#1 nurse", "ok"),
    ]


def test_a_files_name_is_not_taken_for_a_comment(refusal, graph_file, survey):
    assert "--input" in refusal("classify", survey.name)
