"""Telling which comments are copies of one another."""

import re
import unicodedata
from collections import Counter, defaultdict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp.tables.arrow import distinct, from_strings, map_distinct

_INSIDE_WORDS = re.compile(r"['`\u00ad\u200b-\u200f\u2018\u2019]")
_BETWEEN_WORDS = re.compile(r"[\s!-/:-@\[-`{-~\u2010-\u2027]+")
_FEWEST_WORDS, _SHARE_OF_LONGER, _SHARE_OF_SHORTER = 4, 0.75, 0.9
_RARE_WORDS, _MOST_COMPARED = 3, 50
_STOCK_ANSWERS = 200


def plain_text(text: str) -> str:
    """What two typings of one comment share: its words, without case, spacing or punctuation."""
    folded = _INSIDE_WORDS.sub("", unicodedata.normalize("NFKC", text).casefold())
    return _BETWEEN_WORDS.sub(" ", folded).strip() or text.strip()


def copy_numbers(texts: pa.ChunkedArray) -> Ints:
    """A number for each text, which its copies share."""
    return distinct(map_distinct(plain_text, texts))[1].astype(np.int64)


def without_copies(texts: pa.ChunkedArray, common: int) -> Bools:
    """Which texts to keep, so that none is a copy or a near-copy of another.

    A stock answer, such as "Very good", keeps its copies if `common` other texts hold its words.
    """
    plain, numbers = distinct(map_distinct(plain_text, texts))
    original = _originals([set(text.split()) for text in plain])
    keep = np.zeros(len(numbers), np.bool_)
    keep[np.unique(numbers, return_index=True)[1][original]] = True
    others = from_strings(f" {plain[number]} " for number in np.flatnonzero(original))
    for number in np.argsort(-np.bincount(numbers), stable=True)[:_STOCK_ANSWERS]:
        stock = f" {plain[number]} "
        if len(stock.split()) < _FEWEST_WORDS:
            keep[numbers == number] |= pc.match_substring(others, stock).true_count > common
    return keep


def _originals(texts: list[set[str]]) -> Bools:
    """Each text is compared with the earlier ones that share its rarest words."""
    holders = Counter(word for words in texts for word in words)
    met: dict[str, list[set[str]]] = defaultdict(list)
    original = np.ones(len(texts), np.bool_)
    for number, words in enumerate(texts):
        shared = sorted((holders[word], word) for word in words if holders[word] > 1)
        rarest = [met[word] for _, word in shared[:_RARE_WORDS]]
        compared = (other for earlier in rarest for other in earlier[-_MOST_COMPARED:])
        original[number] = not any(_are_near(words, other) for other in compared)
        for earlier in rarest:
            earlier.append(words)
    return original


def _are_near(one: set[str], other: set[str]) -> bool:
    shorter, longer = sorted((len(one), len(other)))
    both = len(one & other)
    reworded = longer >= _FEWEST_WORDS and both >= _SHARE_OF_LONGER * longer
    return reworded or (shorter > _FEWEST_WORDS and both >= _SHARE_OF_SHORTER * shorter)
