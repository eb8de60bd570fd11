"""The training comments as a sparse matrix of comments by nodes."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from graphnlp.arrays import Floats, Ints, offsets_of
from graphnlp.graph.features import Features, features_of
from graphnlp.graph.growing import Hierarchy
from graphnlp.graph.walking import Kind, WordNodes
from graphnlp.jit import kernel
from graphnlp.learning.priors import Priors
from graphnlp.text.texts import blocks
from graphnlp.text.tokens import Tokens
from graphnlp.text.units import Units

_BLOCK_TOKENS = 1 << 20


@dataclass(frozen=True)
class Design:
    matrix: Features
    kinds: Ints
    """By node."""
    support: int
    """A node in fewer comments than this gets no weight from them."""
    words: WordNodes
    priors: Priors
    traits: Floats
    """Each comment's sums of its forms' traits: the plain forms', then the negated ones'."""

    @classmethod
    def of(
        cls, hierarchy: Hierarchy, tokens: Tokens, words: WordNodes, priors: Priors, support: int
    ) -> Self:
        size, reviews = len(hierarchy.kinds), Units.of(tokens)
        most = np.count_nonzero(hierarchy.walk.weighted)
        nodes, values = np.empty(most, np.uint32), np.empty(most, np.float32)
        sizes, filled = [], 0
        for rows in blocks(tokens.offsets, _BLOCK_TOKENS):
            found, _ = features_of(hierarchy.walk, tokens, reviews.take(rows), size)
            sizes.append(np.diff(found.offsets))
            entries = slice(filled, filled := filled + len(found.nodes))
            nodes[entries], values[entries] = found.nodes, found.values
        matrix = Features(nodes[:filled], values[:filled], offsets_of(np.concatenate(sizes)))
        traits = np.zeros((len(reviews), 2 * priors.traits.shape[1]), np.float32)
        _sum_traits(*matrix, words.first_form, priors.traits, traits)
        return cls(matrix, hierarchy.kinds, support, words, priors, traits)

    def trait_weights(self, worth: Floats) -> Floats:
        """The weights of the forms, plain then negated, given what each column of `traits` is worth."""
        return np.concatenate([self.priors.traits @ half for half in np.split(worth, 2)])

    @property
    def form_nodes(self) -> slice:
        return slice(self.words.first_form, len(self.words))

    def by_kind(self, table: dict[Kind, float]) -> Floats:
        """A value for each node, or 0 for the kinds not in `table`."""
        return np.array([table.get(kind, 0) for kind in Kind], np.float32)[self.kinds]


@kernel
def _sum_traits(
    nodes: Ints, values: Floats, offsets: Ints, first_form: int, table: Floats, sums: Floats
) -> None:
    forms, width = table.shape
    for row in range(len(offsets) - 1):
        for entry in range(offsets[row], offsets[row + 1]):
            form, shift = nodes[entry] - first_form, 0
            if 0 <= form < 2 * forms:
                if form >= forms:
                    form, shift = form - forms, width
                for trait in range(width):
                    sums[row, shift + trait] += values[entry] * table[form, trait]
