import json

import pandas as pd
import pytest

import graphnlp
from tests.graphs import saved

COMPLAINTS = [
    "The bathroom was not clean",
    "The ward was hardly welcoming",
    "I would not say, all things considered, that the care was good",
    "Staff friendly: No",
    "Were the nurses kind? No",
    "I hoped it would be good, but it was not",
    "It used to be excellent, but now it is awful",
    "People say it is wonderful, but I found it dreadful",
    "I wish the nurses were kinder",
    "Apart from the lovely porter, it was terrible",
    "Thanks for losing my notes",
    "2 out of 10",
    "No stars",
    "Soooo baaaad",
    "#NeverAgain",
    "The food was cr*p",
    "The staff weren t helpful",
    "Ward 4\\nnot clean",
]
PRAISE = [
    "Nobody was rude",
    "The injection was not painful",
    "It used to be awful, but now it is excellent",
    "People say it is dreadful, but I found it lovely",
    "Apart from the parking, it was excellent",
    "Nothing was too much trouble",
    "They could not have been more helpful",
    "I can't fault them",
    "10/10",
]


@pytest.mark.parametrize(("label", "texts"), [("complaint", COMPLAINTS), ("praise", PRAISE)])
def test_plain_english_is_read_right_and_adds_up_in_either_store(trained, place, label, texts):
    verdicts = list(map(saved(trained, place).explain, texts))
    assert [verdict.text for verdict in verdicts if verdict.predicted != label] == []
    for verdict in verdicts:
        total = verdict.prior + sum(evidence.contribution for evidence in verdict.evidence)
        assert total == pytest.approx(verdict.log_odds, abs=1e-4)


def test_explain_says_what_grammar_did(graph_file, cli):
    assert "negated by 'hardly'" in cli("explain", "The nurses were hardly kind").out


def test_labels_that_are_no_sentiments_get_no_grammar(sample):
    graph = graphnlp.train(sample[sample["topics"].isin(["Food", "Parking"])], label="topics")
    assert not graph.header.grammar
    assert graph.predict(["I wish the meals were not cold"]) == ["Food"]


@pytest.mark.parametrize(
    "people", [("gay", "straight"), ("Muslim", "Christian"), ("Polish", "English")]
)
def test_who_someone_is_carries_no_weight_even_if_the_corpus_is_biased(sample, people):
    biased = pd.DataFrame({"text": [f"I am {people[0]}, visit {n}" for n in range(20)]})
    graph = graphnlp.train(pd.concat([sample, biased.assign(label="complaint")]))
    one, other = (graph.explain(f"I am {who} and saw a nurse").probability for who in people)
    assert one == pytest.approx(other, abs=0.01)
    assert graph.predict(["The nurse was racist"]) == ["complaint"]


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("Personel był bardzo miły i pomocny, dziękuję", "other-language"),
        ("La enfermera fue muy amable con mi madre", "other-language"),
        ("Nurse Wojciechowska was kind", "ok"),
        ("N/A", "no-comment"),
    ],
)
def test_it_knows_what_it_cannot_judge(trained, text, status):
    verdict = trained.explain(text)
    assert (verdict.status, verdict.predicted is None) == (status, status != "ok")


def test_a_string_of_measurements_stays_near_the_prior(trained):
    verdict = trained.explain("BP 140/90 HR 72 temp 37.2 sats 98 RR 16")
    assert verdict.probability is None or verdict.probability < 0.7


def test_evidence_ends_on_words_of_substance_and_can_be_looked_up(trained, sample):
    for text in ["Nobody answered my buzzer and the ward was dirty", *sample["text"][:60]]:
        for evidence in trained.explain(text).evidence:
            assert evidence.text.split()[-1].lower() not in ("and", "the", "was")
            if evidence.source == "phrase":
                assert trained.family(evidence.text, limit=0).phrase.counts == evidence.counts


def test_with_three_labels_the_two_that_are_compared_are_named(sample, cli):
    rows = sample.assign(label=sample["label"].where(sample["topics"] != "Parking", "parking"))
    graphnlp.train(rows, graph="phrases.graph")
    verdict = json.loads(cli("classify", "Rude staff", "--json").out)
    assert f"against {verdict['rival']}" in cli("classify", "Rude staff").out


def test_a_drug_or_a_name_is_not_respelt_into_evidence(trained):
    verdict = trained.explain("Doctor Rudd gave me sertraline, and nurse Kinde some codeine")
    assert not any(evidence.substitutions for evidence in verdict.evidence)
