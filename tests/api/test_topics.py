import pandas as pd
import pytest

import graphnlp
from graphnlp.errors import GraphNLPError, InputError, StoreError
from tests.graphs import differing, opened, options, saved

pytestmark = pytest.mark.slow

FOOD = "food, meal, drink"
COLD, QUEUE, WIFI = "The food was cold", "I waited for hours", "The wifi kept dropping"


@pytest.fixture(scope="module")
def rows(sample):
    return sample[:200]


@pytest.fixture(scope="module")
def coded_file(rows, tmp_path_factory):
    path = tmp_path_factory.mktemp("coded") / "coded.graph"
    return graphnlp.train(rows, topics="topics", graph=path)


@pytest.fixture
def coded(coded_file, tmp_path):
    """Its comments were given topics."""
    return saved(coded_file, (tmp_path / "coded.graph", None))


@pytest.fixture
def plain(graph_file):
    return graphnlp.open(graph_file)


def topics(graph, text):
    return {topic.topic for topic in graph.explain(text).topics}


def raised(graph, texts):
    return graph.classify(texts)["predicted_topics"].str.get_dummies("|")


def test_a_graph_without_topics_gains_one_with_evidence_in_either_store(trained, place):
    graph = saved(trained, place)
    added = graph.add_topic("Food", FOOD)
    assert added.words == ["food", "meal", "drink"]
    assert "lunch" in added.related
    assert added.comments >= len(added.examples) > 0

    graph = opened(place)
    found = graph.classify(["Two Meals never came", "Lunch was late", QUEUE])
    assert found["predicted_topics"].tolist() == ["Food", "Food", ""]
    (topic,) = graph.explain("Lunch was late and the meals were cold").topics
    assert [each.text for each in topic.evidence] == ["meals", "Lunch"]


def test_adding_a_topic_changes_no_weight_and_no_count(plain, trained):
    plain.add_topic("Food", FOOD)
    assert differing(plain, trained) == ["header"]


def test_a_phrase_raises_its_topic_only_whole_and_an_unknown_word_is_not_respelt(plain):
    plain.add_topic("Staffing", ["more staff", "wardz"])
    texts = ["You need more staff", "Lovely staff", "No more. Staff left", "Wardz", "Clean wards"]
    assert raised(plain, texts)["Staffing"].tolist() == [1, 0, 0, 1, 0]


def test_a_topic_is_found_in_the_sentence_that_has_its_word(plain):
    plain.add_topic("Food", FOOD)
    found = plain.classify([f"{QUEUE}. {COLD}."], scope="sentence")
    assert found["predicted_topics"].tolist() == ["", "Food"]


def test_words_can_be_given_to_a_topic_and_taken_from_it(plain):
    plain.add_topic("Food", FOOD)
    changed = plain.add_topic("food", "halal", without="lunches, drink")
    assert (changed.name, changed.words) == ("Food", ["food", "meal", "halal"])
    assert raised(plain, ["No halal option", "Lunch was late"])["Food"].tolist() == [1, 0]
    with pytest.raises(InputError, match="no words left"):
        plain.add_topic("Food", without="food, meal, halal")


def test_a_word_of_the_same_stem_can_be_left_out_and_let_in_again(plain):
    texts = ["My medication was late", "Two medications", "A medical student"]
    assert "medical" in plain.add_topic("Drugs", "medication", without="medical").excluded
    assert raised(plain, texts)["Drugs"].tolist() == [1, 1, 0]
    plain.add_topic("Drugs", "medical")
    assert raised(plain, texts)["Drugs"].tolist() == [1, 1, 1]


def test_a_trained_topic_keeps_its_comments_when_it_gains_a_word(coded, sample):
    before = raised(coded, sample.text)
    coded.add_topic("Food", "quinoa")
    assert raised(coded, sample.text).equals(before)
    assert "Food" in topics(coded, "Quinoa again")


def test_renaming_changes_the_name_in_verdicts_and_lessons_and_nothing_else(coded, sample, place):
    graph = saved(coded, place)
    graph.teach(WIFI, topics=["Food"])
    before = raised(graph, sample.text)
    graph.rename_topic("food", "Meals")
    assert raised(graph, sample.text).equals(
        before.rename(columns={"Food": "Meals"}).sort_index(axis=1)
    )
    assert graph.lessons[0].topics == ["Meals"]
    assert topics(graph, WIFI) == {"Meals"}


def test_merged_topics_are_learnt_as_one(coded, rows):
    coded.teach(WIFI, topics=["Food", "Parking"])
    coded.merge_topics("Food", "Parking")
    assert "Food" not in coded.header.topics
    assert "Parking" in topics(coded, COLD) & topics(coded, "The car park was full")
    assert coded.lessons[0].topics == ["Parking"]


def test_topics_too_rare_to_learn_can_be_merged_into_one_that_is_not(rows):
    rare = ["Tea", "Coffee"] * 3 + [""] * (len(rows) - 6)
    graph = graphnlp.train(rows.assign(topics=rare), topics="topics")
    assert [(t.name, t.source) for t in graph.list_topics()] == [
        ("Coffee", "rare"),
        ("Tea", "rare"),
    ]
    graph.merge_topics("Tea", "Coffee")
    assert (graph.header.topics, graph.header.rare_topics) == (["Coffee"], {})


def test_a_removed_topic_leaves_its_lessons_and_can_be_brought_back(coded, coded_file):
    coded.teach(WIFI, "complaint", topics=["Food"])
    coded.remove_topic("Food")
    assert "Food" not in topics(coded, COLD)
    assert [(each.label, each.topics) for each in coded.lessons] == [("complaint", [])]
    coded.add_topic("food")
    assert differing(coded, coded_file) == ["lessons"]


