"""Turning a batch's longest matches into findings and quotes."""

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.jit import kernel
from graphnlp.graph.longest_matches import Spans
from graphnlp.methods.batch import Batch
from graphnlp.methods.method import BETWEEN_QUOTES, QUOTES, Finding
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import Tokens


def label_counts(batch: Batch, nodes: Ints | int) -> Ints:
    counts = batch.matches.counts
    assert counts is not None, "the batch was walked without evidence"
    return counts[nodes, :-1]


def phrase_finding(batch: Batch, first: int, last: int, contribution: float) -> Finding:
    """For tokens that are a phrase of the graph, or a word of its lexicon."""
    phrases = batch.matches.walk.phrases
    ends = range(first, last + 1)
    path = [((first, end), label_counts(batch, phrases[end - first][end])) for end in ends]
    counts = batch.matches.counts
    if counts is None or not counts[phrases[last - first][last]].any():
        return Finding([(first, last)], contribution, "lexicon")
    return Finding([(first, last)], contribution, "phrase", path[-1][1], path=path)


def strongest_quotes(tokens: Tokens, matches: Spans) -> Texts:
    """Each unit's match of most credit, and the next few if their credit is above 0."""
    units = len(matches.offsets) - 1
    picks, counts = np.empty(units * QUOTES, np.int64), np.zeros(units, np.int64)
    picks = picks[: _strongest(matches.ranks.copy(), matches.offsets, picks, counts)]
    starts, ends = tokens.starts[matches.firsts[picks]], tokens.ends[matches.lasts[picks]]
    return Texts.joining(tokens.texts.data, starts, ends, counts, BETWEEN_QUOTES)


@kernel
def _strongest(credits: Floats, offsets: Ints, picks: Ints, counts: Ints) -> int:
    picked = 0
    for unit in range(len(counts)):
        for _ in range(min(QUOTES, offsets[unit + 1] - offsets[unit])):
            best = offsets[unit]
            for match in range(best + 1, offsets[unit + 1]):
                best = match if credits[match] > credits[best] else best
            if counts[unit] and credits[best] <= 0:
                break
            picks[picked], credits[best] = best, -np.inf
            picked += 1
            counts[unit] += 1
    return picked
