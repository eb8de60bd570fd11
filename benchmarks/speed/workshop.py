"""The corpora, graphs and fastText models that the speed benchmarks share, each made once."""

import statistics
import time
from pathlib import Path

import pandas as pd

import graphnlp
from benchmarks.corpora import Split, load
from benchmarks.peers import FastText, texts_of

SENTIMENTS = {"praise": "positive", "complaint": "negative"}


def seconds(work):
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def medians(*measurements, runs=5):
    """Each measurement's median, taking them in turn so that drift affects all alike."""
    rounds = [[measure() for measure in measurements] for _ in range(runs)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


class Workshop:
    def __init__(self, corpora: Path, folder: Path, neo4j: str | None):
        self.corpora, self.folder, self.neo4j = corpora, folder, neo4j
        folder.mkdir(exist_ok=True)
        self._splits = {}

    def split(self, name):
        """`sentences` is imdb and ratemds, a sentence a row, each with its review's label."""
        if name not in self._splits:
            self._splits[name] = (
                self._sentences() if name == "sentences" else load(self.corpora, name)
            )
        return self._splits[name]

    def graph(self, name):
        path = self.folder / f"{name}.graph"
        if not path.exists():
            split = self.split(name)
            graphnlp.train(split.train, context=split.context, graph=path)
        return path

    def fasttext(self, name):
        path = self.folder / f"{name}.bin"
        if not path.exists():
            train = self.split(name).train
            FastText(thread=2).fit(texts_of(train), train["label"]).model.save_model(str(path))
        return path

    def csv(self, name, rows):
        path = self.folder / f"{name}.csv"
        if not path.exists():
            rows().to_csv(path, index=False)
        return path

    def _sentences(self):
        parts = []
        for reviews in zip(self.split("imdb"), self.split("ratemds"), strict=True):
            rows = pd.concat(reviews)[["text", "label"]].replace({"label": SENTIMENTS})
            rows["text"] = rows["text"].astype(object).str.split(r"(?<=[.!?])\s+", regex=True)
            rows = rows.explode("text", ignore_index=True)
            parts.append(rows[rows["text"].str.strip() != ""])
        return Split(*parts)