def test_an_earlier_lesson_does_not_deny_a_topic_that_is_added_later(coded):
    coded.teach(WIFI, topics=[])
    coded.add_topic("Internet", "wifi")
    assert topics(coded, WIFI) == {"Internet"}


def edit(graph):
    graph.add_topic("Internet", "wifi, internet")
    graph.rename_topic("Food", "Meals")
    graph.merge_topics("Internet", "Meals")
    graph.remove_topic("Parking")


@pytest.mark.parametrize("change", ["add", "replace", "forget", "export", "copy", "upgrade"])
def test_rules_survive(change, coded, sample, place, cli, tmp_path):
    coded = saved(coded, place)
    edit(coded)
    if change == "forget":
        assert coded.forget(sample.text[0]).comments
    elif change == "export":
        coded = coded.export(tmp_path / "shared.graph")
    elif change == "copy":
        assert cli("copy", place[0], "copy.graph", *options(place)[2:]).code == 0
        coded = graphnlp.open(tmp_path / "copy.graph")
    elif change == "upgrade":
        assert cli("upgrade", *options(place)).code == 0
    else:
        where = {"graph": place[0], "name": place[1], change: True}
        graphnlp.train(sample[200:400], topics="topics", **where)
    assert not {"Food", "Internet", "Parking"} & set(coded.header.topics)
    assert "Meals" in topics(coded, COLD) & topics(coded, WIFI)


def test_an_edited_graph_is_the_one_that_training_again_gives(coded, rows, tmp_path):
    edit(coded)
    again = saved(coded, (tmp_path / "again.graph", None))
    graphnlp.train(rows, topics="topics", graph=tmp_path / "again.graph", replace=True)
    assert differing(coded, again) == []


def test_comments_coded_with_the_new_name_join_those_with_the_old(coded, sample):
    coded.rename_topic("Food", "Meals")
    later = sample[200:].assign(topics=sample.topics.str.replace("Food", "Meals"))
    graphnlp.train(later, graph=str(coded.store), add=True)
    (head,) = (head for head in coded.header.heads if head.name in ("Food", "Meals"))
    assert (head.name, len(head.columns)) == ("Meals", 1)


def test_the_starters_topics_can_be_changed_in_a_graph_based_on_it(rows, sample, tmp_path):
    graph = graphnlp.train(rows[["text"]], base="starter", graph=tmp_path / "own.graph")
    before = raised(graph, sample.text)
    graph.merge_topics("Parking", "Travel")
    graph.rename_topic("Food", "Meals")
    graph.remove_topic("Waiting")
    graph.forget(rows.text[0])
    after = raised(graph, sample.text)
    assert after["Travel"].equals(before["Travel"] | before["Parking"])
    assert after["Meals"].equals(before["Food"])
    assert "Waiting" not in after
    (travel,) = (t for t in graph.explain("The car park was full").topics if t.topic == "Travel")
    assert "park" in travel.evidence[0].text


def test_an_export_takes_every_change_that_needs_no_comments(coded, tmp_path):
    shared = coded.export(tmp_path / "shared.graph")
    edit(shared)
    assert "Meals" in topics(shared, COLD) & topics(shared, WIFI)
    with pytest.raises(GraphNLPError, match="exported from"):
        shared.add_topic("Parking")
    with pytest.raises(InputError, match="--input"):
        shared.discover_topics()


def test_an_export_is_not_widened_to_a_word_that_few_comments_have(rows, tmp_path):
    secret = pd.DataFrame({"text": [f"Zorbani {n} food meal" for n in "abcd"], "label": "praise"})
    graph = graphnlp.train(pd.concat([rows[["text", "label"]], secret]))
    graph.add_topic("Food", FOOD)
    graph.export(tmp_path / "shared.graph")
    assert b"zorbani" not in (tmp_path / "shared.graph").read_bytes().lower()


def test_the_starter_says_how_to_get_a_graph_that_can_be_changed():
    with pytest.raises(StoreError, match="--base starter"):
        graphnlp.open("starter").add_topic("Internet", "wifi")


def test_a_graph_keeps_something_to_predict(rows):
    food = rows.topics.where(rows.topics == "Food", "")
    graph = graphnlp.train(rows[["text"]].assign(topics=food), topics="topics")
    with pytest.raises(InputError, match="nothing left"):
        graph.remove_topic("Food")
    graph.add_topic("Internet", "wifi")
    found = graph.classify([WIFI])
    assert (found["predicted_topics"][0], found["evidence"][0]) == ("Internet", "wifi")


@pytest.mark.parametrize(
    ("call", "arguments", "cause"),
    [
        ("add_topic", ("Tea", ""), "some words"),
        ("add_topic", ("Tea", "tea, the"), "commas"),
        ("add_topic", ("Tea", "tea, !!"), "commas"),
        ("add_topic", ("Tea", "tea " * 7), "up to 6"),
        ("add_topic", ("Tea", ["tea"] * 201), "at most 200"),
        ("add_topic", ("Tea|Coffee", "tea"), "vertical bar"),
        ("add_topic", (" ", "tea"), "a letter"),
        ("rename_topic", ("Tea", "Coffee"), "no such topic"),
        ("rename_topic", ("Food", "parking"), "merge"),
        ("merge_topics", ("Food", "food"), "two different"),
        ("merge_topics", ("Food", "Tea"), "no such topic"),
        ("remove_topic", ("Tea",), "no such topic"),
    ],
)
def test_a_change_at_fault_is_refused_and_nothing_is_lost(
    coded, coded_file, call, arguments, cause
):
    with pytest.raises(InputError, match=cause):
        getattr(coded, call)(*arguments)
    assert differing(coded, coded_file) == []
