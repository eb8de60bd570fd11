"""Kinds of ordinary input that text classifiers often get wrong."""

import csv
import json
import os
import subprocess
import sys

import openpyxl
import pandas as pd
import pytest

import graphnlp
from graphnlp.methods.registry import METHODS

GOOD, BETTER = "What was good?", "What could we do better?"


def outcome(graph, text):
    verdict = graph.explain(text)
    assert verdict.predicted
    return verdict.predicted, verdict.probability


def frame_of(rows):
    return pd.DataFrame(rows, columns=["text", "label"])


@pytest.fixture
def classified(cli, graph_file, tmp_path):
    """The rows that `classify` writes for a file's bytes, as the csv module reads them."""

    def run(content):
        (tmp_path / "in.csv").write_bytes(content)
        assert cli("classify", "--input", "in.csv", "--output", "out.csv").code == 0
        with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return run


@pytest.mark.parametrize(
    ("frame", "spellings"),
    [
        ("The food {} good", ["was not", "wasn’t", "wasn't", "wasnt", "WAS NOT", "wasn´t"]),
        ("I {} sleep", ["could not", "couldn’t", "couldnt", "COULDN'T"]),
        ("I {} park", ["can not", "cannot", "can’t", "cant"]),
    ],
)
def test_every_spelling_of_a_contraction_is_the_same_and_is_quoted_as_typed(
    trained, frame, spellings
):
    texts = [frame.format(spelling) for spelling in spellings]
    assert len({outcome(trained, text) for text in [*texts, texts[0].upper()]}) == 1
    for text in texts:
        for evidence in trained.explain(text).evidence:
            assert evidence.text == ", ".join(text[start:end] for start, end in evidence.spans)


@pytest.mark.parametrize("text", ["The pain was {}controlled", "The staff were {}helpful"])
def test_a_negator_changes_the_verdict(trained, text):
    plain, negated = (trained.explain(text.format(word)) for word in ("", "not "))
    assert negated.probabilities["complaint"] > plain.probabilities["complaint"]


@pytest.mark.parametrize("method", sorted(METHODS.keys() - {"keywords", "llm"}))
@pytest.mark.parametrize("negator", ["not", "never"])
def test_no_method_drops_a_negator(method, negator):
    texts = ["The pain was controlled", f"The pain was {negator} controlled"]
    graph = graphnlp.train(frame_of([(texts[0], "praise"), (texts[1], "complaint")] * 6))
    plain, negated = graph.classify(texts, method=method, details=True).probability_complaint
    assert plain <= 0.5 < negated


@pytest.mark.parametrize(
    ("text", "label", "phrase"),
    [
        ("No complaints about the ward", "praise", "No complaints"),
        ("No problems at all", "praise", "No problems"),
        ("Could not have been kinder", "praise", "not have been"),
        ("Couldn't fault the nurses", "praise", "n't fault"),
        ("Nobody helped me wash", "complaint", "Nobody helped"),
        ("Nobody explained my tablets", "complaint", "Nobody explained"),
    ],
)
def test_a_negator_and_what_it_negates_are_one_piece_of_evidence(trained, text, label, phrase):
    verdict = trained.explain(text)
    assert verdict.predicted == label
    assert phrase in verdict.evidence[0].text


@pytest.mark.parametrize("joint", [", ", ". ", "; ", " - ", " — "])
@pytest.mark.parametrize("clause", ["friendly nurses", "lovely staff"])
def test_negation_ends_with_its_clause(trained, joint, clause):
    assert trained.predict([f"No delays{joint}{clause}"]) == ["praise"]


@pytest.mark.parametrize("answer", ["Nothing", "nothing.", "Nothing at all", "Nothing really"])
def test_the_question_is_an_input(trained, answer):
    assert trained.predict([answer] * 2, [BETTER, GOOD]) == ["praise", "complaint"]
    assert trained.predict([answer], BETTER.upper().rstrip("?")) == ["praise"]


