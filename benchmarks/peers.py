"""The classifiers that graphnlp is compared with. Each reads `texts_of` a corpus."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Self

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

PEER_SCRIPTS = sys.executable, Path(__file__).with_name("peer_scripts.py")
_PUNCTUATION = re.compile(r"[^\w\s]")
_LABEL = "__label__"


def texts_of(rows: pd.DataFrame) -> list[str]:
    """Each text, after its survey question as one token."""
    if "question" not in rows:
        return rows["text"].tolist()
    return (
        "q_" + rows["question"].str.replace(r"\W+", "_", regex=True) + " " + rows["text"]
    ).tolist()


def tfidf() -> TfidfVectorizer:
    return TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)


def linear_svc() -> LinearSVC:
    return LinearSVC(class_weight="balanced", random_state=0)


def tfidf_svc() -> Pipeline:
    return make_pipeline(tfidf(), linear_svc())


class FastText:
    """Bigrams, 10 dimensions, 25 epochs and a rate of 0.5, unless `options` say otherwise."""

    def __init__(self, **options: Any) -> None:
        self.options = {"wordNgrams": 2, "dim": 10, "epoch": 25, "lr": 0.5, "thread": 1} | options

    def fit(self, texts: Iterable[str], labels: Iterable[str]) -> Self:
        """A text's several labels are joined by a vertical bar; give those `loss="ova"`."""
        import fasttext

        rows = pd.DataFrame({"text": self.prepared(texts), "label": list(labels)})
        self.names = sorted({name for cell in rows["label"] for name in cell.split("|")})
        marks = {name: f"{_LABEL}{number}" for number, name in enumerate(self.names)}
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "train.txt")
            with path.open("w", encoding="utf-8") as file:
                # fastText reads its file in order, and some corpora are sorted by label.
                for text, label in rows.sample(frac=1, random_state=0).itertuples(index=False):
                    print(*(marks[name] for name in label.split("|")), text, file=file)
            # It leaves part of its matrix as it finds it, so it needs a fresh process's zeros.
            arguments = path, path.with_suffix(".bin"), json.dumps(self.options)
            subprocess.run([*PEER_SCRIPTS, "train-fasttext", *arguments], check=True)
            self.model = fasttext.load_model(str(arguments[1]))
        return self

    def predict(self, texts: Sequence[str]) -> list[str]:
        marks, _ = self.model.predict(self.prepared(texts))
        return [self.names[int(best.removeprefix(_LABEL))] for best, *_ in marks]

    @staticmethod
    def prepared(texts: Iterable[str]) -> list[str]:
        """Lower case on one line, with punctuation set apart, as fastText's tutorial advises."""
        return [" ".join(_PUNCTUATION.sub(r" \g<0> ", text.lower()).split()) for text in texts]
