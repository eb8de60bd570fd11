"""Noticing that a file is unlike the training comments, from words that none of them holds."""

import numpy as np

from graphnlp._plumbing.intervals import wilson_interval
from graphnlp.graph.inputs import Inputs
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.batch import Batch
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import NUMBER
from graphnlp.text.units import Units
from graphnlp.verdicts.classifier import Classifier

_SAMPLED_BYTES, _SAMPLED_ROWS = 12_000, 100
_FEWEST_WORDS = 100
_EVEN_VOCABULARY = 1_000
"""A graph that knows this many words may meet as many unknown words as known ones."""


def sample_of(columns: list[Texts]) -> list[str]:
    """The beginnings of some different texts, taken from all over the columns."""
    filled = [np.flatnonzero(np.diff(texts.offsets)) for texts in columns]
    step = 1 + sum(map(len, filled)) // _SAMPLED_ROWS
    pairs = zip(columns, filled, strict=True)
    sample = dict.fromkeys(texts[row] for texts, rows in pairs for row in rows[::step].tolist())
    most = _SAMPLED_BYTES // max(len(sample), 1)
    return [text if len(text) <= most else text[:most].rpartition(" ")[0] for text in sample]


def unfamiliarity(classifier: Classifier, sample: list[str]) -> list[str]:
    """A note for the user, if surely more of the sample's words are unknown than is usual."""
    if sum(len(text.split()) for text in sample) < _FEWEST_WORDS:
        return []
    graph = classifier.graph
    batch = Batch(graph, classifier.reader, Inputs.of(sample), evidence=True)
    tokens, counts = batch.tokens, batch.matches.counts
    assert counts is not None
    counted = tokens.is_content & ~tokens.are(NUMBER)
    if graph.header.only_english:  # those in another language are told apart already
        counted &= ~batch.substance(Units.of(tokens)).other_language.repeat(np.diff(tokens.offsets))
    known = counts[batch.matches.walk.phrases[0][counted]].any(axis=1)
    if graph.header.base:
        words = np.where(tokens.words < graph.word_nodes.words, tokens.words, 0)[counted]
        known |= graph.sections["base_counts"][words].any(axis=1)
    unknown, odds = int((~known).sum()), _usual_odds(graph)
    if len(known) < _FEWEST_WORDS or wilson_interval(unknown, len(known))[0] <= odds / (1 + odds):
        return []
    return [
        f"Warning: these comments are unlike the graph's own. About {unknown / len(known):.0%} of "
        "their words are new to it, so expect more mistakes. Check that these are "
        "the right column and graph, or score some labelled ones with `graphnlp evaluate`."
    ]


def _usual_odds(graph: Snapshot) -> float:
    """The highest odds of a word's being unknown that comments of the graph's own kind reach.

    They fall as the vocabulary grows, and stay high where training comments seldom repeat a word.
    """
    words = max(sum(graph.header.phrases[:1]), 1)
    uses = 0 if graph.header.base else int(graph.comment_sizes.sum())
    return max(_EVEN_VOCABULARY / words, 2 * words / uses if uses else 0)
