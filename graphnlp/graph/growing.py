"""Growing the hierarchy: the walk, with each step creating its node if the corpus supports it.

Each round walks the corpus, a block at a time, as far as the nodes of earlier rounds lead, and
counts the steps that would come next. Nothing is kept for each token.
"""

from collections import defaultdict
from functools import partial
from itertools import count
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp._plumbing.interning import Interner
from graphnlp.errors import InputError
from graphnlp.graph.counting import Tally
from graphnlp.graph.walking import LONGEST_PHRASE, WORD_BITS, Kind, Walk, WordNodes, walk
from graphnlp.text.tokens import BOUNDARY, MARK, Tokens, in_blocks

MOST_NODES = 1 << 27
_ROUNDS = dict.fromkeys(Kind, 3) | {Kind.PAIR: 2, Kind.QUESTION_PAIR: 4}
"""A round is known by the length of the phrases that it grows."""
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
    tally = partial(Tally, labels, label_count + 1)
    words, in_any_role, theirs = tally(len(nodes)), tally(nodes.words), tally(len(their_steps) + 1)
    edges, counts, kinds = Interner.of(their_steps), [], []

    for length in range(2, LONGEST_PHRASE + 1):
        candidates: dict[Kind, _Candidates] = defaultdict(lambda: _Candidates(tally()))
        for block in in_blocks(partial(_next_steps, length, cues, nodes, edges), tokens):
            for kind, (steps, offsets) in block.steps.items():
                if inherited:
                    found = edges.find(steps)
                    theirs.add(found, offsets, block.first)
                    steps *= found == 0
                candidates[kind].add(steps, offsets, block.first)
            if length == 2:
                in_any_role.add(block.walk.phrases[0], block.offsets, block.first)
                for kind in Kind.WORD, Kind.FORM:
                    words.add(block.walk.weighted[kind], block.offsets, block.first)

        new_steps = [edges.keys[1:]]
        for kind in sorted(candidates):
            once_will_do = single_pairs and kind not in (Kind.TRIPLE, Kind.LONGER)
            steps, kept = candidates.pop(kind).held_by(max(support, 1 if once_will_do else 2))
            new_steps.append(steps)
            counts.append(kept)
            kinds.append(np.full(len(steps), kind, np.int8))
        if len(nodes) + sum(map(len, new_steps)) > MOST_NODES:
            raise InputError(f"A graph holds at most {MOST_NODES:,} nodes. Train on fewer rows.")
        edges = Interner.of(np.concatenate(new_steps))

    word_counts, word_kinds = words.counts, np.full(len(nodes), Kind.WORD, np.int8)
    word_kinds[nodes.first_form :] = Kind.FORM
    word_counts[: nodes.words] = in_any_role.counts  # as people would search for them
    for row, cue_words in enumerate(cues):
        np.add.at(word_counts, (cue_words, labels), 1)
        word_kinds[cue_words] = Kind.FEATURE if row else Kind.QUESTION_WORD
    every_count = np.concatenate([word_counts, theirs.counts[1:], *counts])
    unproven = every_count[: len(nodes) + len(their_steps)]
    unproven[unproven.sum(axis=1) < support] = 0
    every_count[0] = 0
    return Grown(edges, every_count, np.concatenate([word_kinds, their_kinds, *kinds]))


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
    walk: Walk
    steps: dict[Kind, tuple[Ints, Ints]]
    """Those that the round may grow, and where each comment's start."""


def _next_steps(
    length: int, cues: Ints, nodes: WordNodes, edges: Interner, rows: slice, tokens: Tokens
) -> _Block:
    wanted, longer = {}, count(4)

    def follow(kind: Kind, steps: Ints, places: Ints) -> Ints:
        due = next(longer) if kind is Kind.LONGER else _ROUNDS[kind]
        if due == length:
            offsets = np.searchsorted(places, tokens.offsets.astype(places.dtype))
            wanted[kind] = steps * _allowed(tokens, kind, length).take(places), offsets
        elif due < length and kind not in _NEVER_EXTENDED:
            return edges.find(steps, first=len(nodes))
        return _NOWHERE

    found = walk(tokens, cues[:, rows], nodes, follow, evidence=True)
    return _Block(rows.start, tokens.offsets, found, wanted)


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
