"""Finding the markers of grammar, such as "far from" or "used to", in a stream of tokens."""

from collections.abc import Mapping
from enum import IntEnum, auto
from typing import NamedTuple, Self

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp._plumbing.intrinsics import unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp.text.tokens import CONJUNCTION, CONTRAST, IN_MARKER, MARK, MARKER_SHIFT, Tokens
from graphnlp.text.word_lists import WordLists, spelt_out


class Marker(IntEnum):
    """The classes of data/grammar.txt. Of two that list the same words, the later has them."""

    FILLER = auto()
    SUBJECT = auto()
    BELIEF = auto()
    EMPHASIS = auto()
    IMPROVEMENT = auto()
    SCOPE_END = auto()
    MEASURE = auto()
    TURN = auto()
    ORDINARY = auto()
    IDENTITY = auto()
    PRAISE = auto()
    BLAME = auto()
    GOOD_SCORE = auto()
    BAD_SCORE = auto()
    SARCASM = auto()
    NOT = auto()
    NEGATOR = auto()
    STRONG_NEGATOR = auto()
    REMEDY = auto()
    GONE = auto()
    WISH = auto()
    CONDITIONAL = auto()
    LOST = auto()
    PAST = auto()
    HEARSAY = auto()
    EXPECTATION = auto()
    OPINION = auto()
    EXCEPTION = auto()
    CONCESSION = auto()
    DENIAL = auto()
    AGREEMENT = auto()


def marker_forms(lists: WordLists) -> list[str]:
    """Texts with every form that grammar looks for. A mark is read only after a word."""
    forms = {form for _, phrase in _phrases(lists) for form in phrase}
    return sorted(forms) + [f"no{mark} no" for mark in ",:?!" if lists]


def _phrases(lists: WordLists) -> list[tuple[int, list[str]]]:
    classes = sorted((Marker[name.upper().replace(" ", "_")], name) for name in lists)
    return [
        (n, words) for n, name in classes for entry in lists[name] for words in spelt_out(entry)
    ]


class Markers(NamedTuple):
    """A trie over the markers' forms."""

    columns: Ints
    """For each of the graph's forms, its column of `children`, or 0."""
    children: Ints
    """By node, then column. Node 0 is the root."""
    classes: Ints
    """Of the marker that ends at each node, or 0."""

    @classmethod
    def of(cls, lists: WordLists, forms: Mapping[str, int]) -> Self:
        places: dict[str, int] = {}
        edges: dict[tuple[int, int], int] = {}
        ends = {}
        for marker, phrase in _phrases(lists):
            node = 0
            for form in phrase:
                column = places.setdefault(form, len(places) + 1)
                node = edges.setdefault((node, column), len(edges) + 1)
            ends[node] = marker
        columns = np.zeros(len(forms) + 1, np.uint16)
        columns[[forms.get(form, 0) for form in places]] = list(places.values())
        columns[0] = 0
        children = np.zeros((len(edges) + 1, len(places) + 1), np.uint16)
        children[tuple(np.array(list(edges)).T)] = list(edges.values())
        classes = np.zeros(len(children), np.int32)
        classes[list(ends)] = list(ends.values())
        return cls(columns, children, classes)

    def flag(self, tokens: Tokens) -> Ints:
        """Flag the leftmost, longest markers, and return the token at which each starts."""
        starts = np.empty(len(tokens), np.int32)
        return starts[: _find(tokens.forms, tokens.flags, tokens.offsets, *self, starts)]


@kernel
def _find(
    forms: Ints,
    flags: Ints,
    offsets: Ints,
    columns: Ints,
    children: Ints,
    classes: Ints,
    starts: Ints,
) -> int:
    count, unlisted = 0, len(columns) - 1
    for text in range(len(offsets) - 1):
        start = offsets[text] + 1
        while start < offsets[text + 1]:
            node, marker, stop = 0, 0, start + 1
            for i in range(start, offsets[text + 1]):
                column = columns[unsigned(min(forms[unsigned(i)], unlisted))]
                node = children[unsigned(node), column] + 0
                if not node:
                    break
                if classes[node]:
                    marker, stop = classes[node] + 0, i + 1
            if marker:
                while flags[stop - 1] & MARK:  # a closing mark is only a condition
                    stop -= 1
                for i in range(start, stop):
                    flags[i] |= IN_MARKER
                    if i > start:  # the "but" of "nothing but" opens no clause
                        flags[i] &= ~(CONTRAST | CONJUNCTION)
                flags[start] |= marker << MARKER_SHIFT
                starts[count] = start
                count += 1
            start = stop
    return count
