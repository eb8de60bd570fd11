import pytest

from graphnlp.aspects.discovery import discover_keywords
from graphnlp.aspects.keywords import parse_aspects, read_keywords
from graphnlp.errors import InputError


def test_each_aspect_gets_words_of_its_own_as_they_were_spelt(reviews):
    found = discover_keywords(reviews.text.tolist(), {"Staff": [], "time": ["waiting"]}, top=3)
    assert found["Staff"][:2] == ["staff", "reception"]
    assert found["time"][0] == "wait"
    assert not set(found["time"]) & set(found["Staff"])


@pytest.mark.parametrize("size", [0, 400])
def test_an_aspect_that_nobody_names_is_refused_with_the_remedy(reviews, size):
    with pytest.raises(InputError, match="punctuality=WORD"):
        discover_keywords(reviews.text.tolist()[:size], {"punctuality": []})


def test_aspects_have_distinct_names_and_may_have_hints():
    assert parse_aspects(["staff", " time = wait, late"]) == {"staff": [], "time": ["wait", "late"]}
    with pytest.raises(InputError, match="name of its own"):
        parse_aspects(["staff", "Staff"])


def test_an_edited_file_is_read_as_it_was_meant(tmp_path):
    path = tmp_path / "keywords.csv"
    path.write_text('Keyword,Aspect\nnurse,staff\n,staff\n" front desk, rude",Staff \n')
    assert read_keywords(path) == {"staff": ["nurse", "front desk", "rude"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [("aspect,keyword\nstaff,nurse\n,desk\n", "row 3"), ("topic,word\na,b\n", "headings")],
)
def test_a_faulty_file_is_refused(tmp_path, content, message):
    (tmp_path / "keywords.csv").write_text(content)
    with pytest.raises(InputError, match=message):
        read_keywords(tmp_path / "keywords.csv")


def test_the_command_writes_a_file_and_never_loses_edits_or_its_input(cli, reviews_file):
    command = "aspects", reviews_file, "--aspect", "staff", "--top", 2, "--output"
    assert cli(*command, "keywords.csv").code == 0
    assert set(read_keywords("keywords.csv")["staff"]) == {"staff", "reception"}
    assert "--replace" in cli(*command, "keywords.csv").err
    assert cli(*command, "keywords.csv", "--replace").code == 0
    assert "also an input" in cli(*command, reviews_file, "--replace").err


def test_python_and_the_command_line_read_words_alike(reviews, cli):
    texts = reviews.text.str.replace("Visit", "Appt")
    texts.to_frame().to_csv("reviews.csv", index=False)
    printed = cli("aspects", "reviews.csv", "--aspect", "appointment", "--top", "3").out
    found = discover_keywords(texts.tolist(), {"appointment": []}, top=3)["appointment"]
    assert [line.split(",")[1].strip('"') for line in printed.splitlines()[1:]] == found
