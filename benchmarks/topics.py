"""Topics on nhs2-topics: made from three words, hidden and found again, and with the starter.

    python -m benchmarks.topics CORPORA [--on train] [--only add | discover | starter | base]

Only `base` predicts topics from their training labels. topic-words.csv has three words for each
topic with 30 training comments, model-written from the topics' names before anything was measured.
"""

import argparse
import re
from pathlib import Path

import numpy as np
import pandas as pd

import graphnlp
from benchmarks.corpora import Split, load
from graphnlp.evaluation.metrics import topic_f1
from graphnlp.stores.memory import MemoryStore
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.texts import Texts

WORDS = pd.read_csv(Path(__file__).with_name("topic-words.csv"), index_col="topic")["words"]
HIDDEN = [
    "Contacting services",
    "Transport to/ from services",
    "Appointment arrangements",
    "Food & drink provision & facilities",
    "Supplying & understanding medication",
]
COUNTERPARTS = {
    "Activities": ["Activities & access to fresh air"],
    "Appointments": ["Appointment arrangements"],
    "Cleanliness": ["Cleanliness, tidiness & infection control"],
    "Contact": ["Contacting services"],
    "Coordination": ["Referals & continuity of care", "Staff continuity"],
    "Family": ["Interaction with family/ carers"],
    "Food": ["Food & drink provision & facilities"],
    "Information": [
        "Information directly from staff during care",
        "Being kept informed, clarity & consistency of information",
        "Information provision & guidance",
    ],
    "Listening": ["Staff listening, understanding & involving patients"],
    "Medication": ["Supplying & understanding medication"],
    "Staff manner": ["Staff manner & personal attributes"],
    "Staffing": ["Number & deployment of staff"],
    "Surroundings": ["Environment & Facilities"],
    "Travel": ["Transport to/ from services"],
    "Treatment": ["Impact of treatment/ care", "Diagnosis & triage", "Competence & training"],
    "Waiting": ["Timeliness of care"],
}
"""For topics of the starter's, those of the corpus that together mean the same."""
PURITY, RECALL = 0.5, 0.25
"""A theme finds a hidden topic again if this share of its comments had been given that topic, and
it has this share of the topic's comments that were left with none."""


def from_words(train: pd.DataFrame, scored: pd.DataFrame) -> pd.DataFrame:
    """Each topic's F1 (a row), by each way of using its words."""
    graph = graphnlp.train(train.drop(columns="topics"), context="question")
    for topic, words in WORDS.items():
        graph.add_topic(topic, words)
    verdicts = graph.classify(scored["text"], scored["question"])
    answered = verdicts["status"] != "no-comment"  # or a search would find "Did not answer"
    scored, ours = scored[answered], _ticks(verdicts["predicted_topics"][answered])
    found = {
        "whole words": _search(scored["text"], r"\b(?:{})\b"),
        "parts of words": _search(scored["text"], "{}"),
        "stems": _search_stems(scored["text"], graph),
        "topics add": ours,
    }
    truth = _ticks(scored["topics"])
    return pd.DataFrame(
        {
            way: {t: topic_f1(truth[[t]].to_numpy(), ticks[[t]].to_numpy())[0] for t in WORDS.index}
            for way, ticks in found.items()
        }
    )


def found_again(trained: graphnlp.Graph, scored: pd.DataFrame, topic: str, *, own: bool) -> dict:
    """The theme that best matches a topic, once that is removed. Each topic is fitted by itself."""
    graph = graphnlp.Graph(MemoryStore(trained.store.snapshot()))
    graph.remove_topic(topic)
    themes = graph.discover_topics(None if own else scored).themes
    bare = (_predicted(graph, scored) == "").to_numpy()
    truth = _ticks(scored["topics"])[topic].to_numpy()
    rows = []
    for rank, theme in enumerate(themes, start=1):
        held = _holding(scored["text"], theme.words, graph) & bare
        rows.append((np.sum(held & truth), truth[held].mean(), rank, ", ".join(theme.words)))
    right, purity, rank, words = max(rows, key=lambda row: row[0] * row[1])
    recall = right / np.sum(truth & bare)
    return {
        "hidden topic": topic,
        "found": purity >= PURITY and recall >= RECALL,
        "rank": rank,
        "purity": purity,
        "recall": recall,
        "words": words,
    }


