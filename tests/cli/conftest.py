import csv
import io

import pytest

PRAISE = ["Kind nurses", "Lovely kind doctor", "Friendly and quick", "Lovely friendly team"]
COMPLAINTS = ["Rude porter", "Cold food, rude cook", "Dirty and cold", "Dirty toilets"]


@pytest.fixture
def table(tmp_path):
    """Save rows as a CSV file where `cli` runs."""

    def save(name, rows, encoding="utf-8"):
        with (tmp_path / name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file).writerows(rows)
        return tmp_path / name

    return save


@pytest.fixture
def labelled():
    return [*([text, "praise"] for text in PRAISE), *([text, "complaint"] for text in COMPLAINTS)]


@pytest.fixture
def survey(table, labelled):
    return table("survey.csv", [["text", "label"], *labelled])


@pytest.fixture
def rows_of(cli):
    """The rows that a command prints as CSV."""

    def run(*arguments, stdin=""):
        code, out, err = cli(*arguments, stdin=stdin)
        assert code == 0, err
        return list(csv.DictReader(io.StringIO(out, newline="")))

    return run


@pytest.fixture
def refusal(cli):
    """The one line with which a command fails."""

    def run(*arguments, stdin=""):
        code, out, err = cli(*arguments, stdin=stdin)
        assert (code, out) == (1, ""), err
        assert err.startswith("Error: ")
        assert err.count("\n") == 1
        return err

    return run
