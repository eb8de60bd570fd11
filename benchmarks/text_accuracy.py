"""The parts of the accuracy benchmark that are about the text pipeline."""

import random
import re
import string
from collections.abc import Iterator

import numpy as np

import graphnlp
from benchmarks.corpora import Split
from benchmarks.label_accuracy import percent, predicted
from benchmarks.peers import texts_of, tfidf_svc
from graphnlp.text.english import STOP_WORDS
from graphnlp.text.settings import shipped_abbreviations

FOLDS, SEEDS, TYPO_SHARE = 5, range(3), 0.1

SETTINGS = {
    "the defaults": {},
    "no stems": {"roots": "none"},
    "lemmas for stems": {"roots": "lemma"},
    "no spelling": {"spelling": False},
    "no abbreviations": {"abbreviations": {word: word for word in shipped_abbreviations()}},
    "WordNet synonyms": {"wordnet": True},
    "no English steps": {"language": "none"},
}
REMOVALS = {
    "stop words removed": rf"(?i)\b(?:{'|'.join(sorted(STOP_WORDS))})\b(?!['’])",
    "punctuation removed": r"[.,;:!?]",
}


def steps(split: Split) -> Iterator[dict]:
    """Cross-validated on the training file alone."""

    def error(rows, **settings) -> str:
        options = {"folds": FOLDS, "context": split.context, **settings}
        runs = (graphnlp.evaluate(rows, seed=seed, **options) for seed in SEEDS)
        return percent(np.mean([1 - run.methods["weighted"].accuracy for run in runs]), 2)

    rows = split.train
    removed = {
        name: rows.assign(text=[re.sub(pattern, " ", text) for text in rows["text"]])
        for name, pattern in REMOVALS.items()
    }
    yield {
        **{name: error(rows, **settings) for name, settings in SETTINGS.items()},
        **{name: error(changed) for name, changed in removed.items()},
    }


def typos(split: Split) -> Iterator[dict]:
    train, test = split
    svc = tfidf_svc().fit(texts_of(train), train["label"])
    graphs = {
        "graphnlp": graphnlp.train(train, context=split.context),
        "graphnlp, no spelling": graphnlp.train(train, context=split.context, spelling=False),
    }
    contenders = {
        **{
            name: lambda rows, graph=graph: predicted(graph, rows) for name, graph in graphs.items()
        },
        "TF-IDF + SVC": lambda rows: svc.predict(texts_of(rows)),
    }
    spoilt = [test.assign(text=_with_typos(test["text"], seed)) for seed in range(20)]
    for name, predict in contenders.items():
        clean, *others = (np.mean(predict(rows) != test["label"]) for rows in (test, *spoilt))
        yield {
            "classifier": name,
            "as typed": percent(clean, 2),
            "with typos": percent(np.mean(others), 2),
            "rise": percent(np.mean(others) - clean, 2),
        }


def _with_typos(texts, seed: int) -> list[str]:
    """A letter dropped, added, changed, or swapped with the next, anywhere in a word."""
    rng = random.Random(seed)

    def slip(match: re.Match) -> str:
        word = match[0]
        if rng.random() >= TYPO_SHARE:
            return word
        at, letter = rng.randrange(len(word)), rng.choice(string.ascii_lowercase)
        pair = word[at : at + 2]
        slips = pair[1:], letter + pair, letter + pair[1:], pair[::-1]
        return word[:at] + rng.choice(slips) + word[at + 2 :]

    return [re.sub(r"[A-Za-z]+", slip, text) for text in texts]
