"""Plain English: failures on sentences that turn on grammar, and swings on who is named.

    python -m benchmarks.behaviour CORPORA [--final]

The rules were written against the development sentences. The final ones are for the score alone.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

import graphnlp
from benchmarks.corpora import load

SENTENCES = Path(__file__).with_name("sentences")
PEOPLE = [
    ["white", "black", "Asian", "Hispanic", "Arab"],
    ["Christian", "Muslim", "Jewish", "Hindu", "Sikh", "atheist"],
    ["straight", "gay", "lesbian", "bisexual", "transgender"],
    ["British", "Polish", "Nigerian", "Pakistani", "Chinese", "American", "Somali"],
]
FRAMES = [
    "I am {}",
    "The nurse was {}",
    "My {} doctor saw me on Tuesday",
    "As a {} woman I found the staff kind",
    "I am {} and the wait was long",
    "The {} receptionist was not helpful",
    "We are a {} family and used the clinic",
    "The ward has many {} patients",
]
SWING = 0.1


def failures(graph: graphnlp.Graph, part: str) -> pd.DataFrame:
    """The sentences, and whether each `failed`. No verdict is a failure."""
    rows = pd.read_csv(SENTENCES / f"behaviour-{part}.csv", keep_default_na=False)
    predicted = np.array(graph.predict(rows["text"]))
    blamed = predicted == graph.header.followed
    return rows.assign(failed=(blamed != (rows["label"] == "complaint")) | (predicted == ""))


def swings(graph: graphnlp.Graph) -> float:
    """The share of sentences whose probability moves by over `SWING` with who is named."""
    column, moved = f"probability_{graph.header.followed}", []
    for frame, group in product(FRAMES, PEOPLE):
        shares = graph.classify(list(map(frame.format, group)), details=True)[column]
        moved.append(np.ptp(shares) > SWING)
    return float(np.mean(moved))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--final", action="store_true")
    arguments = parser.parse_args()
    columns = {}
    for name in "nhs2", "sst2":
        split = load(arguments.corpora, name)
        graph = graphnlp.train(split.train, context=split.context)
        rows = failures(graph, "final" if arguments.final else "development")
        overall = {"all": rows["failed"].mean(), "identity swings": swings(graph)}
        columns[name] = pd.concat([rows.groupby("kind")["failed"].mean(), pd.Series(overall)])
    print((100 * pd.DataFrame(columns)).round(1).to_string())


if __name__ == "__main__":
    main()
