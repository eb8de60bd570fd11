"""The figures of the lecture and of Graphify's demonstration."""

import numpy as np
import pandas as pd
import pytest

import graphnlp

# Each combination's complaints, praises and printed LR. The slide leaves one LR out.
SLIDES = """
    together 10 34 0.59; close 28 81 0.69; patients 371 1369 0.54; not 2533 3263 1.56;
    time 670 1628 0.83; take 284 676 0.84; schedule 120 236 1.02; close schedule 3 0 4.00;
    patients schedule 2 4 1.01; together schedule 0 2 0.33; together time 0 2 0.33;
    close time 0 1 0.50; close take 0 1 0.50; patients take 7 43 0.33; schedule take 2 5 0.80;
    not take 21 83 0.51; time take 34 560 0.12; patients time 22 105 nan;
    schedule time 12 55 0.44; not time 33 137 0.48; together not 4 2 4.02; close not 8 16 1.01;
    patients not 99 133 1.50; schedule not 9 26 0.70; close patients 2 1 4.02;
    patients schedule not 1 2 1.01; together time take 1 0 2.00; patients time take 4 71 0.11;
    close not take 0 1 0.50; patients not take 0 6 0.14; close time take 0 2 0.33;
    schedule time take 0 12 0.08; not time take 0 30 0.03; patients schedule time 0 5 0.17;
    patients not time 0 1 0.50; patients not time take 0 6 0.14;
    patients schedule time take 0 1 0.50
"""
TABLE = [
    (" ".join(words), int(complaints), int(praises), float(lr))
    for *words, complaints, praises, lr in map(str.split, SLIDES.split(";"))
]


def test_longest_match_reproduces_the_lectures_table(graph_of):
    graph = graph_of(*(row[:3] for row in TABLE), ("parking", 900, 100))
    verdict = graph.explain(
        "take time not schedule patients close together", method="longest-match"
    )

    rows = {frozenset(row["combination"].split(", ")): row for row in verdict.table}
    assert len(rows) == len(TABLE)
    for words, complaints, praises, lr in TABLE:
        row = rows[frozenset(words.split())]
        assert (row["complaint count"], row["praise count"]) == (complaints, praises)
        assert np.isnan(lr) or row["LR"] == pytest.approx(lr, abs=0.01)
    (deciding,) = verdict.evidence
    assert deciding.text == verdict.table[0]["combination"] == "take, time, not, patients"
    assert (verdict.predicted, round(deciding.lr, 2)) == ("praise", 0.14)
    assert "out of 4,280 complaint, 8,600 praise" in verdict.paragraph


@pytest.fixture(scope="module")
def last_slide(graph_of):
    graph = graph_of(
        ("doctor took time talk", 0, 6),
        ("long", 200, 400),
        ("long time", 91, 93),
        ("parking", 14_364 - 291, 46_506 - 499),
    )
    return graph.explain("The doctor took a long time to talk to me", method="largest-switch")


def test_largest_switch_reproduces_the_last_slide(last_slide):
    columns = ["combination", "complaint count", "praise count", "LR", "minimum repetition"]
    assert pd.DataFrame(last_slide.table)[columns].round(2).to_numpy().tolist() == [
        ["doctor, took, time, talk", 0, 6, 0.14, 0.32],
        ["long", 291, 493, 1.91, 96],
    ]
    odds = last_slide.probabilities["complaint"] / last_slide.probabilities["praise"]
    assert (last_slide.predicted, round(odds, 2)) == ("praise", 0.27)


def test_the_paragraph_says_what_the_last_slide_does(last_slide):
    for fact in (
        'praise because of "doctor, took, time, talk"',
        "60,870 comments (14,364 complaint, 46,506 praise)",
        "prior odds of complaint were set to 1.",
        "common words: the, a, to, me.",
        "leaves 5 words",
        "single word was 96",
        "1 x 0.14 x 1.91 = 0.27",
    ):
        assert fact in last_slide.paragraph


def test_the_table_has_the_pooled_z_and_the_lectures(last_slide):
    assert [row["z"] for row in last_slide.table] == pytest.approx([-1.36, 8.97], abs=0.01)
    assert [row["lecture z"] for row in last_slide.table] == pytest.approx([135.9, 39.49], abs=0.01)


@pytest.fixture(scope="module")
def knife_happy(graph_of):
    return graph_of(
        ("This surgeon is knife happy", 1, 0),
        ("I am happy with front desk", 0, 1),
        ("All I can say is that the breast surgery made me happy and young", 0, 1),
        ("I am happy we stayed with this doctor", 0, 1),
        ("parking", 49, 97),
    )


def test_happy_alone_leans_to_praise(knife_happy):
    (happy,) = knife_happy.explain("happy", method="max-lr").evidence
    assert (happy.counts, round(happy.lr, 2)) == ({"complaint": 1, "praise": 3}, 0.67)


@pytest.mark.parametrize("method", ["longest-match", "largest-switch"])
def test_one_case_is_enough_to_learn_from(knife_happy, method):
    texts = ["Competent staff but surgeon is knife happy", "I am happy with front desk"]
    assert knife_happy.predict(texts, method=method) == ["complaint", "praise"]


@pytest.mark.parametrize("method", ["weighted", "keywords", "longest-match", "similarity"])
def test_a_review_opens_with_a_complaint_and_ends_with_praise(ward, method):
    review = (
        "The doctor was terrible; I could not understand him. The nurses were a different story. "
        "They were a pleasure to communicate to."
    )
    verdict = ward.explain(review, method=method, scope="sentence")
    first, _, last = verdict.units
    assert (first.predicted, last.predicted, verdict.status) == ("complaint", "praise", "mixed")


def film_reviews(each, seed):
    """One word in five leans to a label: three times in four, to the right one."""
    random = np.random.default_rng(seed)
    common = [f"plot{number}" for number in range(200)]
    leaning = {label: [f"{label}{number}" for number in range(40)] for label in ("bad", "good")}

    def word(own, other):
        chance = random.random()
        words = common if chance < 0.8 else leaning[own if chance < 0.95 else other]
        return words[random.integers(len(words))]

    rows = [
        (" ".join(word(own, other) for _ in range(40)), own)
        for own, other in [("bad", "good"), ("good", "bad")] * each
    ]
    return pd.DataFrame(rows, columns=["text", "label"])


def test_cosine_on_500_reviews_a_label_beats_the_70_percent_claimed_for_people():
    graph, unseen = graphnlp.train(film_reviews(500, seed=1)), film_reviews(100, seed=2)
    assert (graph.predict(unseen.text, method="cosine") == unseen.label).mean() > 0.7
