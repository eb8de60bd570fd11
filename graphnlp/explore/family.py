"""A phrase with the shorter phrases that it holds, and the longer ones that hold it."""

from dataclasses import dataclass

import numpy as np

from graphnlp.errors import InputError, UnknownPhraseError
from graphnlp.graph.hierarchy import Hierarchy, Phrase
from graphnlp.graph.walking import LONGEST_PHRASE
from graphnlp.text.tokens import MARK, Tokens

_LIMIT = 12


@dataclass(frozen=True)
class Family:
    """A phrase and its relatives. Each has its `text`, its `counts` by label, its highest
    likelihood ratio `lr`, and the label that it `leans` to, if any."""

    phrase: Phrase
    parents: list[Phrase]
    """The phrase less its last word, and less its first. A word has none."""
    children: list[Phrase]
    """One word longer, the commonest first."""
    ancestors: list[Phrase]
    """Every run of its words, the longest first."""
    descendants: list[Phrase]
    """Of any length, the commonest first."""


def family_of(hierarchy: Hierarchy, tokens: Tokens, limit: int = _LIMIT) -> Family:
    """At most `limit` children, and as many descendants."""
    if limit < 0:
        raise InputError("The limit cannot be negative.")
    phrase, *ancestors = _lineage(hierarchy, tokens)
    children = hierarchy.phrases(hierarchy.children([phrase.node], limit))
    return Family(
        phrase=phrase,
        parents=[ancestor for ancestor in ancestors if ancestor.node in phrase.parent_nodes],
        children=children,
        ancestors=ancestors,
        descendants=_descendants(hierarchy, children, limit),
    )


def _lineage(hierarchy: Hierarchy, tokens: Tokens) -> list[Phrase]:
    """The phrase, then its ancestors."""
    words = np.flatnonzero(~tokens.are(MARK))
    if not len(words):
        raise UnknownPhraseError("That phrase has no words. Give one such as 'waiting time'.")
    first, stop = words[0], words[-1] + 1
    if stop - first > LONGEST_PHRASE:
        raise UnknownPhraseError(f"A phrase has at most {LONGEST_PHRASE} words. Try fewer of them.")
    rows = hierarchy.walk(tokens).phrases[: stop - first]
    nodes = np.concatenate([row[first + extra : stop] for extra, row in enumerate(rows)][::-1])
    lineage = hierarchy.phrases(nodes)
    if not lineage or lineage[0].node != nodes[0]:
        raise UnknownPhraseError(
            "That phrase is not in the graph: too few training comments hold it. "
            "Try fewer words, or others."
        )
    return lineage


def _descendants(hierarchy: Hierarchy, children: list[Phrase], limit: int) -> list[Phrase]:
    """No phrase is commoner than its parents, so the commonest descend from the commonest."""
    found, level = [], children
    while level:
        found += level
        level = hierarchy.phrases(hierarchy.children([phrase.node for phrase in level], limit))
    return sorted(found, key=lambda phrase: -phrase.comments)[:limit]
