"""Recall and false alarms of the flags.

python benchmarks/flags.py written            cross-validation on the training comments
python benchmarks/flags.py real CORPORA       the share of real comments flagged, by label
python benchmarks/flags.py final              totals on comments that the model never saw
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from graphnlp.flags.fitting import fit, read_examples, training_files
from graphnlp.flags.model import asks_for_ideas, shipped_model
from graphnlp.flags.names import FLAGS, URGENT
from graphnlp.graph.inputs import Inputs

FINAL = Path(__file__).parent / "sentences" / "flags-final.csv"
FOLDS = 4


def raised(model, texts, questions=None):
    """By comment, then flag."""
    inputs = Inputs.of(texts, questions)
    found = model.raised(model.reader().read(inputs.texts), asks_for_ideas(inputs.questions, {}))
    table = np.zeros((len(inputs), len(FLAGS)), bool)
    table[np.searchsorted(inputs.texts.offsets, found.starts, "right") - 1, found.flags] = True
    return pd.DataFrame(table, columns=FLAGS)


def raised_for(model, examples):
    return raised(model, [each.text for each in examples], [each.question for each in examples])


def print_scores(examples, found):
    given = pd.DataFrame([{flag: flag in each.flags for flag in FLAGS} for each in examples])
    right, listed = given & found, found[list(URGENT)].any(axis=1)
    scores = {
        "comments": given.sum(),
        "recall": right.sum() / given.sum(),
        "precision": right.sum() / found.sum(),
        "read today": given[listed].sum() / given.sum(),
    }
    print(pd.DataFrame(scores).round(3))
    urgent = given[list(URGENT)].any(axis=1)
    print(f"Recall over all flags: {right.sum().sum() / given.sum().sum():.3f}")
    print(f"Read today, of {urgent.sum()} urgent comments: {listed[urgent].mean():.3f}")
    print(f"Read today, of {(~urgent).sum()} others: {listed[~urgent].mean():.3f}")


def written():
    examples = read_examples(training_files())
    folds = np.array_split(np.random.default_rng(0).permutation(len(examples)), FOLDS)
    held, found = [], []
    for fold in map(set, folds):
        held += (test := [examples[row] for row in sorted(fold)])
        model = fit([each for row, each in enumerate(examples) if row not in fold])
        found.append(raised_for(model, test))
    print_scores(held, pd.concat(found, ignore_index=True))


def real(folder):
    for name in "nhs1", "nhs2", "ratemds":
        for part in "train", "test":
            (path,) = Path(folder).glob(f"{name}.{part}.csv*")
            rows = pd.read_csv(path, dtype=str, keep_default_na=False)
            found = raised(shipped_model(), rows["text"], rows.get("question"))
            found["read today"] = found[list(URGENT)].any(axis=1)
            shares = found.groupby(rows["label"]).mean().drop("", errors="ignore")
            print(f"\n{name}.{part}, in per cent\n{(100 * shares).round(2).to_string()}")


def final():
    examples = read_examples([FINAL])
    print_scores(examples, raised_for(shipped_model(), examples))


if __name__ == "__main__":
    {"written": written, "real": real, "final": final}[sys.argv[1]](*sys.argv[2:])
