"""How well evidence stands up, and how often English is taken for another language.

python -m benchmarks.evidence CORPORA
"""

import argparse
from pathlib import Path

import pandas as pd

import graphnlp
from benchmarks.corpora import load
from graphnlp.text.english import STOP_WORDS

MOST_COMMENTS = 1_500


def is_dead_end(graph: graphnlp.Graph, evidence) -> bool:
    """Whether it shows counts that `explore` does not give for the words that it names."""
    if evidence.lr is None:
        return False
    try:
        return graph.family(evidence.counted, limit=0).phrase.counts != evidence.path[-1].counts
    except graphnlp.UnknownPhraseError:
        return True


def points_against(verdict: graphnlp.Verdict) -> bool:
    first = verdict.evidence[0]
    if first.lr is None or first.lr == 1:
        return False
    return (first.lr > 1) != ((verdict.predicted == verdict.lr_label) == (first.contribution > 0))


def rates(graph: graphnlp.Graph, rows: pd.DataFrame, context: str | None) -> dict[str, float]:
    statuses = graph.classify(rows["text"])["status"]
    rows = rows[:MOST_COMMENTS]
    questions = rows[context] if context else [None] * len(rows)
    verdicts = [each for each in map(graph.explain, rows["text"], questions) if each.evidence]
    shown = [evidence for verdict in verdicts for evidence in verdict.evidence[:3]]
    checks = {
        "first line is filler": [
            set(v.evidence[0].text.lower().split()) <= STOP_WORDS for v in verdicts
        ],
        "its counts point against it": list(map(points_against, verdicts)),
        "dead ends": [is_dead_end(graph, evidence) for evidence in shown],
        "other-language": statuses == "other-language",
    }
    return {name: 100 * sum(found) / len(found) for name, found in checks.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    columns = {}
    for name in "nhs2", "nhs1", "sst2":
        split = load(parser.parse_args().corpora, name)
        graph = graphnlp.train(split.train, context=split.context)
        columns[name] = rates(graph, split.test, split.context)
    print(pd.DataFrame(columns).round(2).to_string())


if __name__ == "__main__":
    main()
