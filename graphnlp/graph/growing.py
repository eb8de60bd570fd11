"""Growing the hierarchy: the walk, with each step creating its node if the corpus supports it.

Each round walks the corpus, a block at a time, as far as the nodes of earlier rounds lead, and
counts the steps that would come next.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp._plumbing.interning import Interner
from graphnlp._plumbing.memory import release_memory
from graphnlp.errors import InputError
from graphnlp.graph.counting import Tally
from graphnlp.graph.walking import (
    LONGEST_PHRASE,
    MOST_NODES,
    WORD_BITS,
    Kind,
    WordNodes,
    lengthened,
    walk,
)
from graphnlp.text.tokens import BOUNDARY, MARK, Tokens, in_blocks

_FIRST_LONGER = 4
_SLOTS = 3
"""Fewer than a finished graph has for each step, since training is short of room."""
_ROUNDS = dict.fromkeys(Kind, 3) | {Kind.PAIR: 2, Kind.QUESTION_PAIR: _FIRST_LONGER}
"""Round n grows the phrases of n words. Other kinds join the round that keeps them in order."""
_NEVER_EXTENDED = Kind.AFTER_SIGN, Kind.BEFORE_SIGN, Kind.QUESTION_PAIR
_NOWHERE = np.zeros(0, np.int32)


class Grown(NamedTuple):
    edges: Interner
    """The step to each node after the words' own."""
    counts: Ints
    """For every node, the comments that match it: by label, then those without one."""
    kinds: Ints


def grow(
    tokens: Tokens,
    cues: Ints,
    nodes: WordNodes,
    labels: Ints,
    label_count: int,
    *,
    support: int,
    single_pairs: bool = True,
    inherited: tuple[Ints, Ints] | None = None,
) -> Grown:
    """Grow the patterns that at least `support` comments have.

    Triples and longer phrases always need two, and so do pairs unless `single_pairs`.
    `labels` has a number for each comment, or `label_count` where it has no label.
    `inherited` are the steps and kinds of nodes that the hierarchy starts with.
    """
    if nodes.words >= 1 << WORD_BITS:
        raise InputError(f"A graph holds at most {1 << WORD_BITS:,} words. Train on fewer rows.")
    their_steps, their_kinds = inherited or (np.zeros(0, np.int64), np.zeros(0, np.int8))
    grower = _Grower(cues, nodes, labels, label_count + 1, their_steps)
    counts, kinds = [], []
    for length in range(2, LONGEST_PHRASE + 1):
        candidates = grower.counted(in_blocks(partial(grower.next_steps, length), tokens))
        steps = [grower.edges.keys[1:]]
        for kind in sorted(candidates):
            once_will_do = single_pairs and kind not in (Kind.TRIPLE, Kind.LONGER)
            kept, held = candidates.pop(kind).held_by(max(support, 1 if once_will_do else 2))
            steps.append(kept)
            counts.append(held)
            kinds.append(np.full(len(kept), kind, np.int8))
        if len(nodes) + sum(map(len, steps)) > MOST_NODES:
            raise InputError(f"A graph holds at most {MOST_NODES:,} nodes. Train on fewer rows.")
        grower.edges = Interner.of(np.concatenate(steps), slots=_SLOTS)
        release_memory()

    word_counts, word_kinds = grower.words.counts, np.full(len(nodes), Kind.WORD, np.int8)
    word_kinds[nodes.first_form :] = Kind.FORM
    word_counts[: nodes.words] = grower.negated_or_not.counts  # as people would search for them
    for row, words in enumerate(cues):
        np.add.at(word_counts, (words, labels), 1)
        word_kinds[words] = Kind.FEATURE if row else Kind.QUESTION_WORD
    given = np.concatenate([word_counts, grower.inherited.counts[1:]])
    given[given.sum(axis=1) < support] = 0
    given[0] = 0
    every_kind = np.concatenate([word_kinds, their_kinds, *kinds])
    return Grown(grower.edges, np.concatenate([given, *counts]), every_kind)


