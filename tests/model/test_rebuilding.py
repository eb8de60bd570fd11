"""Adding comments, forgetting them, and exporting."""

from pathlib import Path

import pandas as pd
import pytest

import graphnlp
from graphnlp.stores.locations import is_address
from tests.graphs import contents, differing, leftovers, opened, options, query, saved

KNIFE = "This surgeon is knife happy"
SECRET = "Nurse zorblatt77 wasn’t kind to me"


def train_at(place, rows, **choices):
    return graphnlp.train(rows, graph=place[0], name=place[1], **choices)


def with_secret(rows, times=1, **cells):
    ids = [f"s{number}" for number in range(times)]
    secret = pd.DataFrame({"id": ids, "text": SECRET, "label": "complaint", **cells})
    return pd.concat([rows, secret]).fillna("")


def test_adding_gives_the_graph_of_both_files_and_again_changes_nothing(sample, place):
    first, second = sample[:50], sample[50:90]
    train_at(place, first, context="question")
    graph = train_at(place, second, add=True)
    assert differing(graph, graphnlp.train([first, second], context="question")) == []

    before = graph.store.snapshot()
    train_at(place, second[::-1], add=True)
    assert graph.store.snapshot() is before


def test_two_people_who_wrote_the_same_words_both_count(sample, place):
    train_at(place, sample[:40])
    twins = pd.DataFrame({"text": ["Superb tea"] * 2, "label": "praise"})
    later = pd.DataFrame({"text": ["Superb tea", "Cold tea"], "label": ["praise", "complaint"]})
    for rows in twins, twins, later:
        graph = train_at(place, rows, add=True)
    assert len(graph.examples("Superb tea", limit=9)) == 3


def test_overlapping_exports_count_once_with_an_id_and_the_later_label_wins(sample, place):
    rows = sample[:90].copy()
    train_at(place, rows[:60], id="id")
    rows.loc[45, "label"] = "praise" if rows["label"][45] == "complaint" else "complaint"
    graph = train_at(place, rows[40:], add=True)
    assert differing(graph, graphnlp.train(rows, id="id")) == []


@pytest.mark.parametrize("left_out", ["label", "topics", "question", "ward", "stars"])
def test_a_correction_keeps_the_stored_cells_of_columns_that_it_lacks(sample, tmp_path, left_out):
    rows, place = sample[:90].assign(stars=[1, 5] * 45), (tmp_path / "phrases.graph", None)
    columns = {"id": "id", "context": "question", "topics": "topics"}
    columns |= {"features": "ward", "ratings": "stars"}
    before = contents(train_at(place, rows, **columns))
    assert contents(train_at(place, rows[20:70].drop(columns=left_out), add=True)) == before


@pytest.mark.parametrize("first", ["with topics", "without"])
def test_comments_from_a_file_without_topics_do_not_count_as_having_none(sample, tmp_path, first):
    place = tmp_path / "phrases.graph", None
    files = [(sample[:200], {"topics": "topics"}), (sample[200:].drop(columns="topics"), {})]
    for number, (rows, columns) in enumerate(files[:: 1 if first == "with topics" else -1]):
        graph = train_at(place, rows, add=number > 0, **columns)
    alone = graphnlp.train(sample[:200], topics="topics")
    ours, theirs = (graphnlp.evaluate(sample[200:], graph=each).topics for each in (graph, alone))
    assert ours.micro_f1 == pytest.approx(theirs.micro_f1, abs=0.05)
    assert graphnlp.evaluate(graph=graph, folds=3).topics.micro_f1 > 0.4


def test_a_correction_finds_its_row_under_a_heading_that_asks_a_question(sample, tmp_path):
    rows, place = sample[:60].rename(columns={"text": "Why?"}), (tmp_path / "phrases.graph", None)
    before = contents(train_at(place, rows, text="Why?", id="id", context="question"))
    assert contents(train_at(place, rows[["id", "Why?", "label"]], add=True)) == before
    with pytest.raises(graphnlp.InputError, match="one file at a time"):
        train_at(place, [rows, rows[["id", "Why?", "label"]]], add=True)