def test_an_emoji_is_a_token_spaced_or_not():
    graph = graphnlp.train(frame_of([("ward ❤️", "praise"), ("ward 😡", "complaint")] * 6))
    assert graph.predict(["Midwives ❤️", "Car park😡😡"]) == ["praise", "complaint"]
    assert outcome(graph, "ward😡😡ward") == outcome(graph, "ward 😡 😡 ward")
    assert outcome(graph, "ward❤") == outcome(graph, "ward ❤️")


def test_numbers_and_initials_survive(trained):
    graph = graphnlp.train(frame_of([("waited 9", "complaint"), ("waited 2", "praise")] * 6))
    assert graph.predict(["I waited 9 hours", "I waited 2 hours"]) == ["complaint", "praise"]
    assert any("A&E" in e.text for e in trained.explain("I waited 9 hours in A&E").evidence)


@pytest.mark.parametrize("mark", ".,!?;:")
def test_a_missing_space_after_a_mark_changes_nothing(trained, mark):
    texts = (f"Nurses lovely{mark}{space}Toilets filthy" for space in ("", " "))
    assert len({outcome(trained, text) for text in texts}) == 1


def test_cells_that_look_missing_or_numeric_stay_text(classified):
    cells = [("007", "None"), ("1e3", "null"), ("NA", "NA"), ("0.10", "NaN")]
    rows = classified("\n".join(map(",".join, [("id", "text"), *cells])).encode())
    assert [(row["id"], row["text"]) for row in rows] == cells
    assert "no-comment" not in {row["status"] for row in rows}


def test_a_file_of_non_answers_gets_no_labels(classified):
    texts = ["", "   ", "???", "-", "...", "\u00a0", "Did not answer", "DID NOT ANSWER."]
    rows = classified("".join(["id,text\n", *(f"1,{text}\n" for text in texts)]).encode())
    results = [(row["status"], row["predicted"], row["probability"]) for row in rows]
    assert results == [("no-comment", "", "")] * len(texts)


@pytest.mark.parametrize("text", ["zxq vrb", "Zxq, vrb!", "qqqqqqqq"])
@pytest.mark.parametrize("question", [None, GOOD])
def test_unknown_words_are_no_evidence(trained, text, question):
    verdict = trained.explain(text, question)
    assert (verdict.status, verdict.predicted, verdict.evidence) == ("no-evidence", None, [])


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_row_comes_out_in_order_and_untouched(classified, line_end):
    lines = ["text,note", "So kind, a ", ",b", "So kind,03", '"Two\nlines","d,""e"""', "Rude,"]
    rows = classified(line_end.join(lines).encode())
    assert [row["text"] for row in rows] == ["So kind", "", "So kind", "Two\nlines", "Rude"]
    assert [row["note"] for row in rows] == [" a ", "b", "03", 'd,"e"', ""]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_changes_nothing_and_output_is_marked_for_excel(
    classified, tmp_path, encoding
):
    content = "id,text\n1,The café wasn’t open\n"
    assert classified(content.encode(encoding)) == classified(content.encode())
    assert "The café wasn’t open".encode() in (written := (tmp_path / "out.csv").read_bytes())
    assert written.startswith(b"\xef\xbb\xbf")


def test_spellings_of_a_label_or_a_rating_are_one():
    labels = ["Complaint", "complaint ", "COMPLAINT", "Complaint", "Praise", "Praise"]
    frame = pd.DataFrame({"text": ["rude"] * 4 + ["kind"] * 2, "label": labels})
    frame["stars"] = ["4", "4.0", "4", " 4", "5", "5"]
    verdict = graphnlp.train(frame, ratings="stars").explain("rude")
    assert list(verdict.probabilities) == ["Complaint", "Praise"]
    assert list(verdict.ratings["stars"].probabilities) == ["4", "5"]
    with pytest.raises(graphnlp.InputError, match="row 3, column 'stars'"):
        graphnlp.train(frame.assign(stars=["4", "4", "4o", "4", "5", "5"]), ratings="stars")


@pytest.mark.parametrize(
    ("text", "times"), [("Good nurses, bad food. ", 10), ("Rude staff! ", 10), ("superb ", 500)]
)
def test_repetition_adds_no_confidence(trained, text, times):
    once, often = trained.explain(text), trained.explain(text * times)
    assert often.predicted == once.predicted
    assert often.probability == pytest.approx(once.probability, abs=1e-6)
    assert sum(often.probabilities.values()) == pytest.approx(1)


