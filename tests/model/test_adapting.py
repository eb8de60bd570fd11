"""Training on a base: with no labels, some, or a tick box."""

import json

import numpy as np
import pandas as pd
import pytest

import graphnlp
from tests.graphs import differing, opened, options, saved

BETTER = "Is there anything that we should do differently?"
SECRET = "Nurse zorblatt77 was not kind to me"


@pytest.fixture(scope="module")
def base(sample):
    return graphnlp.train(sample[:400], context="question", topics="topics")


@pytest.fixture(scope="module")
def own(sample):
    return sample[400:][["text", "question", "label"]]


@pytest.fixture(scope="module")
def adapted(base, own):
    return graphnlp.train(own.drop(columns="label"), base=base)


def with_jargon(rows):
    """A word that the base has never seen goes with every other complaint."""
    marked = (rows["label"] == "complaint") & (np.arange(len(rows)) % 2 == 0)
    return rows.assign(text=rows["text"].where(~marked, rows["text"] + " Datix raised."))


def test_too_few_comments_leave_the_bases_verdicts_and_topics(base, own, tmp_path):
    graph = graphnlp.train(own[:5].drop(columns="label"), base=base)
    asked = ["The food was cold", "Nothing", "Lovely nurses"], "What was good?"
    theirs, ours = (g.classify(*asked) for g in (base.export(tmp_path / "base.graph"), graph))
    assert ours["probability"].tolist() == pytest.approx(theirs["probability"].tolist(), abs=0.02)
    assert ours["predicted_topics"].tolist() == theirs["predicted_topics"].tolist()


def test_unlabelled_comments_teach_their_own_words(base, own):
    graph = graphnlp.train(with_jargon(own).drop(columns="label"), base=base)
    assert base.predict(["Datix"]) == [""]
    assert graph.explain("Datix").evidence[0].contribution > 0.2
    assert graph.predict(["Datix"]) == ["complaint"]


def test_guesses_are_never_counts_and_the_bases_counts_are_its_own(adapted, base):
    assert adapted.header.totals == {"complaint": 0, "praise": 0}
    assert adapted.header.heads[0].measured == {}
    evidence = adapted.explain("Rude").evidence[0]
    assert (evidence.counts, evidence.lr) == ({"complaint": 0, "praise": 0}, None)
    assert evidence.base_counts == adapted.family("rude").phrase.base_counts
    assert evidence.base_counts == base.family("rude").phrase.counts


def test_given_labels_outweigh_the_base_as_they_grow(base, own):
    turned = own.assign(label=own["label"].map({"complaint": "praise", "praise": "complaint"}))
    few = turned.assign(label=turned["label"].where(np.arange(len(own)) < 4, ""))
    text = ["The staff were rude and I waited for hours"]
    assert graphnlp.train(few, base=base).predict(text) == ["complaint"]
    assert graphnlp.train(turned, base=base).predict(text) == ["praise"]


def test_accuracy_is_held_out_on_given_labels_only(base, own):
    some = own.assign(label=own["label"].where(np.arange(len(own)) < 60, ""))
    header = graphnlp.train(some, base=base).header
    assert header.heads[0].measured["comments"] == sum(header.totals.values()) <= 60


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        ({"complaint": "Concern", "praise": "Compliment"}, ["Compliment", "Concern"]),
        ({"complaint": "negative", "praise": ""}, ["negative", "praise"]),
    ],
)
def test_the_users_names_for_blame_and_praise_are_kept(base, own, names, labels):
    some = own.assign(label=own["label"].map(names).where(np.arange(len(own)) < 12, ""))
    graph = graphnlp.train(some, base=base)
    assert graph.labels == labels
    assert graph.predict(["Rude and dirty"]) == [graph.header.followed] == [names["complaint"]]


