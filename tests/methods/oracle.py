"""Each method, written the slow and obvious way in pandas, one comment at a time.

Only the reading of words is shared with the product. Each method gives probabilities by label.
"""

import math
from collections import Counter
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import MARK


class Comment(NamedTuple):
    words: list
    """Its distinct content words, in reading order."""
    clauses: list
    """Its runs of words between marks."""

    def phrases(self):
        return [
            tuple(clause[start:stop])
            for clause in self.clauses
            for start in range(len(clause))
            for stop in range(start + 1, min(start + 6, len(clause)) + 1)
        ]


def read(graph, texts):
    reader = graph.using(lambda classifier: classifier.reader)
    tokens = reader.read(Texts.of(list(texts)))
    stems = [reader.words[word] for word in tokens.words]
    marks, content = tokens.are(MARK).tolist(), tokens.is_content.tolist()
    comments = []
    for own in map(range, tokens.offsets[:-1], tokens.offsets[1:]):
        words = list(dict.fromkeys(stems[i] for i in own if content[i]))
        runs = [list(run) for mark, run in groupby(own, marks.__getitem__) if not mark]
        comments.append(Comment(words, [[stems[i] for i in run] for run in runs]))
    return comments


def ratios(counts, totals):
    def ratio(label):
        a, A = counts[label], totals[label]
        b, B = counts.sum() - a, totals.sum() - A
        return a + 1 if b == 0 else 1 / (b + 1) if a == 0 else (a / A) / (b / B)

    return pd.Series({label: ratio(label) for label in totals.index})


def shares(votes):
    return votes / votes.sum()


