"""General-purpose sentiment scores, read from the packages that publish them."""

import statistics
from collections import defaultdict
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from xml.etree import ElementTree


def package_file(package: str, name: str) -> Path:
    """A data file of an installed package, found without the cost of importing it."""
    spec = find_spec(package)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named '{package}'", name=package)
    return Path(spec.origin).parent / name


@cache
def vader() -> dict[str, float]:
    """From -1 to 1. An emoji has the score of the words that describe it."""
    scores = {word: float(score) / 4 for word, score, *_ in _rows("vader_lexicon.txt")}
    scores = {word: score for word, score in scores.items() if word.isalpha()}
    for emoji, description in _rows("emoji_utf8_lexicon.txt"):
        score = sum(scores.get(word, 0) for word in description.replace("heart", "love").split())
        if score and len(emoji) == 1:
            scores[emoji] = max(-1, min(score, 1))
    return scores


@cache
def pattern() -> dict[str, float]:
    """From -1 to 1: the mean over each adjective's senses."""
    senses = defaultdict(list)
    for sense in ElementTree.parse(package_file("textblob", "en/en-sentiment.xml")).getroot():
        senses[sense.attrib["form"].lower()].append(float(sense.attrib["polarity"]))
    means = {word: statistics.fmean(scores) for word, scores in senses.items()}
    return {word: score for word, score in means.items() if score and word.isalpha()}


def _rows(name: str) -> list[list[str]]:
    text = package_file("vaderSentiment", name).read_text(encoding="utf-8")
    return [line.split("\t") for line in text.splitlines() if line]
