"""The training comments as a sparse matrix of comments by nodes."""

from collections.abc import Set
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from graphnlp._plumbing.arrays import Floats, Growing, Ints, offsets_of
from graphnlp._plumbing.interning import Interner
from graphnlp._plumbing.intrinsics import unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp._plumbing.threads import in_parallel
from graphnlp.graph.features import CODE_BITS, CODE_MASK, FACTORS, Features, Scaling, features_of
from graphnlp.graph.walking import Kind, WordNodes, following, parts_of, walk
from graphnlp.model.lexicon import Lexicon
from graphnlp.text.texts import blocks
from graphnlp.text.tokens import Tokens, in_blocks
from graphnlp.text.units import Units

_BLOCK_ENTRIES, _ENTRIES_A_TOKEN = 1 << 20, 4


@dataclass(frozen=True)
class Design:
    matrix: Features
    kinds: Ints
    """Of each node that can have a weight. Those come before the others."""
    questions: Ints
    """The question that each of those nodes is about, or 0."""
    support: int
    """A node in fewer comments than this gets no weight from them."""
    words: WordNodes
    lexicon: Lexicon
    lexical: Floats
    """Each comment's sums of its forms' traits, less their means: plain forms', then negated."""
    means: Floats

    @classmethod
    def of(
        cls,
        matrix: Features,
        kinds: Ints,
        steps: Ints,
        words: WordNodes,
        lexicon: Lexicon,
        support: int,
    ) -> Self:
        """`kinds` and `steps` are a hierarchy's."""
        kinds = kinds[kinds != Kind.LONGER]
        questions = np.zeros(len(kinds), np.int32)
        for kind in Kind.QUESTION_WORD, Kind.QUESTION_PAIR:
            places = np.flatnonzero(kinds[len(words) :] == kind)
            parents = parts_of(steps[places])[0]
            asked = parents if kind is Kind.QUESTION_WORD else questions[parents]
            questions[len(words) + places] = asked
        lexical = _summed(matrix, words, lexicon.lexical)
        return cls(matrix, kinds, questions, support, words, lexicon, *lexical)

    @property
    def form_nodes(self) -> slice:
        return slice(self.words.first_form, len(self.words))

    def hinting(self, hint: Floats) -> Self:
        """This design with one more trait for each form."""
        lexical, means = _summed(self.matrix, self.words, hint[:, None])
        ends = [len(self.means) // 2, len(self.means)]
        return replace(
            self,
            lexicon=self.lexicon._replace(lexical=np.column_stack([self.lexicon.lexical, hint])),
            lexical=np.insert(self.lexical, ends, lexical, axis=1),
            means=np.insert(self.means, ends, means),
        )


def matrices_of(
    tokens: Tokens, cues: Ints, words: WordNodes, edges: Interner, scalings: Set[Scaling]
) -> dict[Scaling, Features]:
    follow, size = following(edges, words), len(words) + len(edges)

    def features(rows: slice, part: Tokens) -> list[Features]:
        found, units = walk(part, cues[:, rows], words, follow, evidence=False), Units.of(part)
        return [features_of(found, part, units, size, each)[0].without_zeros() for each in scalings]

    likely, rows = _ENTRIES_A_TOKEN * len(tokens), len(tokens.offsets) - 1
    parts = [
        (Growing(np.uint32, likely), Growing(np.float64, rows), Growing(np.int64, rows))
        for _ in scalings
    ]
    for blocks_features in in_blocks(features, tokens):
        for (entries, scales, sizes), found in zip(parts, blocks_features, strict=True):
            entries.extend(found.entries)
            scales.extend(found.scales)
            sizes.extend(np.diff(found.offsets))
    return {
        scaling: Features(entries.array(), scales.array(), offsets_of(sizes.array()))
        for scaling, (entries, scales, sizes) in zip(scalings, parts, strict=True)
    }


def _summed(matrix: Features, words: WordNodes, table: Floats) -> tuple[Floats, Floats]:
    """Each comment's sums of a table with a row for each form, less their means; and the means."""
    sums = np.zeros((len(matrix.offsets) - 1, 2 * table.shape[1]), np.float32)
    flat = np.ascontiguousarray(table).reshape(-1)

    def add_up(rows: slice) -> None:
        part = sums[rows].reshape(-1)
        _sum_lexical(*matrix.part(rows), words.first_form, words.forms, flat, part)

    if table.size:
        in_parallel(add_up, blocks(matrix.offsets, _BLOCK_ENTRIES))
    means = sums.mean(axis=0, dtype=np.float64).astype(np.float32)
    sums -= means
    return sums, means


@kernel
def _sum_lexical(
    entries: Ints,
    scales: Floats,
    offsets: Ints,
    first_form: int,
    forms: int,
    table: Floats,
    sums: Floats,
) -> None:
    width = len(table) // forms
    for row in range(len(offsets) - 1):
        for at in range(offsets[row], offsets[row + 1]):
            form = (entries[at] >> CODE_BITS) - first_form
            if 0 <= form < 2 * forms:
                value = scales[row] * FACTORS[entries[at] & CODE_MASK]
                negated = int(form >= forms)
                source, target = (form - negated * forms) * width, (2 * row + negated) * width
                for column in range(width):
                    sums[unsigned(target + column)] += value * table[unsigned(source + column)]
