"""Respelling an unseen word as a near, frequent word of the graph."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import cdist

_SHORTEST, _LONGEST = 4, 24


def edits_allowed(length: int) -> int:
    return 1 if length < 8 else 2 if length < 11 else 3


class Speller:
    """Slips seldom touch a word's first letter, so only words that share it are compared."""

    def __init__(self, words: Iterable[str]) -> None:
        """`words` come most frequent first, and the first of equally near ones wins."""
        self._words: dict[str, list[str]] = defaultdict(list)
        for word in filter(str.isalpha, words):
            self._words[word[0]].append(word)
        self._near: dict[tuple[str, int], list[str]] = {}

    def corrections(self, unseen: Iterable[str]) -> dict[str, str]:
        groups = defaultdict(list)
        for word in unseen:
            if _SHORTEST <= len(word) <= _LONGEST and word.isalpha():
                groups[word[0], len(word)].append(word)
        found = {}
        for (letter, length), words in groups.items():
            candidates, edits = self._candidates(letter, length), edits_allowed(length)
            if not candidates:
                continue
            distances = cdist(words, candidates, scorer=OSA.distance, score_cutoff=edits)
            nearest = distances.argmin(axis=1)
            for row in np.flatnonzero(distances.min(axis=1) <= edits).tolist():
                found[words[row]] = candidates[nearest[row]]
        return found

    def _candidates(self, letter: str, length: int) -> list[str]:
        if (letter, length) not in self._near:
            edits = edits_allowed(length)
            words = self._words.get(letter, ())
            self._near[letter, length] = [w for w in words if abs(len(w) - length) <= edits]
        return self._near[letter, length]
