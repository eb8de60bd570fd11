"""Count the words on a list, whatever their context: the user's list, or else the lexicon."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp.errors import InputError
from graphnlp.graph.heads import Head
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.keyword_lists import Keyword, KeywordList, read_keywords
from graphnlp.methods.common.odds import RatioMethod
from graphnlp.methods.common.patterns import Patterns, distinct_in
from graphnlp.methods.common.statistics import pooled_z
from graphnlp.methods.common.tallies import ScoredPatterns, Sum
from graphnlp.methods.common.working import Working
from graphnlp.methods.method import Scores
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import NEGATIVE_WORD, POSITIVE_WORD

_ODDS_PER_KEYWORD = 4
_PLAIN_GAP, _LEAST_GAP, _LEAST_Z = 0.5, 0.05, 3.5
"""Sentiments differ in their share of negative words: plainly, or a little and beyond chance."""

Hits = tuple[Ints, Ints, Ints, Ints]
"""Each keyword found: its first token, its last, its number and its label."""


@dataclass(frozen=True, kw_only=True)
class Keywords(RatioMethod):
    keywords: KeywordList | None = None
    """A table with the columns keyword and label, or each label's words and phrases."""

    def user_words(self) -> Sequence[str]:
        return [keyword.text for keyword in self._listed]

    def score(self, batch: Batch, units: Units, head: Head) -> Scores:
        firsts, lasts, keys, labels = self._hits(batch, head) if self._listed else _signed(batch)
        kept, owners = distinct_in(units, firsts, lasts, keys)
        votes = np.eye(len(head.classes), dtype=np.int64)[labels[kept]]
        found = Patterns.in_a_row(owners, firsts[kept], lasts[kept], 0 * votes, batch.totals)
        source = "keyword" if self._listed else "lexicon"
        scored = ScoredPatterns(found, votes * math.log(_ODDS_PER_KEYWORD), self._show, source)
        result = Sum(batch, units, head, scored, self.prior(len(head.classes)))
        result.judged = owners
        return result

    @cached_property
    def _listed(self) -> list[Keyword]:
        return [] if self.keywords is None else read_keywords(self.keywords)

    def _hits(self, batch: Batch, head: Head) -> Hits:
        labels = {name: head.class_named(name) for name in {k.label for k in self._listed}}
        listed: dict[tuple[int, ...], int] = {}
        for keyword, words in zip(
            self._listed, batch.reader.phrases(self.user_words()), strict=True
        ):
            label = labels[keyword.label]
            if not words:
                raise InputError(f"{keyword.place} has a keyword without a word in it. Remove it.")
            if listed.setdefault(tuple(words), label) != label:
                raise InputError(
                    f"{keyword.place} gives a second label to a keyword, or to another form of it. "
                    "Keep one."
                )
        keys, starts, stops = PhraseSet(list(listed)).find_apart(batch.tokens.words)
        return starts, stops - 1, keys, np.array(list(listed.values()))[keys]

    def _show(self, working: Working) -> tuple[list[dict[str, Any]], str]:
        found = working.by_label(np.count_nonzero(working.scores, axis=0))
        return [], working.paragraph(
            f"Words found in {'your list' if self._listed else 'the lexicon'}: {found}.",
            f"The prior odds of {working.labels[0]} were set to {self.prior_odds:g}, and each word",
            f"multiplies the odds of its label by {_ODDS_PER_KEYWORD}, whatever its context.",
            stop_words=True,
        )


def _signed(batch: Batch) -> Hits:
    negative, positive = _sentiments(batch.graph)
    words, signs = batch.tokens.words, batch.graph.word_nodes.signs
    signs = signs[np.where(words < len(signs), words, 0)]
    places = np.flatnonzero(signs * batch.tokens.is_content)
    labels = np.where(signs[places] == NEGATIVE_WORD, negative, positive)
    return places, places, words[places], labels


def _sentiments(graph: Snapshot) -> tuple[int, int]:
    """The labels whose comments have the greatest share of negative words, and the least."""
    signs, header = graph.word_nodes.signs, graph.header
    if header.grammar and len(header.labels) == 2 and not all(header.totals.values()):
        blamed = header.labels.index(header.followed)  # as its base found
        return blamed, 1 - blamed
    counts = graph.sections["counts"][: len(signs), :-1]
    bad, good = (counts[signs == sign].sum(axis=0) for sign in (NEGATIVE_WORD, POSITIVE_WORD))
    both = bad + good
    shares = np.divide(bad, both, out=np.full(len(both), 0.5), where=both > 0)
    worst, best = int(shares.argmax()), int(shares.argmin())
    gap, z = shares[worst] - shares[best], pooled_z(bad[worst], both[worst], bad[best], both[best])
    if gap < _PLAIN_GAP and (gap < _LEAST_GAP or z < _LEAST_Z):
        raise InputError(
            "The lexicon tells English praise from complaint, and this graph's labels do not "
            "differ in that way. Give --keywords, a table with the columns keyword and label."
        )
    return worst, best
