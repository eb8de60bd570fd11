import io
import sys

import pandas as pd
import pytest


def test_train_then_rate_then_draw(cli, reviews_file, tmp_path):
    (tmp_path / "keywords.csv").write_text("aspect,keyword\nstaff,reception\nstaff,zebra\n")
    options = "--rating", "staff", "--keywords", "keywords.csv", "--width", 8, "--epochs", 1
    trained = cli("network", "train", reviews_file, *options)
    assert "400 used" in trained.err
    assert "too rare to use: zebra" in trained.err
    rated = pd.read_csv(io.StringIO(cli("network", "rate", reviews_file).out))
    assert rated.predicted_staff.between(1, 5).sum() == 400
    assert cli("network", "draw", reviews_file, "--row", 3).code == 0
    assert (tmp_path / "attention.html").read_text().count("<h2>Row 3</h2>") == 1


def test_a_blank_review_keeps_its_row_and_has_no_rating(cli, network_file, tmp_path):
    (tmp_path / "new.csv").write_text("id,text,specialty\n1,,GP\n2,Staff were lovely,GP\n")
    rated = pd.read_csv(io.StringIO(cli("network", "rate", "new.csv").out))
    assert rated.predicted_staff.isna().tolist() == [True, False]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train reviews.csv --rating staff", "--replace"),
        ("train reviews.csv --rating staff --network reviews.csv --replace", "also an input"),
        ("train reviews.csv --rating staff --network nowhere/new", "Cannot write"),
        ("rate reviews.csv --network missing", "no network"),
        ("rate reviews.csv --network reviews.csv", "cannot be read as a network"),
        ("draw reviews.csv --row 999", "row 999"),
        ("draw reviews.csv --output reviews.csv", ".html"),
    ],
)
def test_a_mistake_gets_one_line_and_loses_nothing(
    cli, reviews_file, network_file, tmp_path, arguments, message
):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    ran = cli("network", *arguments.split())
    assert (ran.code, ran.err.count("\n")) == (1, 1)
    assert message in ran.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_without_pytorch_the_extra_is_named(cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)
    monkeypatch.delitem(sys.modules, "graphnlp.aspects.network.rater")
    assert "[neural]" in cli("network", "rate", "reviews.csv").err