def test_a_label_that_the_base_lacks_is_learnt_beside_its_own(base, own):
    queries = [f"Where is room {number}?" for number in range(20)]
    rows = pd.concat([own, pd.DataFrame({"text": queries, "label": "query", "question": ""})])
    texts = ["Where is room 99?", "Rude and dirty", "Wonderful kind staff"]
    assert graphnlp.train(rows, base=base).predict(texts) == ["query", "complaint", "praise"]


def test_a_tick_box_that_is_often_wrong_still_helps_and_is_no_count(sample):
    base, rows = graphnlp.train(sample[:100]), sample[100:]
    content = (rows["label"] == "praise") ^ (np.arange(len(rows)) % 8 == 0)
    ticked = rows[["text"]].assign(box=np.where(content, "Very good", "Poor"))
    graphs = [graphnlp.train(ticked, base=base, score=score) for score in (None, "box")]
    without, helped = ((graph.predict(rows["text"]) == rows["label"]).mean() for graph in graphs)
    assert helped > without + 0.02
    assert not any(graphs[1].header.totals.values())


def test_a_question_is_matched_with_the_bases_by_its_wording_or_as_told(base, own):
    rows = own.drop(columns="label")[:50]
    worded = graphnlp.train(rows.assign(question=BETTER), base=base)
    told = graphnlp.train(rows.assign(question="Q7"), base=base, kind="Q7=good")
    assert worded.predict(["Nothing"], BETTER) == ["praise"]
    assert told.predict(["Nothing"], "Q7") == ["complaint"]


def test_it_stands_alone_and_adding_and_forgetting_keep_their_promises(base, own, place):
    rows = own.drop(columns="label")
    secret = pd.DataFrame({"text": [SECRET], "question": ""})
    first = graphnlp.train(rows, base=base)
    graph = saved(first, place)
    assert differing(graph, first) == []
    assert (
        graph.explain("Rude staff", BETTER).to_dict()
        == first.explain("Rude staff", BETTER).to_dict()
    )

    graphnlp.train(secret, graph=place[0], name=place[1], add=True)
    assert differing(opened(place), graphnlp.train([rows, secret], base=base)) == []
    assert graph.forget(SECRET).comments == 1
    assert differing(graph, first) == []


def test_neither_it_nor_its_export_holds_a_rare_word_of_the_base(sample, own, tmp_path):
    secret = pd.DataFrame({"text": [SECRET], "label": "complaint"})
    base = graphnlp.train(pd.concat([sample[:300][["text", "label"]], secret]))
    graph = graphnlp.train(own[["text"]], base=base)
    shared = graph.export(tmp_path / "shared.graph")
    for each in graph, shared, graphnlp.train(own[["text"]], base=shared):
        assert each.predict(["zorblatt77", "Rude and dirty"]) == ["", "complaint"]


def test_the_command_line_says_what_it_took_and_shows_the_bases_counts(base, own, place, cli):
    base.save("base.graph")
    own[["text"]].rename(columns={"text": BETTER}).to_csv("march.csv", index=False)
    ran = cli("train", "march.csv", "--base", "base.graph", *options(place))
    assert "to ask what could be better" in ran.err
    assert "base: " in cli("classify", "Rude", *options(place)).out
    assert "base: " in cli("explore", "--tree", *options(place)).out
    assert json.loads(cli("info", "--json", *options(place)).out)["base"]["name"] == "base.graph"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "--base starter"),
        (("--score", "text"), "--score goes with --base"),
        (("--base", "nowhere.graph"), "no graph at nowhere.graph"),
        (("--base", "phrases.graph", "--language", "french"), "as its base does"),
        (("--base", "phrases.graph", "--kind", "best"), "--kind one of"),
    ],
)
def test_a_mistake_is_one_line(graph_file, own, cli, arguments, cause):
    own[["text"]].to_csv("march.csv", index=False)
    ran = cli("train", "march.csv", "--graph", "new.graph", *arguments)
    assert (ran.code, ran.err.count("\n")) == (1, 1)
    assert cause in ran.err
