"""The training comments as a sparse matrix of comments by nodes."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from graphnlp._plumbing.arrays import Floats, Growing, Ints, offsets_of
from graphnlp._plumbing.interning import Interner
from graphnlp._plumbing.intrinsics import unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp._plumbing.threads import in_parallel, streamed
from graphnlp.graph.features import Features, Scaling, features_of
from graphnlp.graph.walking import Kind, WordNodes, parts_of, walk
from graphnlp.model.lexicon import Lexicon
from graphnlp.text.texts import blocks
from graphnlp.text.tokens import Tokens
from graphnlp.text.units import Units

_BLOCK_TOKENS, _BLOCK_ENTRIES = 1 << 16, 1 << 20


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
        parents = np.r_[np.zeros(len(words), np.int64), parts_of(steps)[0]][: len(kinds)]
        questions = np.where(kinds == Kind.QUESTION_WORD, parents, 0)
        questions = np.where(kinds == Kind.QUESTION_PAIR, questions[parents], questions)
        lexical = _summed(matrix, words, lexicon.lexical)
        return cls(matrix, kinds, questions.astype(np.int32), support, words, lexicon, *lexical)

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


def matrix_of(
    tokens: Tokens, cues: Ints, words: WordNodes, edges: Interner, scaling: Scaling
) -> Features:
    """The comments are walked again, a block at a time, as a whole walk takes as much room."""

    def follow(kind: Kind, steps: Ints, places: Ints) -> Ints:
        return edges.find(steps, first=len(words))

    def features(rows: slice) -> Features:
        part = tokens.part(rows)
        found = walk(part, cues[:, rows], words, follow, evidence=False)
        return features_of(found, part, Units.of(part), len(words) + len(edges), scaling)[0]

    nodes, values, sizes = Growing(np.uint32), Growing(np.float32), []
    for found in streamed(features, blocks(tokens.offsets, _BLOCK_TOKENS), None):
        kept = np.flatnonzero(found.values)
        sizes.append(np.diff(np.searchsorted(kept, found.offsets)))
        nodes.extend(found.nodes[kept])
        values.extend(found.values[kept])
    return Features(nodes.array(), values.array(), offsets_of(np.concatenate(sizes)))


def _summed(matrix: Features, words: WordNodes, table: Floats) -> tuple[Floats, Floats]:
    """Each comment's sums of a table with a row for each form, less their means; and the means."""
    sums = np.zeros((len(matrix.offsets) - 1, 2 * table.shape[1]), np.float32)
    flat = np.ascontiguousarray(table).reshape(-1)

    def add_up(rows: slice) -> None:
        offsets = matrix.offsets[rows.start : rows.stop + 1]
        part = sums[rows].reshape(-1)
        _sum_lexical(*matrix[:2], offsets, words.first_form, words.forms, flat, part)

    if table.size:
        in_parallel(add_up, blocks(matrix.offsets, _BLOCK_ENTRIES))
    means = sums.mean(axis=0, dtype=np.float64).astype(np.float32)
    sums -= means
    return sums, means


@kernel
def _sum_lexical(
    nodes: Ints,
    values: Floats,
    offsets: Ints,
    first_form: int,
    forms: int,
    table: Floats,
    sums: Floats,
) -> None:
    width = len(table) // forms
    for row in range(len(offsets) - 1):
        for entry in range(offsets[row], offsets[row + 1]):
            form, value = nodes[entry] - first_form, 1.0 * values[entry]
            if 0 <= form < 2 * forms:
                negated = int(form >= forms)
                source, target = (form - negated * forms) * width, (2 * row + negated) * width
                for column in range(width):
                    sums[unsigned(target + column)] += value * table[unsigned(source + column)]
