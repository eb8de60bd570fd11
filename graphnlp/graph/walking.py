"""The walk from a batch's words to the nodes that match them.

Every pattern is a run of words, reached from its first word by one *step* for each further word.
A store only has to say where steps lead, so growing a graph, reading a file and asking Neo4j all
share this walk.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.interning import Interner
from graphnlp._plumbing.intrinsics import unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp.text.tokens import AS_BLAME, AS_PRAISE, NEGATED, REVERSED, Tokens
from graphnlp.text.vocabulary import BOUNDARY_WORD, POSITIVE_WORD

LONGEST_PHRASE = 6
MOST_NODES = 1 << 27

WORD_BITS = 24
"""A step is its parent node, shifted by this much, plus its word."""


class Kind(IntEnum):
    """The patterns that can end at a token."""

    WORD = 0
    FORM = 1
    PAIR = 2
    TRIPLE = 3
    AFTER_SIGN = 4
    """A word after any positive word, or after any negative word."""
    BEFORE_SIGN = 5
    QUESTION_WORD = 6
    QUESTION_PAIR = 7
    FEATURE = 8
    """A value of a column such as the doctor's specialty."""
    LONGER = 9
    """A phrase of over three words. It has counts, but weighting it would not reduce errors."""


@dataclass(frozen=True)
class WordNodes:
    """The nodes that a token leads to without a step: words and forms, plain and negated.

    They are numbered in that order from 0, which stands for no match. Other nodes come after.
    """

    words: int
    forms: int
    signs: Ints
    """For each word, the cue for its sentiment in the lexicon, or 0."""

    def __len__(self) -> int:
        return 2 * (self.words + self.forms)

    def negated_word(self, word: int) -> int:
        return self.words + word

    @property
    def stand_ins(self) -> list[int]:
        """The nodes that an idiom is weighed as: two cues, and the last two forms."""
        last = self.first_form + self.forms - 1
        return [POSITIVE_WORD, POSITIVE_WORD + 1, last - 1, last]

    @property
    def first_form(self) -> int:
        return 2 * self.words


class Walk(NamedTuple):
    """For each token, the node of each pattern that ends there, or 0."""

    kinds: list[Kind]
    weighted: Ints
    """A row for each of `kinds`."""
    phrases: list[Ints]
    """A row for each length of phrase, from one word."""


class Matches(NamedTuple):
    """A walk, with the tables that its node numbers index."""

    walk: Walk
    weights: Floats
    counts: Ints | None
    """By label; then the comments without one. A walk without evidence need not fetch them."""


Follow = Callable[[Kind, Ints, Ints], Ints]
"""Given steps of one kind and the tokens that they end at, the nodes that they lead to, or 0."""


def following(edges: Interner, nodes: WordNodes) -> Follow:
    """Steps are looked up in a table, whose nodes come after the words' own."""
    return lambda kind, steps, places: edges.find(steps, first=len(nodes))


def walk(tokens: Tokens, cues: Ints, nodes: WordNodes, follow: Follow, *, evidence: bool) -> Walk:
    """Without `evidence`, the walk stops where the weights do.

    `cues` has a word for each text in each row: its question, then its features.
    """
    size = len(tokens)
    sizes = np.diff(tokens.offsets)
    kinds = [kind for kind in Kind if kind < Kind.QUESTION_WORD]
    kinds += [Kind.QUESTION_WORD, Kind.QUESTION_PAIR] * bool(cues[0].any())
    kinds += [Kind.FEATURE] * (len(cues) - 1)
    rows = np.zeros((len(kinds), size), np.int32)
    words, signs = np.empty((2, size), np.int32)
    _start(
        tokens.words,
        tokens.forms,
        tokens.flags,
        nodes.signs,
        nodes.forms,
        words,
        signs,
        rows,
    )
    extend = partial(_extend, follow)
    pairs = lengthened(follow, Kind.PAIR, words, words, rows[Kind.PAIR])
    phrases = [words, pairs, lengthened(follow, Kind.TRIPLE, pairs, words, rows[Kind.TRIPLE])]
    extend(Kind.AFTER_SIGN, signs, words[1:], rows[Kind.AFTER_SIGN], words[1:])
    extend(Kind.BEFORE_SIGN, words, signs[1:], rows[Kind.BEFORE_SIGN], signs[1:])
    if Kind.QUESTION_WORD in kinds:
        questions = cues[0].repeat(sizes)
        answers = extend(Kind.QUESTION_WORD, questions, words, rows[Kind.QUESTION_WORD], words)
        extend(Kind.QUESTION_PAIR, answers, words[1:], rows[Kind.QUESTION_PAIR], pairs[1:])
    if len(cues) > 1:
        rows[1 - len(cues) :] = cues[1:].repeat(sizes, axis=1)
    while evidence and len(phrases) < LONGEST_PHRASE:
        phrases.append(lengthened(follow, Kind.LONGER, phrases[-1], words, np.zeros_like(words)))
    return Walk(kinds, rows, phrases)


