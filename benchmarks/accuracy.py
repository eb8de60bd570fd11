"""Print graphnlp's accuracy beside its peers', as Markdown tables.

python -m benchmarks.accuracy CORPORA_FOLDER [--only NAME...] [--part PART...] [--limit N]
"""

import argparse
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import aspect_accuracy, label_accuracy, starter_accuracy, text_accuracy
from benchmarks.corpora import Split, load

Row = dict[str, object]


class Part(NamedTuple):
    title: str
    corpora: tuple[str, ...]
    rows: Callable[[Split], Iterator[Row]]
    labelled: bool = True


def parts(limit: int | None) -> dict[str, Part]:
    return {
        "errors": Part(
            "Test error, %",
            ("nhs2", "nhs1", "ratemds", "sst2", "mr", "rt2k", "imdb"),
            label_accuracy.errors,
        ),
        "starter": Part(
            "From the starter: test error, % (ECE)",
            ("nhs2", "nhs1", "ratemds"),
            starter_accuracy.without_labels,
        ),
        "few-labels": Part("Macro F1 from few labels, %", ("nhs2",), label_accuracy.few_labels),
        "corrections": Part("Twenty corrections", ("nhs2",), label_accuracy.corrections),
        "topics": Part("Topics", ("nhs2-topics",), aspect_accuracy.topics, labelled=False),
        "ratings": Part("Ratings", ("ratemds",), aspect_accuracy.ratings, labelled=False),
        "polarity": Part(
            "Polarity per aspect", ("cebab",), aspect_accuracy.polarity, labelled=False
        ),
        "steps": Part("Cross-validated error, %", ("nhs2", "nhs1", "mr"), text_accuracy.steps),
        "typos": Part("Error with a typo in one word in ten, %", ("nhs2",), text_accuracy.typos),
        "methods": Part(
            "Every method",
            ("nhs2", "sst2", "rt2k"),
            lambda split: label_accuracy.methods(split, limit),
        ),
    }


def markdown(rows: list[Row]) -> str:
    headings = list(rows[0])
    lines = [headings, ["---"] * len(headings), *([row[h] for h in headings] for row in rows)]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    names = sorted({name for part in parts(None).values() for name in part.corpora})
    parser.add_argument("folder", type=Path, help="holds NAME.train.csv and NAME.test.csv")
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="these corpora")
    parser.add_argument("--part", nargs="+", choices=list(parts(None)), default=list(parts(None)))
    parser.add_argument("--limit", type=int, help="test the slow methods on this many comments")
    arguments = parser.parse_args()

    for part in map(parts(arguments.limit).get, arguments.part):
        rows = [
            {"corpus": name, **row}
            for name in part.corpora
            if name in arguments.only
            for row in part.rows(load(arguments.folder, name, labelled=part.labelled))
        ]
        if rows:
            print(f"## {part.title}\n\n{markdown(rows)}\n", flush=True)


if __name__ == "__main__":
    main()
