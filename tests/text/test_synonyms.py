import pandas as pd
import pytest

import graphnlp


def test_common_abbreviations_are_spelt_out(read):
    expected = "appointment doctor medication hours accident and emergency"
    assert read("Appt Dr meds HRS A&E") == expected


@pytest.mark.parametrize("written", ["OT", "dr", "w/e", "o.t.", "c-sec", "day op", "pt's"])
def test_a_users_abbreviation_works_however_it_is_punctuated(read, written):
    assert read(f"my {written} visit", abbreviations={written: "Own Words"}).startswith(
        "my own words"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The Medics came", "the doctor came"),
        ("front desk and front door", "reception and front door"),
        ("front desk staff", "receptionist"),
        ("front, desk", "front , desk"),
        ("loo", "rest room"),
    ],
)
def test_the_longest_listed_word_or_phrase_is_replaced(read, text, expected):
    synonyms = {
        "medic": "doctor",
        "front desk": "reception",
        "front desk staff": "receptionist",
        "loo": "rest room",
    }
    assert read(text, synonyms=synonyms) == expected


def test_a_listed_word_is_not_respelt_first(read):
    assert read("medic", known=["media"], synonyms={"medic": "doctor"}) == "doctor"


def test_a_graph_keeps_its_dictionary_and_evidence_shows_it(tmp_path):
    texts = ["rude reception", "slow reception", "kind nurse", "lovely nurse"] * 3
    frame = pd.DataFrame({"text": texts, "label": (["bad"] * 2 + ["good"] * 2) * 3})
    dictionary = tmp_path / "same.csv"
    dictionary.write_text("Written,Meaning\nFront Desk,reception\n")
    graphnlp.train(frame, synonyms=dictionary, graph=tmp_path / "g.graph")
    dictionary.unlink()

    graph = graphnlp.open(tmp_path / "g.graph")
    verdict = graph.explain("Rude Front desk")
    assert verdict.probabilities == graph.explain("rude reception").probabilities
    assert verdict.evidence[0].substitutions == {"Front desk": "reception"}
    assert verdict.evidence[0].spans == [(0, 15)]


@pytest.mark.parametrize(
    "content", ["a,b\nx,y\n", "written,meaning\nx,\n", "written,meaning\nx,y\nX,z\n"]
)
def test_a_faulty_dictionary_is_named(read, tmp_path, content):
    (tmp_path / "same.csv").write_text(content)
    with pytest.raises(graphnlp.InputError, match=r"same\.csv"):
        read("x", synonyms=tmp_path / "same.csv")
