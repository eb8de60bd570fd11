"""Finding the markers of grammar, such as "far from" or "used to", in a stream of tokens."""

from enum import IntEnum, auto
from itertools import count
from typing import NamedTuple, Self

import numpy as np

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp._plumbing.intrinsics import unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp.text.tokens import (
    BOUNDARY,
    CONJUNCTION,
    CONTRAST,
    IN_MARKER,
    MARK,
    MARKER_SHIFT,
    Tokens,
)
from graphnlp.text.word_lists import WordLists, spelt_out

_FORM, _CHILD, _STOP, _BITS, _CLASS = range(5)
_BIT_COUNT = 31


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
    classes = sorted((Marker[name.upper().replace(" ", "_")].value, name) for name in lists)
    return [
        (n, words) for n, name in classes for entry in lists[name] for words in spelt_out(entry)
    ]


class Markers(NamedTuple):
    """A trie over the markers' forms. A node's children are numbered in a row."""

    firsts: Ints
    """For each of the graph's forms, and one more for any other, the node that it starts, or 0."""
    nodes: Ints
    """Each one's form, first child, the end of its children, a bit for each, and its class."""
    asking: Ints
    """The forms of a question mark and of a colon."""

    @classmethod
    def of(cls, lists: WordLists, forms: list[str]) -> Self:
        numbers = dict(zip(forms, count()))
        classes = {tuple(numbers.get(f, 0) for f in phrase): n for n, phrase in _phrases(lists)}
        starts = {phrase[:length] for phrase in classes for length in range(1, len(phrase) + 1)}
        paths = {path: node for node, path in enumerate([(), *sorted(sorted(starts), key=len)])}
        nodes = [[0] * 5 for _ in paths]
        for path, node in list(paths.items())[1:]:
            nodes[node][_FORM], nodes[node][_CLASS] = path[-1], classes.get(path, 0)
            parent = nodes[paths[path[:-1]]]
            parent[_CHILD], parent[_STOP] = parent[_CHILD] or node, node + 1
            parent[_BITS] |= 1 << path[-1] % _BIT_COUNT
        table, firsts = np.array(nodes, np.int32), np.zeros(len(forms) + 1, np.int32)
        roots = np.arange(1, table[0, _STOP])
        firsts[table[roots, _FORM]] = roots
        return cls(firsts, table, np.array([numbers.get(mark, -1) for mark in "?:"]))

    def flag(self, tokens: Tokens) -> Ints:
        """Flag the leftmost, longest markers. Gives the start of each that has its own rule."""
        possible = np.zeros(len(tokens), np.bool_)
        _shortlist(tokens.forms, self.firsts, self.nodes, possible)
        starts = np.flatnonzero(possible)
        return starts[: _find(tokens.forms, tokens.flags, self.firsts, self.nodes, starts)]


@kernel
def _shortlist(forms: Ints, firsts: Ints, nodes: Ints, possible: Bools) -> None:
    """The tokens that are a marker, or might start one with the next."""
    unlisted = len(firsts) - 1
    for i in range(len(forms) - 1):
        node = unsigned(firsts[unsigned(min(forms[i], unlisted))])
        goes_on = nodes[node, _BITS] >> unsigned(forms[i + 1]) % unsigned(_BIT_COUNT) & 1
        possible[i] = (node != 0) & ((goes_on != 0) | (nodes[node, _CLASS] != 0))


@kernel
def _find(forms: Ints, flags: Ints, firsts: Ints, nodes: Ints, starts: Ints) -> int:
    found = reached = 0
    for start in starts:
        if start < reached:
            continue
        node = firsts[forms[start]] + 0
        marker, stop, i = nodes[node, _CLASS] + 0, start + 1, start + 1
        # Two boundaries in a row are the end of one text and the start of the next.
        while i < len(forms) and not flags[i - 1] & flags[i] & BOUNDARY:
            if not nodes[node, _BITS] >> forms[i] % _BIT_COUNT & 1:
                break
            node, last = nodes[node, _CHILD] + 0, nodes[node, _STOP] - 1
            while node < last and nodes[node, _FORM] < forms[i]:
                node += 1
            if nodes[node, _FORM] != forms[i]:
                break
            i += 1
            if nodes[node, _CLASS]:
                marker, stop = nodes[node, _CLASS] + 0, i + 0
        if marker:
            while flags[stop - 1] & MARK:  # a closing mark is only a condition
                stop -= 1
            flags[start] |= IN_MARKER | marker << MARKER_SHIFT
            for inside in range(start + 1, stop):  # the "but" of "nothing but" opens no clause
                flags[inside] = flags[inside] & ~(CONTRAST | CONJUNCTION) | IN_MARKER
            starts[found], reached = start, stop + 0
            found += marker > Marker.TURN or marker == Marker.BELIEF
    return found