def with_the_starter(scored: pd.DataFrame) -> pd.Series:
    """The untouched starter's F1 on each of its topics that has a counterpart."""
    ticks = _ticks(scored["topics"])
    truth = pd.DataFrame({own: ticks[theirs].any(axis=1) for own, theirs in COUNTERPARTS.items()})
    found = _predicted(graphnlp.open("starter"), scored).str.get_dummies("|")[truth.columns] > 0
    scores = {t: topic_f1(truth[[t]].to_numpy(), found[[t]].to_numpy())[0] for t in truth}
    macro, micro = topic_f1(truth.to_numpy(), found.to_numpy())
    return pd.Series(scores | {"macro F1": macro, "micro F1": micro})


def supervised(train: pd.DataFrame, scored: pd.DataFrame, base: str | None) -> tuple[float, float]:
    """Macro and micro F1 of a graph that was trained on the topics."""
    graph = graphnlp.train(train, context="question", topics="topics", base=base)
    return topic_f1(*(_ticks(c).to_numpy() for c in (scored["topics"], _predicted(graph, scored))))


def _predicted(graph: graphnlp.Graph, rows: pd.DataFrame) -> pd.Series:
    return graph.classify(rows["text"], rows["question"])["predicted_topics"]


def _ticks(cells: pd.Series) -> pd.DataFrame:
    return cells.str.get_dummies("|").reindex(columns=WORDS.index, fill_value=0).astype(bool)


def _search(texts: pd.Series, pattern: str) -> pd.DataFrame:
    choices = WORDS.map(lambda words: "|".join(map(re.escape, words.split(", "))))
    return pd.DataFrame(
        {t: texts.str.contains(pattern.format(c), case=False) for t, c in choices.items()}
    )


def _search_stems(texts: pd.Series, graph: graphnlp.Graph) -> pd.DataFrame:
    return pd.DataFrame({t: _holding(texts, w.split(", "), graph) for t, w in WORDS.items()})


def _holding(texts: pd.Series, words: list[str], graph: graphnlp.Graph) -> np.ndarray:
    reader = graph.store.snapshot().reader(words)
    tokens = reader.read(Texts.of(texts.tolist()))
    starts = PhraseSet(reader.phrases(words)).find(tokens.words).starts
    return np.isin(np.arange(len(texts)), np.searchsorted(tokens.offsets, starts, "right") - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds nhs2-topics.*.csv")
    parser.add_argument("--on", choices=Split._fields, default="test", help="the file to score on")
    parser.add_argument("--only", choices=["add", "discover", "starter", "base"])
    arguments = parser.parse_args()
    split = load(arguments.corpora, "nhs2-topics", labelled=False)
    scored = getattr(split, arguments.on)
    if arguments.only in (None, "add"):
        scores = from_words(split.train, scored)
        scores.loc["macro F1"] = scores.mean()
        print(scores.round(3).to_string(), end="\n\n", flush=True)
    if arguments.only in (None, "discover"):
        graph = graphnlp.train(split.train, context="question", topics="topics")
        rows = [found_again(graph, scored, each, own=scored is split.train) for each in HIDDEN]
        print(pd.DataFrame(rows).round(2).to_string(index=False), end="\n\n", flush=True)
    if arguments.only in (None, "starter"):
        print(with_the_starter(scored).round(3).to_string(), end="\n\n", flush=True)
    if arguments.only in (None, "base"):
        for base in None, "starter":
            macro, micro = supervised(split.train, scored, base)
            print(f"base {base}: macro F1 {macro:.3f}, micro F1 {micro:.3f}", flush=True)


if __name__ == "__main__":
    main()
