"""One logistic regression for each target, over the comments that share a word with it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from graphnlp._plumbing.arrays import Floats, Ints, offsets_of
from graphnlp.graph.heads import Head
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.overlap import Table, Targets
from graphnlp.methods.common.patterns import Patterns
from graphnlp.methods.common.statistics import log_shares
from graphnlp.methods.common.tallies import ScoredPatterns, Sum
from graphnlp.methods.common.tversky import TverskyMethod, weights_by_row
from graphnlp.methods.common.working import Working, counted
from graphnlp.methods.method import Scores
from graphnlp.text.units import Units

_LONGEST_TERM = 3
_ANCHOR = 0.5
"""The weight of one wordless comment for each label, so that a fit always has every label."""


@dataclass(frozen=True, kw_only=True)
class Regression(TverskyMethod):
    def score(self, batch: Batch, units: Units, head: Head) -> Scores:
        priors: Floats = np.empty((len(units), len(batch.totals)))
        parts, scores = [_no_terms(batch)], [priors[:0]]
        for unit in range(len(units)):
            terms, slopes, priors[unit] = self._fit(*Targets.of_one(batch, units, unit).tables())
            parts.append(replace(terms, units=terms.units + unit))
            scores.append(slopes)
        scored = ScoredPatterns(Patterns.joined(parts), np.concatenate(scores), self._show)
        return Sum(batch, units, head, scored, priors)

    def _fit(self, table: Table) -> tuple[Patterns, Floats, Floats]:
        """One target's terms, their coefficients by label, and the intercepts."""
        batch = table.targets.batch
        if not len(table.members):
            return _no_terms(batch), np.zeros((0, len(batch.totals))), log_shares(batch.totals)
        everyone = np.arange(len(table.members))
        rows, weights = weights_by_row(table, everyone, self.similarities(table))
        terms, design = _terms(table, table.patterns(rows))
        return terms, *_coefficients(design, weights)

    def _show(self, working: Working) -> tuple[list[dict[str, Any]], str]:
        terms, subject = working.patterns, working.subject
        if not len(terms):
            return working.unmatched()
        rows, label = working.strongest(), working.labels[subject]
        columns = {"length": terms.lengths[rows], "coefficient": working.scores[rows, subject]}
        (table,) = working.targets.tables()
        return working.table(terms.take(rows), columns), working.paragraph(
            f"The labels of the {counted(len(table.members), 'comment')} that share a word were",
            f"regressed on {counted(len(terms), 'term')} (its words, and neighbouring pairs and",
            f"triplets of them), weighted by similarity with alpha = {self.alpha:g}.",
            f"The coefficients for {label} add up to {working.scores[:, subject].sum():+.2f};",
            f"with the intercept, its probability is {working.probability(subject):.2f}.",
        )


def _no_terms(batch: Batch) -> Patterns:
    nothing = np.zeros(0, np.int64)
    counts = np.zeros((0, len(batch.totals)), np.int64)
    return Patterns.in_a_row(nothing, nothing, nothing, counts, batch.totals)


def _terms(table: Table, rows: Patterns) -> tuple[Patterns, Any]:
    """The runs of a target's words that some comment holds, and which rows hold each."""
    places = table.targets.places
    cells = np.ones(len(rows.firsts)), np.searchsorted(places, rows.firsts), rows.offsets
    words = sparse.csr_array(cells, shape=(len(rows), len(places))).tocsc()
    runs = [words]
    for length in range(2, min(_LONGEST_TERM, len(places)) + 1):
        runs.append(runs[-1][:, :-1].multiply(words[:, length - 1 :]).tocsc())
    design = sparse.hstack(runs, format="csc")
    counts: Ints = (design.T @ rows.counts).astype(np.int64)

    spelt = [places[i : i + n] for n, run in enumerate(runs, 1) for i in range(run.shape[1])]
    offsets, tokens = offsets_of(np.array([len(term) for term in spelt])), np.concatenate(spelt)
    totals = np.broadcast_to(table.targets.batch.totals, counts.shape)
    terms = Patterns(np.zeros(len(spelt), np.int64), offsets, tokens, tokens, counts, totals)
    seen = np.flatnonzero(counts.any(axis=1))
    return terms.take(seen), design[:, seen]


def _coefficients(design: Any, weights: Floats) -> tuple[Floats, Floats]:
    """Comments in the same row with the same label are one case, of their total weight."""
    design = sparse.vstack([design, sparse.csr_array((1, design.shape[1]))], format="csr")
    weights = np.vstack([weights, np.full(weights.shape[1], _ANCHOR)])
    rows, labels = np.nonzero(weights)
    model = LogisticRegression(tol=1e-6, max_iter=1_000)
    model.fit(design[rows], labels, sample_weight=weights[rows, labels])
    fitted = np.vstack([model.coef_.T, model.intercept_])
    if fitted.shape[1] == 1:  # of the second label against the first
        fitted = np.hstack([-fitted, np.zeros_like(fitted)])
    return fitted[:-1], fitted[-1]
