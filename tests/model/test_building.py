import numpy as np
import pandas as pd
import pytest

import graphnlp

STARS = {1: "dreadful", 2: "poor", 3: "adequate", 4: "good", 5: "superb"}


def frame(**columns):
    return pd.DataFrame(columns)


def test_the_order_of_the_rows_changes_nothing(sample, trained):
    shuffled = graphnlp.train(sample.sample(frac=1, random_state=1), context="question")
    ours, theirs = shuffled.store.snapshot().sections, trained.store.snapshot().sections
    assert [name for name in ours if not np.array_equal(ours[name], theirs[name])] == []


def test_it_generalises_to_comments_that_it_has_not_seen(sample):
    seen, unseen = sample[::2], sample[1::2]
    predicted = graphnlp.train(seen, context="question").predict(unseen.text, unseen.question)
    assert (unseen.label == predicted).mean() > 0.8


def test_two_comments_are_enough():
    graph = graphnlp.train(frame(text=["rude porter", "kind nurse"], label=["bad", "good"]))
    assert graph.predict(["so rude", "very kind"]) == ["bad", "good"]


def test_the_lexicon_speaks_for_unseen_words_and_says_so(trained):
    verdict = trained.explain("Abysmal")
    assert verdict.predicted == "complaint"
    assert [(found.source, found.lr) for found in verdict.evidence] == [("lexicon", None)]


def test_the_lexicon_does_no_harm_when_the_labels_are_not_sentiments():
    about = {"food": ["soup", "toast", "dinner"], "parking": ["car", "barrier", "ticket"]}
    rows = [
        (f"The {thing} was {opinion}", label)
        for label, things in about.items()
        for thing in things
        for opinion in STARS.values()
    ]
    graph = graphnlp.train(pd.DataFrame(rows, columns=["text", "label"]))
    texts = ["Horrible toast", "Wonderful toast", "Horrible barrier", "Wonderful barrier"]
    assert graph.predict(texts) == ["food", "food", "parking", "parking"]


@pytest.mark.parametrize("count", [3, 14])
def test_many_labels(count):
    labels = [f"ward{number:02}" for number in range(count)] * 6
    texts = [f"Visit {row} was to {label}" for row, label in enumerate(labels)]
    graph = graphnlp.train(frame(text=texts, label=labels))
    assert graph.predict([f"I went to {label}" for label in labels[:count]]) == labels[:count]


def test_a_column_of_ids_is_refused_as_labels():
    with pytest.raises(graphnlp.InputError, match="over the limit of 200"):
        graphnlp.train(frame(text=["kind nurse"] * 201, label=list(map(str, range(201)))))


@pytest.fixture(scope="module")
def topical(sample):
    rare = sample.assign(topics=sample.topics.mask(sample.index < 2, "Chaplaincy"))
    return graphnlp.train(rare, context="question", topics="topics")


def test_each_topic_has_the_label_of_the_clause_that_raised_it(topical):
    topics = topical.explain("Lovely nurses but parking is a nightmare").topics
    assert {t.topic: t.label for t in topics} == {"Staff": "praise", "Parking": "complaint"}
    parking = next(topic for topic in topics if topic.topic == "Parking")
    assert "parking" in parking.evidence[0].text


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Great food and rude staff", {"Food": "praise", "Staff": "complaint"}),
        ("The parking and the food were excellent", {"Food": "praise", "Parking": "praise"}),
    ],
)
def test_topics_joined_by_and_may_differ_or_share_a_label(topical, text, labels):
    assert {topic.topic: topic.label for topic in topical.explain(text).topics} == labels


def test_a_sentence_of_one_conjunction_has_no_topic(topical):
    verdicts = topical.classify(["Cold food. And"], scope="sentence", details=True)
    assert verdicts["topic_labels"].tolist() == ["complaint", ""]


def test_a_topic_with_too_few_comments_is_named_and_not_fatal(topical):
    assert topical.header.rare_topics == {"Chaplaincy": 2}


def test_topics_need_no_labels(sample):
    graph = graphnlp.train(sample[["text", "topics"]], topics="topics")
    assert graph.predict(["The car park was full", ""]) == ["Parking", ""]
    assert "park" in graph.classify(["The car park was full"]).evidence[0]


@pytest.fixture(scope="module")
def rated():
    rng = np.random.default_rng(0)
    staff, food = rng.integers(1, 6, (2, 600))
    texts = [f"{STARS[s]} staff. {STARS[f]} food." for s, f in zip(staff, food, strict=True)]
    food = np.where(rng.random(600) < 0.2, "", food.astype(str))
    return graphnlp.train(frame(text=texts, staff=staff, food=food), ratings=["staff", "food"])


def test_each_aspect_is_rated_from_its_own_words_though_some_ratings_are_missing(rated):
    verdicts = rated.classify(["superb staff. dreadful food.", "dreadful staff. superb food.", ""])
    assert verdicts.predicted_staff.tolist() == [5, 1, pd.NA]
    assert verdicts.predicted_food.tolist() == [1, 5, pd.NA]


def test_a_rating_has_a_distribution_and_evidence(rated):
    rating = rated.explain("superb staff. dreadful food.").ratings["staff"]
    assert list(rating.probabilities) == list("12345")
    assert sum(rating.probabilities.values()) == pytest.approx(1)
    assert any("superb" in found.text and found.contribution > 0 for found in rating.evidence)


def test_a_feature_moves_the_prior():
    rows = frame(text=["Seen today"] * 60, stars=[1, 5] * 30, clinic=["North", "South"] * 30)
    graph = graphnlp.train(rows, ratings="stars", features="clinic")
    verdicts = graph.classify(["Seen today"] * 2, features={"clinic": ["north", "south"]})
    assert verdicts.predicted_stars.tolist() == [1, 5]


def test_copies_of_a_comment_do_not_flatter_the_held_out_accuracy(sample):
    random = sample.assign(label=np.random.default_rng(0).choice(["a", "b"], len(sample)))
    (head,) = graphnlp.train(pd.concat([random, random])).header.heads
    assert head.measured["accuracy"] < 0.6