class Oracle:
    def __init__(self, graph):
        self.graph, self.labels = graph, graph.labels
        stored = graph.store.read(PhraseGraph.whole).comment_columns
        frame = pd.DataFrame(read(graph, stored["text"])).assign(label=list(stored["label"]))
        self.comments = frame[frame.label != ""]
        self.totals = self.by_label(self.comments.label)
        self.occurrences = self.comments[["words", "label"]].explode("words")

    def by_label(self, labels):
        return labels.value_counts().reindex(self.labels, fill_value=0)

    def sharing(self, words):
        """The comments that share a word, each with exactly which it holds."""
        hits = self.occurrences[self.occurrences.words.isin(words)]
        held = hits.groupby(level=0).words.agg(frozenset)
        return self.comments.loc[held.index].assign(held=held, n=[len(words) for words in held])

    def table(self, words):
        sharing = self.sharing(words)
        return {
            held: self.by_label(rows.label) for held, rows in sharing.groupby("held", sort=False)
        }

    def strongest(self, rows, totals, words):
        def merit(held):
            lr = ratios(rows[held], totals)
            earliness = [word in held for word in words]
            return len(held), round(math.log(lr.max()), 12), self.totals[lr.idxmax()], earliness

        longest = max(map(len, rows))
        return max((held for held in rows if len(held) == longest), key=merit)

    def from_ratios(self, *factors):
        odds = math.prod(factors, start=pd.Series(1.0, self.labels))
        return shares(np.sqrt(odds) if len(odds) == 2 else odds)

    def longest(self, words):
        sharing = self.sharing(words)
        longest = sharing[sharing.n == sharing.n.max()].groupby("held", sort=False)
        return sharing, {held: self.by_label(rows.label) for held, rows in longest}

    @cached_property
    def phrase_counts(self):
        """For the phrases that a graph grows: of three words or more, only those seen twice."""
        pairs = Counter(
            (" ".join(phrase), row.label)
            for row in self.comments.itertuples()
            for phrase in set(Comment(row.words, row.clauses).phrases())
        )
        counts = pd.Series(pairs).unstack(fill_value=0)[self.labels]
        return counts[(counts.index.str.count(" ") < 2) | (counts.sum(axis=1) > 1)]

    def matched(self, phrases):
        counts = self.phrase_counts
        names = dict.fromkeys(" ".join(phrase) for phrase in phrases)
        return counts.loc[[name for name in names if name in counts.index]]

    def longest_phrase(self, comment):
        matched = self.matched(comment.phrases())
        lengths = matched.index.str.count(" ")
        found = [
            ratios(row, self.totals) for _, row in matched[lengths == lengths.max()].iterrows()
        ]
        return self.from_ratios(*sorted(found, key=lambda lr: -round(math.log(lr.max()), 12))[:1])

    def keywords(self, comment, listed):
        """`listed` is a Series of labels, by stem."""
        words = {word for clause in comment.clauses for word in clause}
        return shares(4.0 ** self.by_label(listed[listed.index.isin(words)]))

    def max_lr(self, comment):
        matched = self.matched([word] for word in comment.words)
        rows = {frozenset([word]): counts for word, counts in matched.iterrows()}
        if not rows:
            return self.from_ratios()
        best = self.strongest(rows, self.totals, comment.words)
        return self.from_ratios(ratios(rows[best], self.totals))

    def longest_match(self, comment, totals=None):
        sharing, rows = self.longest(comment.words)
        if not rows:
            return self.from_ratios()
        if totals is None:
            totals = self.by_label(sharing.label) if sharing.held.nunique() > 1 else self.totals
        return self.from_ratios(ratios(rows[self.strongest(rows, totals, comment.words)], totals))

    def largest_switch(self, comment, min_repetition=96):
        left, factors = comment.words, []
        while rows := self.repeated(left, min_repetition):
            best = self.strongest(rows, self.totals, left)
            factors.append(ratios(rows[best], self.totals))
            left = [word for word in left if word not in best]
        return self.from_ratios(*factors) if factors else self.longest_match(comment, self.totals)

    def repeated(self, words, min_repetition):
        sharing = self.sharing(words)
        candidates = {*sharing.held, *(frozenset([word]) for word in words)}
        for size, same_size in groupby(sorted(candidates, key=len, reverse=True), len):
            minimum = max(min_repetition * 0.15 ** (size - 1), 1)
            holding = {c: sharing.label[[c <= held for held in sharing.held]] for c in same_size}
            if rows := {c: self.by_label(h) for c, h in holding.items() if len(h) >= minimum}:
                return rows
        return {}

    def transfer(self, comment):
        _, rows = self.longest(comment.words)
        return shares(sum(rows.values()) if rows else self.totals)

    def weighted_by_similarity(self, words, alpha):
        sharing = self.sharing(words)
        n = sharing.n
        t, d = len(words) - n, sharing.words.map(len) - n
        return sharing.assign(S=n / (n + alpha * t + (1 - alpha) * d))

    def similarity(self, comment, k=10, alpha=0.5):
        sharing = self.weighted_by_similarity(comment.words, alpha)
        if sharing.empty:
            return shares(self.totals)
        nearest = sharing[sharing.S.nlargest(k).min() - 1e-12 <= sharing.S]
        return shares(nearest.groupby("label").S.sum().reindex(self.labels, fill_value=0))

    def regression(self, comment, alpha=0.5):
        words = comment.words
        sharing = self.weighted_by_similarity(words, alpha)
        if sharing.empty:
            return shares(self.totals)
        terms = [{*words[i : i + n]} for n in (1, 2, 3) for i in range(len(words) - n + 1)]
        cases = [*sharing.held, *[set()] * len(self.labels)]
        model = LogisticRegression(tol=1e-6, max_iter=1_000).fit(
            [[term <= held for term in terms] for held in cases],
            [*sharing.label, *self.labels],
            sample_weight=[*sharing.S, *[0.5] * len(self.labels)],
        )
        return pd.Series(model.predict_proba([[1] * len(terms)])[0], model.classes_)[self.labels]

    def vectors(self, counts):
        return counts.mul(np.log((len(self.labels) + 1) / (counts > 0).sum(axis=1)), axis=0)

    @cached_property
    def norms(self):
        return np.sqrt((self.vectors(self.phrase_counts) ** 2).sum())

    def cosine(self, comment):
        matched = self.matched(comment.phrases())
        if matched.empty:
            return shares(self.totals)
        return shares(self.vectors(matched).sum() / self.norms / math.sqrt(len(matched)))