def lengthened(follow: Follow, kind: Kind, phrases: Ints, words: Ints, row: Ints) -> Ints:
    """Fill a blank `row` with the phrases that are a word longer than these.

    A phrase exists only if both its parents do, so many steps need not be tried.
    """
    return _extend(follow, kind, phrases, words[1:], row, phrases[1:])


def _extend(
    follow: Follow, kind: Kind, parents: Ints, words: Ints, row: Ints, needed: Ints
) -> Ints:
    """Step from the pattern that ends at each token by a word: usually the next token's."""
    if most := np.count_nonzero(parents):
        steps, places = np.empty(most + 1, np.int64), np.empty(most + 1, np.uint32)
        count = _steps(parents, words, needed, len(row) - len(words), steps, places)
        _put(follow(kind, steps[:count], places[:count]), places, row)
    return row


def parts_of(steps: Ints) -> tuple[Ints, Ints]:
    """The parents and the words of steps."""
    return steps >> WORD_BITS, steps & ((1 << WORD_BITS) - 1)


_WORD_ROW, _FORM_ROW = int(Kind.WORD), int(Kind.FORM)


@kernel
def _start(
    words: Ints,
    forms: Ints,
    flags: Ints,
    word_signs: Ints,
    form_count: int,
    known_words: Ints,
    signs: Ints,
    rows: Ints,
) -> None:
    word_count = len(word_signs)
    for i in range(len(words)):
        word, form, negated = words[i], forms[i], flags[i] & NEGATED != 0
        known_words[i] = word * (word < word_count)
        is_word, is_form = BOUNDARY_WORD < word < word_count, BOUNDARY_WORD < form < form_count
        rows[_WORD_ROW, i] = is_word * (word + negated * word_count)
        rows[_FORM_ROW, i] = is_form * (2 * word_count + form + negated * form_count)
    for i in range(len(words)):  # apart, so that the loop above can take many words at a time
        signs[i] = word_signs[unsigned(known_words[i])]
    for i in range(len(words)):
        signs[i] ^= (signs[i] != 0) & (flags[i] & REVERSED != 0)  # the two cues differ in a bit
    for i in range(len(words)):
        if flags[i] & (AS_PRAISE | AS_BLAME):
            side = int(flags[i] & AS_BLAME != 0)
            rows[_WORD_ROW, i] = signs[i] = POSITIVE_WORD + side
            rows[_FORM_ROW, i] = 2 * word_count + form_count - 2 + side


@kernel
def _steps(parents: Ints, words: Ints, needed: Ints, shift: int, steps: Ints, places: Ints) -> int:
    count = 0
    for i in range(len(words)):
        steps[unsigned(count)] = parents[i] * (1 << WORD_BITS) + words[i]
        places[unsigned(count)] = i + shift
        count += (parents[i] != 0) & (needed[i] != 0)
    return count


@kernel
def _put(nodes: Ints, places: Ints, row: Ints) -> None:
    for i in range(len(nodes)):
        row[places[i]] = nodes[i]
