"""The attention network and its two ablations on ratemds: macro F1 and MSE for each aspect.

    python -m benchmarks.network CORPORA

Keywords, weights and the epoch to stop at all come from the training file.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from graphnlp.aspects.discovery import discover_keywords
from graphnlp.aspects.network.rater import Rater
from graphnlp.aspects.network.training import Trained, ratings_from, train_network
from graphnlp.evaluation.metrics import rating_scores
from graphnlp.tables.columns import Columns
from graphnlp.tables.corpus import read_corpus
from graphnlp.verdicts.files import inputs_from

HINTS = {"staff": [], "punctuality": ["wait", "late"], "helpfulness": [], "knowledge": []}
COLUMNS = Columns(ratings=tuple(HINTS), features=("specialty", "gender", "country", "province"))
VARIANTS = ("full", "no-keywords", "no-features")


def train(source: Path, variant: str) -> Trained:
    keywords = None
    if variant != "no-keywords":
        reviews = read_corpus([source], COLUMNS).comments["text"].to_pylist()
        keywords = discover_keywords(reviews, HINTS)
    features = () if variant == "no-features" else COLUMNS.features
    return train_network(
        source, ratings=COLUMNS.ratings, features=features, keywords=keywords, group="doctor"
    )


def print_scores(rater: Rater, source: Path) -> None:
    comments = read_corpus([source], COLUMNS).comments
    predicted = rater.rate_inputs(inputs_from(comments, COLUMNS.features)).predicted
    pairs = zip(ratings_from(comments, COLUMNS.ratings).T, predicted.T, strict=True)
    scores = [rating_scores(*pair)[:2] for pair in pairs]
    for aspect, (f1, mse) in zip([*HINTS, "mean"], [*scores, np.mean(scores, 0)], strict=True):
        print(f"  {aspect:12} macro F1 {f1:.3f}  MSE {mse:.3f}")
    print(f"  {len(predicted):,} reviews, {np.sum(predicted[:, 0] == 0)} left unrated", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds ratemds.*.csv.gz")
    parser.add_argument("--variant", action="append", choices=VARIANTS, help="by default, all")
    parser.add_argument("--keep", type=Path, help="a folder to save the networks in")
    arguments = parser.parse_args()
    for variant in arguments.variant or VARIANTS:
        start = time.process_time()
        trained = train(arguments.corpora / "ratemds.train.csv.gz", variant)
        print(f"{variant}: trained in {time.process_time() - start:.0f} CPU seconds")
        print("  validation loss by epoch:", *(f"{loss:.4f}" for loss in trained.losses))
        if arguments.keep:
            trained.rater.save(arguments.keep / f"{variant}.safetensors")
        print_scores(trained.rater, arguments.corpora / "ratemds.test.csv.gz")


if __name__ == "__main__":
    main()
