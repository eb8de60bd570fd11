"""What a person sees of a phrase in Browser."""

import re

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints

_MOST_LABELS, _LONGEST_NAME = 5, 60


def leaning_labels(labels: list[str]) -> list[str]:
    """Browser colours nodes by their Neo4j label, so leaning to a label is one. Last is to none."""
    names: list[str] = []
    for number, label in enumerate(labels, start=1):
        words = "".join(map(str.capitalize, re.findall(r"[^\W_]+", label)))[:_LONGEST_NAME]
        taken = not words or f"LeansTo{words}" in names
        names.append(f"LeansTo{words}_{number}" if taken else f"LeansTo{words}")
    return [*names, "Neutral"]


def counts_in_words(counts: tuple[int, ...], labels: list[str]) -> str:
    """As "199 complaint, 37 praise", the commonest first. The last count is of no label."""
    pairs = zip(counts, [*labels, "unlabelled"], strict=True)
    held = sorted((pair for pair in pairs if pair[0]), key=lambda pair: -pair[0])
    parts = [f"{count} {label}" for count, label in held[:_MOST_LABELS]]
    if others := sum(count for count, _ in held[_MOST_LABELS:]):
        parts.append(f"{others} other")
    return ", ".join(parts) or "none"


def usefulness(counts: Ints, lr: Floats) -> Floats:
    """High for a phrase that is both common and one-sided. cypher/browser/expand.cypher agrees."""
    return np.asarray(counts.sum(axis=1) * np.log(np.fmax(lr, 1)))
