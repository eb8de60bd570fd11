"""The part of the accuracy benchmark that starts from the starter."""

from collections.abc import Iterator

import numpy as np

import graphnlp
from benchmarks.corpora import Split
from benchmarks.label_accuracy import percent

DRAWS, FEW = 5, 200


def without_labels(split: Split) -> Iterator[dict]:
    """Error, and ECE. Adapting sees the training file's comments, and never the test file's."""
    train, test = split.train[["text", "label", *filter(None, [split.context])]], split.test

    def scores(graph: graphnlp.Graph) -> tuple[float, float]:
        found = graphnlp.evaluate(test, graph=graph).methods["weighted"]
        return 1 - found.accuracy, found.ece

    def adapted(labels: int, seed: int = 0) -> tuple[float, float]:
        kept = np.random.default_rng(seed).permutation(len(train)) < labels
        rows = train.assign(label=train["label"].where(kept, ""))
        return scores(graphnlp.train(rows, base="starter"))

    found = {
        "untouched": scores(graphnlp.open("starter")),
        "adapted, no labels": adapted(0),
        f"{FEW} labels": np.mean([adapted(FEW, seed) for seed in range(DRAWS)], axis=0),
        "all labels": adapted(len(train)),
    }
    yield {name: f"{percent(error)} ({ece:.3f})" for name, (error, ece) in found.items()}
