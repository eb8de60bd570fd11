"""Each method's rows a second, beside the well-known classifier that is most like it.

    python -m benchmarks.methods CORPORA [--corpus nhs2 ratemds] [--rows 2000]

Both sides start from raw text, on one thread, and have met only training comments before.
"""

import argparse
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.pipeline import make_pipeline
from threadpoolctl import threadpool_limits
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

import graphnlp
from benchmarks.corpora import load
from benchmarks.peers import FastText
from benchmarks.speed.workshop import medians, seconds
from graphnlp._plumbing.jit import compile_kernels

PEERS = {
    "weighted": "fastText",
    "longest-phrase": "naive Bayes",
    "keywords": "VADER",
    "max-lr": "naive Bayes",
    "longest-match": "nearest neighbours",
    "largest-switch": "nearest neighbours",
    "transfer": "nearest neighbours",
    "similarity": "nearest neighbours",
    "regression": "nearest neighbours",
    "cosine": "nearest centroid",
}
_WARMING_ROWS = 200


def trained_peers(train: pd.DataFrame) -> dict[str, Callable[[list[str]], object]]:
    words = partial(TfidfVectorizer, stop_words="english")
    models = {
        "fastText": FastText(),
        "naive Bayes": make_pipeline(CountVectorizer(ngram_range=(1, 2)), MultinomialNB()),
        "nearest neighbours": make_pipeline(words(), KNeighborsClassifier(10, metric="cosine")),
        # NearestCentroid makes its training matrix dense, so it gets only the commonest words.
        "nearest centroid": make_pipeline(words(max_features=2000), NearestCentroid()),
    }
    vader = SentimentIntensityAnalyzer().polarity_scores
    peers = {name: each.fit(train["text"], train["label"]).predict for name, each in models.items()}
    return peers | {"VADER": lambda texts: list(map(vader, texts))}


def measure(train: pd.DataFrame, texts: list[str], path: Path) -> Iterator[dict[str, object]]:
    graphnlp.train(train[["text", "label"]], graph=path)
    peers, warming = trained_peers(train), train["text"][:_WARMING_ROWS].tolist()

    def first_pass(method: str) -> float:
        with graphnlp.open(path) as graph:
            predict = partial(graph.predict, method=method, threads=1)
            predict(warming)
            return seconds(partial(predict, texts))

    for method, peer in PEERS.items():
        ours, theirs = medians(
            partial(first_pass, method), partial(seconds, partial(peers[peer], texts)), runs=3
        )
        yield {
            "method": method,
            "rows a second": f"{len(texts) / ours:,.0f}",
            "peer": peer,
            "its rows a second": f"{len(texts) / theirs:,.0f}",
            "ratio": f"{theirs / ours:.2f}",
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of corpora")
    parser.add_argument("--corpus", nargs="+", default=["nhs2", "ratemds"])
    parser.add_argument("--rows", type=int, default=2000, help="the most test rows to classify")
    arguments = parser.parse_args()
    compile_kernels()
    for name in arguments.corpus:
        train, test = load(arguments.corpora, name)
        texts = test["text"].sample(frac=1, random_state=0)[: arguments.rows].tolist()
        with tempfile.TemporaryDirectory() as folder, threadpool_limits(1):
            table = pd.DataFrame(measure(train, texts, Path(folder, "phrases.graph")))
        print(name, table.to_string(index=False), sep="\n", flush=True)


if __name__ == "__main__":
    main()
