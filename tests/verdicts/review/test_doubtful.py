import pandas as pd

from graphnlp.verdicts.review import doubtful as module
from graphnlp.verdicts.review.doubtful import doubtful


def picked(count, *rows):
    frame = pd.DataFrame(rows, columns=["text", "predicted", "probability"])
    return doubtful(frame.assign(question="", status="ok"), count)["text"].tolist()


def test_the_labels_take_turns_until_one_runs_out():
    unsure = [(f"word{n}", "praise", 0.51 + n / 100) for n in range(5)]
    assert picked(4, *unsure, ("sure", "complaint", 0.9)) == ["word0", "sure", "word1", "word2"]


def test_a_comment_with_many_copies_comes_before_one_that_is_less_sure():
    copies = [(text, "praise", 0.8) for text in ("Parking", "parking.", "PARKING!")]
    assert picked(9, ("Tea", "praise", 0.5), *copies) == ["Parking", "Tea"]


def test_a_near_copy_of_a_pick_gives_way_to_something_new():
    long = "the wait in the corridor by the lifts was about what I had expected"
    rows = (long, "praise", 0.5), (f"{long} really", "praise", 0.51), ("Tea", "praise", 0.6)
    assert picked(2, *rows) == [long, "Tea"]


def test_more_can_be_picked_than_are_compared(monkeypatch):
    monkeypatch.setattr(module, "_CANDIDATES", 2)
    rows = [(f"word{n}", "praise", 0.6) for n in range(5)]
    assert picked(4, *rows) == ["word0", "word1", "word2", "word3"]


def test_a_file_with_no_comments_gives_only_headings(trained, tmp_path):
    trained.classify_file(pd.DataFrame({"text": ["", "n/a"]}), tmp_path / "picks.csv", doubtful=5)
    assert pd.read_csv(tmp_path / "picks.csv").empty