class _Candidates:
    """Steps in order of arrival, with their counts. Step 0 stands for all that are barred."""

    def __init__(self, tally: Tally) -> None:
        self._steps, self._tally = Interner.of(np.zeros(1, np.int64)), tally

    def add(self, steps: Ints, offsets: Ints, first: int) -> None:
        numbers = self._steps.add(steps)
        self._tally.grow_to(len(self._steps))
        self._tally.add(numbers, offsets, first)

    def held_by(self, comments: int) -> tuple[Ints, Ints]:
        """The steps that at least so many comments take, and their counts."""
        steps, counts = self._steps.keys[2:], self._tally.counts[2:]
        kept = np.flatnonzero(np.einsum("ij->i", counts) >= comments)
        return steps[kept], counts[kept]


class _Block(NamedTuple):
    first: int
    """The number of its first comment."""
    offsets: Ints
    steps: dict[Kind, tuple[Ints, Ints]]
    """Those that the round may grow, and where each comment's start."""
    word_rows: list[tuple[Tally, Ints]]
    """In the first round, the words' own nodes, and where each row of them is counted."""


class _Grower:
    def __init__(
        self, cues: Ints, nodes: WordNodes, labels: Ints, columns: int, inherited: Ints
    ) -> None:
        self._cues, self._nodes, self._tally = cues, nodes, partial(Tally, labels, columns)
        self._triples: dict[int, Ints] = {}  # by block, so that later rounds can start there
        self.edges = Interner.of(inherited)
        self.words, self.negated_or_not = self._tally(len(nodes)), self._tally(nodes.words)
        self.inherited = self._tally(len(self.edges))

    def next_steps(self, length: int, rows: slice, tokens: Tokens) -> _Block:
        block, longer = _Block(rows.start, tokens.offsets, {}, []), count(_FIRST_LONGER)

        def follow(kind: Kind, steps: Ints, places: Ints) -> Ints:
            due = next(longer) if kind is Kind.LONGER else _ROUNDS[kind]
            if due == length:
                offsets = np.searchsorted(places, tokens.offsets.astype(places.dtype))
                block.steps[kind] = steps * _allowed(tokens, kind, length).take(places), offsets
            elif due < length and kind not in _NEVER_EXTENDED:
                return self.edges.find(steps, first=len(self._nodes))
            return _NOWHERE

        if length <= _FIRST_LONGER:
            found = walk(tokens, self._cues[:, rows], self._nodes, follow, evidence=False)
            if length == 2:
                block.word_rows.append((self.negated_or_not, found.phrases[0]))
                block.word_rows.extend((self.words, row) for row in found.weighted[: Kind.PAIR])
            elif length == _FIRST_LONGER:
                self._triples[rows.start] = found.phrases[-1].copy()
        phrases = self._triples.get(rows.start, _NOWHERE)
        for _ in range(_FIRST_LONGER, length + 1):
            phrases = lengthened(follow, Kind.LONGER, phrases, tokens.words, np.zeros_like(phrases))
        return block

    def counted(self, blocks: Iterable[_Block]) -> dict[Kind, _Candidates]:
        candidates: dict[Kind, _Candidates] = defaultdict(lambda: _Candidates(self._tally()))
        for block in blocks:
            for tally, row in block.word_rows:
                tally.add(row, block.offsets, block.first)
            for kind, (steps, offsets) in block.steps.items():
                if len(self.inherited.counts) > 1:
                    found = self.edges.find(steps)
                    self.inherited.add(found, offsets, block.first)
                    steps[found != 0] = 0
                candidates[kind].add(steps, offsets, block.first)
        return candidates


def _allowed(tokens: Tokens, kind: Kind, length: int) -> Bools:
    """Where a pattern may end. A pair or a triple may have a mark at either end, not inside."""
    marks = tokens.are(BOUNDARY if kind is Kind.PAIR else MARK)
    if kind is Kind.PAIR:
        return ~(marks & np.roll(marks, 1))
    if kind is Kind.TRIPLE:
        return ~np.roll(marks, 1)
    if kind is Kind.LONGER:
        return ~(marks | np.roll(marks, length - 1))
    return np.ones(len(marks), np.bool_)
