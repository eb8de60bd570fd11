"""Whether the comments that `--doubtful` picks are better worth labelling than others.

    python -m benchmarks.doubtful CORPORA

A graph is trained on a few of a corpus's comments, and more of them make a month. Each strategy
picks from the month, and the corpus's own labels stand in for the person who fills them in.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

import graphnlp
from benchmarks import corpora
from graphnlp.graph.lesson import Lesson
from graphnlp.verdicts.review.doubtful import doubtful

TRAINING, MONTH, HELD_OUT, PICKS = 300, 1_500, 1_500, 40


def random_picks(month: pd.DataFrame) -> pd.DataFrame:
    """The month is in random order."""
    return month[month["status"] != "no-comment"].drop_duplicates(["text", "question"]).head(PICKS)


def least_sure(month: pd.DataFrame) -> pd.DataFrame:
    return random_picks(month.sort_values("probability", na_position="first"))


STRATEGIES = {
    "random": random_picks,
    "least sure": least_sure,
    "--doubtful": lambda month: doubtful(month, PICKS),
}


def right(graph: graphnlp.Graph, rows: pd.DataFrame) -> "pd.Series[bool]":
    return rows["label"] == graph.predict(rows["text"], rows["question"])


def trial(split: corpora.Split, seed: int, *, tuning: bool) -> list[dict[str, object]]:
    rows = split.train.sample(frac=1, random_state=seed, ignore_index=True)
    columns = ["text", "question", "label"]
    rows, test = (part.reindex(columns=columns, fill_value="") for part in (rows, split.test))
    known, month = rows[:TRAINING], rows[TRAINING : TRAINING + MONTH]
    held_out = (rows[TRAINING + MONTH :] if tuning else test).head(HELD_OUT)
    graph = graphnlp.train(known, context=split.context)
    month = month.join(graph.classify(month["text"], month["question"]))
    before, baseline = right(graph, month), right(graph, held_out).mean()
    results = []
    for strategy, pick in STRATEGIES.items():
        picks = pick(month)
        graph.teach_all([Lesson(**row) for row in picks[columns].to_dict("records")])
        fixed = right(graph, month).sum() - before.sum()
        graph.undo()
        retrained = graphnlp.train(pd.concat([known, picks[columns]]), context=split.context)
        results.append(
            {
                "strategy": strategy,
                "commonest predicted": picks["predicted"].value_counts().max(),
                "wrong": (~before[picks.index]).sum(),
                "put right by teach": fixed,
                "points from train": 100 * (right(retrained, held_out).mean() - baseline),
            }
        )
    return results


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--corpora", nargs="+", default=["nhs1", "nhs2"])
    parser.add_argument("--trials", type=int, default=10)
    parser.add_argument("--tuning", action="store_true", help="Leave the test files alone.")
    options = parser.parse_args()
    for name in options.corpora:
        split = corpora.load(options.folder, name)
        trials = [trial(split, seed, tuning=options.tuning) for seed in range(options.trials)]
        grouped = pd.DataFrame(np.concatenate(trials).tolist()).groupby("strategy", sort=False)
        means, errors = (part.map("{:.2f}".format) for part in (grouped.mean(), grouped.sem()))
        print(f"\n{name}: means, with standard errors\n{(means + ' ± ' + errors).to_string()}")


if __name__ == "__main__":
    main()
