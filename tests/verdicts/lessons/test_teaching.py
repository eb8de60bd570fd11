import json
from functools import partial

import pandas as pd
import pytest

import graphnlp
from tests.graphs import differing, opened, options, saved

KNIFE = "This surgeon is knife happy"


@pytest.fixture
def graph(graph_file):
    return graphnlp.open(graph_file)


def test_a_lesson_holds_carries_over_and_leaves_the_rest_alone(trained, place, cli):
    graph, unrelated = saved(trained, place), "I am happy with front desk"
    assert cli("teach", KNIFE, "Complaint", *options(place)).code == 0
    for text in KNIFE, "Competent staff but surgeon is knife happy":
        verdict = graph.explain(text)
        assert (verdict.predicted, verdict.evidence[0].source) == ("complaint", "lesson")
        total = verdict.prior + sum(each.contribution for each in verdict.evidence)
        assert total == pytest.approx(verdict.log_odds, abs=1e-4)
    assert graph.explain(unrelated) == trained.explain(unrelated)
    assert differing(graph, trained) == ["lessons"]
    assert KNIFE in cli("info", *options(place)).out


def test_twenty_corrections_all_hold(sample):
    graph, rest = graphnlp.train(sample[:120]), sample[120:]
    wrong = rest[graph.predict(rest["text"]) != rest["label"]]
    wrong = wrong[wrong["text"].str.count(" ") > 2].drop_duplicates("text")[:20]
    for row in wrong.itertuples():
        graph.teach(row.text, row.label)
    assert len(wrong) == 20
    assert graph.predict(wrong["text"]) == wrong["label"].tolist()


def test_a_named_phrase_carries_over_unless_it_is_negated(graph):
    graph.teach("Lovely staff, though rather knife happy", "complaint", phrase="knife happy")
    sources = {
        text: {each.source for each in graph.explain(text).evidence}
        for text in ("Kind but KNIFE HAPPY", "He is not knife happy", "Lovely staff")
    }
    assert [text for text in sources if "lesson" in sources[text]] == ["Kind but KNIFE HAPPY"]
    assert graph.predict(["Kind but KNIFE HAPPY"]) == ["complaint"]


def test_a_lesson_with_a_question_bears_on_that_question_only(graph):
    graph.teach("The gowns", "complaint")
    graph.teach("The gowns", "praise", "What was good?")
    questions = ["what was good", "What could we do better?", None]
    assert graph.predict(["The gowns"] * 3, questions) == ["praise", "complaint", "complaint"]


def test_lessons_that_are_added_one_by_one_read_back_as_they_were_taught(graph, graph_file):
    for text in KNIFE, "The café was 🙂", 'A "cold" room', KNIFE.upper(), "No pillows":
        graph.teach(text, "complaint")
        assert graphnlp.open(graph_file).lessons == graph.lessons
    assert len(graph.lessons) == 4


def test_teaching_the_same_words_again_amends_the_lesson(graph):
    graph.teach(KNIFE, "praise")
    graph.teach(f"{KNIFE.upper()}!", "complaint")
    assert [lesson.label for lesson in graph.lessons] == ["complaint"]
    assert graph.predict([KNIFE]) == ["complaint"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((KNIFE, "grumble"), "complaint"),
        ((KNIFE,), "needs a label"),
        (("???", "praise"), "words in it"),
        (("", "praise"), "words in it"),
        ((KNIFE, "complaint", "--phrase", "scalpel"), "not in the comment"),
        ((KNIFE, "complaint", "--phrase", " "), "not in the comment"),
        ((KNIFE, "--topics", "!!"), "topic"),
        ((KNIFE, "--rating", "stars=1"), "rating"),
        ((), "--input"),
    ],
)
def test_a_lesson_at_fault_is_one_line_and_is_not_stored(graph, cli, arguments, cause):
    ran = cli("teach", *arguments)
    assert (ran.code, ran.err.count("\n")) == (1, 1)
    assert cause in ran.err
    assert "surgeon" not in ran.err
    assert graph.lessons == []


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_doubtful_comments_come_back_as_lessons(sample, place, cli, kind):
    graph = graphnlp.train(sample[:80], context="question", graph=place[0], name=place[1])
    sample[80:200].drop(columns="label").to_csv("month.csv", index=False)
    ran = cli(
        "classify", "--input", "month.csv", "--output", f"doubtful.{kind}", "--doubtful", 6,
        *options(place),
    )  # fmt: skip
    assert ran.code == 0
    read = pd.read_csv if kind == "csv" else partial(pd.read_excel, engine="openpyxl")
    rows = read(f"doubtful.{kind}", keep_default_na=False)
    rows["label"] = ["praise", "complaint"] * 2 + ["", ""]
    (rows.to_csv if kind == "csv" else rows.to_excel)(f"doubtful.{kind}", index=False)

    assert cli("teach", "--input", f"doubtful.{kind}", *options(place)).code == 0
    assert len(graph.lessons) == 4
    assert graph.predict(rows["text"][:4], rows["question"][:4]) == rows["label"][:4].tolist()