def test_a_corrected_row_counts_as_used(sample, cli):
    rows = sample[:60].copy()
    rows.to_csv("first.csv", index=False)
    rows.loc[0, "label"] = "praise" if rows["label"][0] == "complaint" else "complaint"
    rows.loc[1, "label"] = rows["label"][1].upper()
    rows[["id", "text", "label"]].to_csv("corrected.csv", index=False)
    cli("train", "first.csv", "--id", "id", "--context", "question")
    said = cli("train", "corrected.csv", "--add").err
    assert "60 read, 1 used, 59 set aside (already in the graph: 59)" in said
    assert "from 60 comments" in said


def test_ids_that_start_again_in_each_export_are_refused(sample, tmp_path):
    place = tmp_path / "phrases.graph", None
    before = contents(train_at(place, sample[:40], id="id"))
    with pytest.raises(graphnlp.InputError, match="--id"):
        train_at(place, sample[40:80].assign(id=range(1, 41)), add=True)
    assert contents(opened(place)) == before


@pytest.mark.parametrize("at_once", [True, False])
@pytest.mark.parametrize("starts", [(0, 0, 0), (0, 30, 60)])
def test_overlapping_exports_count_once_without_an_id(sample, tmp_path, at_once, starts):
    files = [sample[start:stop] for start, stop in zip(starts, (50, 80, 120), strict=True)]
    place = tmp_path / "phrases.graph", None
    for number, rows in enumerate([files] if at_once else files):
        graph = train_at(place, rows, add=number > 0)
    assert graph.header.version == graphnlp.train(sample[:120]).header.version


def test_exports_for_the_year_to_date_count_once_though_a_column_changes(sample, tmp_path):
    place = tmp_path / "phrases.graph", None
    for month in range(1, 6):
        graph = train_at(place, sample[: 30 * month].assign(exported=month), add=month > 1)
    assert graph.header.version == graphnlp.train(sample[:150]).header.version


def test_lessons_survive_adding_and_replacing_keeps_those_that_apply(sample, place, cli):
    with_secret(sample[:50], label="query").to_csv("january.csv", index=False)
    sample[50:90].to_csv("february.csv", index=False)
    cli("train", "january.csv", *options(place))
    opened(place).teach(KNIFE, "complaint")
    opened(place).teach("When do you open?", "query")
    assert cli("train", "february.csv", "--add", *options(place)).code == 0
    assert len(opened(place).lessons) == 2

    said = cli("train", "february.csv", "--replace", *options(place)).err
    assert "Lessons kept from the old graph: 1." in said
    assert "the label 'query' (1)" in said
    assert opened(place).explain("The surgeon is knife happy").evidence[0].source == "lesson"


def test_forgetting_leaves_the_graph_that_training_without_it_gives(sample, place, cli):
    graph = train_at(place, with_secret(sample[:60], 2), id="id", context="question")
    graph.teach(SECRET, "complaint")
    graph.teach(KNIFE, "complaint")
    ran = cli("forget", " nurse ZORBLATT77 wasn't kind to me. ", *options(place))
    assert "Training comments: 2. Lessons: 1." in ran.err

    never_told = graphnlp.train(sample[:60], id="id", context="question")
    never_told.teach(KNIFE, "complaint")
    assert differing(graph, never_told) == []
    assert leftovers(place) == []
    if is_address(place[0]):
        anywhere = (
            "MATCH (n:Pattern|Comment) WHERE coalesce(n.text, n.name) CONTAINS $word RETURN n"
        )
        assert query(place[0], anywhere, word="zorblatt77") == []
    else:
        files = [path for path in Path(place[0]).parent.iterdir() if path.is_file()]
        assert not any(b"zorblatt" in path.read_bytes() for path in files)


def test_forgetting_a_lesson_leaves_the_graph_as_it_was(sample, place):
    untaught = graphnlp.train(sample[:40])
    graph = saved(untaught, place)
    graph.teach(KNIFE, "complaint")
    assert graph.forget(KNIFE) == (0, 1)
    assert differing(graph, untaught) == []