@pytest.mark.parametrize("word", ["rude", "zorbly"])
def test_a_rare_label_wins_on_its_own_word(sample, word):
    praise = [(text, "praise") for text in sample.text[sample.label == "praise"][:95]]
    places = "nurse", "doctor", "desk", "ward", "man"
    graph = graphnlp.train(frame_of(praise + [(f"{word} {at}", "complaint") for at in places]))
    assert graph.predict([f"{word} porter"]) == ["complaint"]


def test_row_order_and_threads_change_nothing(trained, sample):
    shuffled = graphnlp.train(sample.sample(frac=1, random_state=1), context="question")
    texts = sample.text.tolist() * 30
    assert shuffled.classify(texts, threads=3).equals(trained.classify(texts, threads=1))


def test_the_hash_seed_changes_nothing(sample, tmp_path):
    sample[:80].to_csv(tmp_path / "in.csv", index=False)
    script = (
        "import graphnlp, json; graph = graphnlp.train('in.csv');"
        "print(json.dumps(graph.explain('Kind nursse, but no food and a long wait').to_dict()))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert json.loads(first)["evidence"]
    assert first == second


def test_an_export_holds_no_rare_word(sample, tmp_path):
    frame = pd.concat([sample[:150], frame_of([("Nurse Zorblatt77 was kind", "praise")])])
    graph = graphnlp.train(frame, graph=tmp_path / "whole.graph")
    graph.teach("Quillfeather was rude", "complaint")
    graph.export(tmp_path / "shared.graph")
    for word in b"zorblatt77", b"quillfeather":
        assert word in (tmp_path / "whole.graph").read_bytes().lower()
        assert word not in (tmp_path / "shared.graph").read_bytes().lower()


def test_an_empty_home_and_no_network_are_enough(sample, tmp_path):
    sample[:80].to_csv(tmp_path / "in.csv", index=False)
    (home := tmp_path / "home").mkdir()
    script = """
import sys

def refuse(event, _):
    assert event not in ("socket.connect", "socket.getaddrinfo"), event

sys.addaudithook(refuse)
import graphnlp
graphnlp.train("in.csv", graph="g.graph")
print(*graphnlp.open("g.graph").predict(["Wonderful, kind nurses"]))
"""
    bare = {"HOME": str(home), "PATH": os.defpath}
    out = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=bare)
    assert out.strip() == b"praise"


CODE = ["=SUM(A1:A9) rude", "@A1 rude", "<script>rude()</script>", "rude '}) DETACH DELETE n //"]


def test_code_stays_text_in_csv_and_workbooks(cli, classified, tmp_path):
    rows = classified(pd.DataFrame({"id": 1, "text": CODE}).to_csv(index=False).encode())
    assert [row["text"] for row in rows] == [f"'{CODE[0]}", f"'{CODE[1]}", *CODE[2:]]
    cli("classify", "--input", "out.csv", "--output", "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["B"][1:]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in CODE]


def test_code_stays_text_in_a_report(cli, graph_file, tmp_path):
    pd.DataFrame({"text": CODE * 5}).to_csv(tmp_path / "in.csv", index=False)
    assert cli("report", "in.csv", "--comments", "--output", "out.html").code == 0
    assert "<script>rude" not in (tmp_path / "out.html").read_text("utf-8")


def test_code_stays_text_in_a_store(place):
    frame = frame_of([*((text, "complaint") for text in CODE), *[("kind", "praise")] * 4])
    with graphnlp.train(frame, graph=place[0], name=place[1]) as graph:
        assert graph.predict(CODE) == ["complaint"] * 4
        assert {comment.text for comment in graph.examples("rude", limit=9)} == set(CODE)


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"The nurse was{space}not{space}friendly"
            for space in ("\n", "\r\n", "\u00a0", "\u2009")
        ),
        *(f"The nur{mark}se was no{mark}t friendly" for mark in "\u00ad\u200b\u2060\ufeff"),
    ],
)
def test_odd_spaces_and_invisible_characters_change_nothing(trained, text):
    assert outcome(trained, text) == outcome(trained, "The nurse was not friendly")
