"""The parts of the accuracy benchmark that are about labels. A blank counts as the commonest."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

import graphnlp
from benchmarks.corpora import Split
from benchmarks.peers import FastText, texts_of, tfidf_svc
from graphnlp.evaluation.metrics import macro_f1
from graphnlp.methods.registry import METHODS

DRAWS, CORRECTIONS = 10, 20
SLOW_METHODS = {"regression"}


def errors(split: Split) -> Iterator[dict]:
    train, test = split
    graph = graphnlp.train(train, context=split.context)
    ours = graphnlp.evaluate(test, graph=graph).methods["weighted"]
    peers = {"fastText": FastText(), "TF-IDF + SVC": tfidf_svc()}
    yield {
        **{n: percent(np.mean(_peer(p, train, test) != test["label"])) for n, p in peers.items()},
        "graphnlp": percent(1 - ours.accuracy),
        "95% interval": "-".join(percent(1 - bound) for bound in reversed(ours.interval)),
        "macro F1": percent(ours.macro_f1),
        "ECE": f"{ours.ece:.3f}",
    }


def few_labels(split: Split) -> Iterator[dict]:
    def ours(train: pd.DataFrame) -> np.ndarray:
        return predicted(graphnlp.train(train, context=split.context), split.test)

    def svc(train: pd.DataFrame) -> np.ndarray:
        return _peer(tfidf_svc(), train, split.test)

    truth = split.test["label"].to_numpy(str)
    contenders = ("graphnlp", ours, 200), ("TF-IDF + SVC", svc, 200), ("TF-IDF + SVC", svc, 600)
    for name, predict, size in contenders:
        draws = (split.train.sample(size, random_state=seed) for seed in range(DRAWS))
        scores = [macro_f1(truth, predict(train)) for train in draws]
        yield {
            "classifier": name,
            "labels": size,
            f"mean of {DRAWS} draws": percent(np.mean(scores)),
            "range": f"{percent(min(scores))}-{percent(max(scores))}",
        }


def corrections(split: Split) -> Iterator[dict]:
    """Teach some test comments that were wrong, each with a different text, then test again."""
    graph, test = graphnlp.train(split.train, context=split.context), split.test
    wrong_before = predicted(graph, test) != test["label"]
    has_words = graph.classify(test["text"])["status"] != "no-comment"
    mistakes = test[wrong_before & has_words].drop_duplicates("text")
    taught = mistakes.sample(min(CORRECTIONS, len(mistakes)), random_state=0)
    for row in taught.to_dict("records"):
        graph.teach(row["text"], row["label"], row.get("question"))
    wrong_after = predicted(graph, test) != test["label"]
    others = ~test["text"].isin(taught["text"])
    before, after = wrong_before[others].mean(), wrong_after[others].mean()
    yield {
        "hold": f"{(~wrong_after[taught.index]).sum()} of {len(taught)}",
        "other rows' error before, %": percent(before, 2),
        "after, %": percent(after, 2),
        "change": f"{100 * (after - before):+.2f}",
    }


def methods(split: Split, limit: int | None) -> Iterator[dict]:
    """All but `llm`. With a limit, the slow ones are tested on a random sample."""
    graph, test = graphnlp.train(split.train, context=split.context), split.test
    sample = test.sample(min(limit or len(test), len(test)), random_state=0)
    for method in (name for name in METHODS if name != "llm"):
        rows = sample if method in SLOW_METHODS else test
        scores = graphnlp.evaluate(rows, graph=graph, method=method).methods[method]
        yield {
            "method": f"`{method}`",
            "comments": f"{len(rows):,}",
            "error, %": percent(1 - scores.accuracy),
            "macro F1": f"{scores.macro_f1:.3f}",
            "AUC": f"{scores.auc:.3f}",
            "Brier": f"{scores.brier:.3f}",
            "coverage, %": percent(scores.coverage),
        }


def predicted(graph: graphnlp.Graph, rows: pd.DataFrame) -> np.ndarray:
    commonest = max(graph.labels, key=graph.header.totals.get)
    labels = graph.predict(rows["text"], rows.get("question"))
    return np.array([label or commonest for label in labels])


def _peer(peer, train: pd.DataFrame, test: pd.DataFrame) -> np.ndarray:
    return np.array(peer.fit(texts_of(train), train["label"]).predict(texts_of(test)), str)


def percent(share: float, places: int = 1) -> str:
    return f"{100 * share:.{places}f}"