@pytest.mark.parametrize("text", ["Nurse zorblatt77", "Notable", ""])
def test_only_a_whole_comment_is_forgotten(sample, cli, text):
    rows = pd.concat([with_secret(sample[:40]), sample[:1].assign(text="Not able")])
    before = contents(graphnlp.train(rows, graph="phrases.graph"))
    ran = cli("forget", text)
    assert (ran.code, contents(graphnlp.open())) == (1, before)
    assert "Give the whole comment" in ran.err


def test_forgetting_the_only_comment_of_one_of_two_labels_names_the_ways_out(sample):
    graph = graphnlp.train(with_secret(sample[sample["label"] == "praise"][:10]))
    with pytest.raises(graphnlp.InputError, match=r"Nothing was forgotten.*--add.*remove"):
        graph.forget(SECRET)


def test_a_lesson_outlives_the_last_comment_with_its_label(sample):
    graph = graphnlp.train(with_secret(sample[:40], label="query"))
    graph.teach(KNIFE, "query")
    graph.forget(SECRET)
    graph.teach("Superb tea", "praise")
    assert len(graph.lessons) == 2
    assert graph.predict([KNIFE]) == ["query"]


def test_an_export_holds_nothing_seen_in_under_five_comments(sample, tmp_path):
    rare = {"question": "Zorblatt asks?", "ward": "Zorblatt ward", "topics": "Zorblatt topic"}
    rows = with_secret(sample, 4, **rare)
    graph = graphnlp.train(rows, id="id", context="question", features="ward", topics="topics")
    graph.teach("Dr Quuxley is knife happy", "complaint")
    shared = graph.export(tmp_path / "shared.graph")

    written = (tmp_path / "shared.graph").read_bytes().lower()
    assert b"zorblatt" not in written
    assert b"quuxley" not in written
    stored = shared.store.snapshot()
    seen = stored.counts.sum(axis=1)
    assert not ((seen > 0) & (seen < 5)).any()
    assert all(count >= 5 for name, count in zip(stored.names, seen, strict=True) if name)
    assert (stored.comment_columns, shared.lessons) == ({}, [])
    texts = ["The staff were very kind", "Nobody helped me and the staff were rude"]
    assert shared.predict(texts) == ["praise", "complaint"]


@pytest.mark.parametrize(
    "copy",
    [
        "Mrs Zorblatt was never told about her lymphoma",
        "Mrs Zorblatt was never told about her lymphoma (see note {})",
        "Mrs Zorblatt was never told on ward {} about her lymphoma",
        "Zorblatt has lymphoma",
    ],
)
def test_copies_of_one_comment_do_not_bring_it_into_an_export(sample, tmp_path, copy):
    copies = pd.DataFrame({"text": map(copy.format, range(9)), "label": "complaint"})
    graphnlp.train(pd.concat([sample, copies])).export(tmp_path / "shared.graph")
    assert b"zorblatt" not in (tmp_path / "shared.graph").read_bytes().lower()


def test_an_export_names_no_label_of_under_five_comments(sample, tmp_path):
    graph = graphnlp.train(with_secret(sample[:200], label="zorblatt"))
    assert graph.export(tmp_path / "shared.graph").labels == ["complaint", "praise"]
    assert b"zorblatt" not in (tmp_path / "shared.graph").read_bytes()


def test_an_export_with_one_label_left_is_refused(sample, tmp_path):
    graph = graphnlp.train(with_secret(sample[sample["label"] == "praise"][:20]))
    with pytest.raises(graphnlp.InputError, match="two labels with 5 or more"):
        graph.export(tmp_path / "shared.graph")


def test_an_export_replaces_only_an_export(graph_file, cli):
    assert [cli("export", "shared.graph").code for _ in range(2)] == [0, 0]
    assert "would be lost" in cli("export", graph_file).err
    ran = cli("train", "sample", "--add", "--graph", "shared.graph")
    assert "an exported graph has none" in ran.err


def test_an_export_names_a_common_phrase_whose_every_spelling_is_rare(sample, tmp_path):
    long = sample[sample["text"].str.count(" ") > 12][:6]
    marked = long.assign(text=long["text"] + " The zorblax" + ["s", "ed", "ing"] * 2)
    rows = pd.concat([sample.drop(long.index), marked])
    shared = graphnlp.train(rows).export(tmp_path / "shared.graph")
    assert shared.family("the zorblaxs").phrase.text == "the zorblax"