def test_a_table_of_lessons_is_taught_whole_or_not_at_all(graph, cli, tmp_path):
    table = f"text,label,phrase\n{KNIFE},complaint,knife happy\nSuperb tea,{{}},\n"
    (tmp_path / "fixes.csv").write_text(table.format("grumble"))
    assert cli("teach", "--input", "fixes.csv").code == 1
    assert graph.lessons == []
    (tmp_path / "fixes.csv").write_text(table.format("praise"))
    assert cli("teach", "--input", "fixes.csv").code == 0
    assert [lesson.phrase for lesson in graph.lessons] == ["knife happy", None]


def test_topics_and_ratings_are_taught_too(sample, place, cli):
    rows = sample[:200].assign(stars=sample["label"].map({"complaint": 1, "praise": 5}))
    graphnlp.train(rows, topics="topics", ratings="stars", graph=place[0], name=place[1])
    assert cli("teach", KNIFE, "complaint", "--phrase", "knife happy", *options(place)).code == 0
    ran = cli("teach", KNIFE, "--topics", "food", "--rating", "Stars=1", *options(place))
    assert ran.code == 0, ran.err

    (lesson,) = opened(place).lessons
    assert (lesson.label, lesson.phrase) == ("complaint", "knife happy")
    verdict = json.loads(cli("classify", KNIFE, "--json", *options(place)).out)
    assert [topic["topic"] for topic in verdict["topics"]] == ["Food"]
    assert (verdict["predicted"], verdict["ratings"]["stars"]["predicted"]) == ("complaint", 1)


@pytest.mark.parametrize("fault", ["Nice tea,prase,", "Nice tea,praise,warm toast"])
def test_a_file_at_fault_is_refused_by_its_row(graph_file, cli, tmp_path, fault):
    rows = ["text,label,phrase", "Rude porter,Complaint.,", "Skipped,,", "???,praise,"]
    (tmp_path / "lessons.csv").write_text("\n".join([*rows, fault]))
    assert "lessons.csv, row 5: " in cli("teach", "--input", "lessons.csv").err
    assert graphnlp.open(graph_file).lessons == []
    (tmp_path / "lessons.csv").write_text("\n".join(rows))
    assert cli("teach", "--input", "lessons.csv").code == 0
    assert [lesson.label for lesson in graphnlp.open(graph_file).lessons] == ["complaint"]


def test_blank_topics_teach_nothing_and_a_contradicted_row_is_counted(sample, cli, tmp_path):
    graph = graphnlp.train(sample, topics="topics", graph=tmp_path / "phrases.graph")
    rows = "text,label,topics", "The food was cold,praise,", "the food was cold.,complaint,"
    (tmp_path / "lessons.csv").write_text("\n".join(rows))
    assert "contradicted by a later row: 1" in cli("teach", "--input", "lessons.csv").err
    verdict = graph.explain("The food was cold")
    assert (verdict.predicted, verdict.topics[0].topic) == ("complaint", "Food")


def test_a_taught_middle_rating_gives_its_lesson_as_the_reason(sample):
    graph = graphnlp.train(sample[:90].assign(stars=[1, 3, 5] * 30), ratings="stars")
    graph.teach(KNIFE, ratings={"stars": 3.0})
    rating = graph.explain(KNIFE).ratings["stars"]
    assert (rating.predicted, rating.evidence[0].source) == (3, "lesson")


def test_a_lesson_does_not_carry_over_by_a_clause_that_leans_the_other_way(graph):
    graph.teach("The food was cold and horrible but the porter was lovely", "praise")
    assert graph.predict(["The food was cold and horrible"]) == ["complaint"]


def test_a_lesson_that_agrees_with_the_verdict_moves_no_other_comment(graph):
    other = "The friendly nurses were rude and ignored me"
    before = graph.explain(other)
    assert graph.teach("The friendly nurses were wonderful", "praise") == ([], 0)
    assert graph.explain(other) == before


def test_a_lesson_about_a_topic_moves_no_label(sample):
    graph, text = graphnlp.train(sample, topics="topics"), "The trolley dolly was slow"
    before = graph.explain(text).probabilities
    graph.teach(text, topics=["Food"])
    assert graph.explain(text).probabilities == before


def test_teach_shows_its_phrase_and_how_many_stored_comments_it_changes(graph, sample, cli):
    before = graph.predict(sample["text"], sample["question"])
    ran = cli("teach", "I waited two hours", "praise", "--phrase", "waited")
    after = graph.predict(sample["text"], sample["question"])
    changed = sum(one != other for one, other in zip(before, after, strict=True))
    assert changed > 1
    assert '"waited"' in ran.out
    assert f"Stored comments that it changes: {changed}." in ran.out


def test_undo_takes_back_a_lesson_an_amendment_or_a_file(trained, place, cli, tmp_path):
    graph, history = saved(trained, place), []
    (tmp_path / "fixes.csv").write_text("text,label\nSuperb tea,complaint\nCold tea,praise")
    for lesson in (KNIFE, "complaint"), ("--input", "fixes.csv"), (KNIFE, "praise"):
        history.append(graph.lessons)
        assert cli("teach", *lesson, *options(place)).code == 0
    while history:
        assert cli("teach", "--undo", *options(place)).code == 0
        assert sorted(graph.lessons, key=repr) == sorted(history.pop(), key=repr)
    assert "no lesson to undo" in cli("teach", "--undo", *options(place)).err
