"""One logistic regression for each target, over the comments that share a word with it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Floats, offsets_of
from graphnlp._plumbing.blas import one_blas_thread
from graphnlp.graph.heads import Head
from graphnlp.methods.batch import Batch
from graphnlp.methods.common.overlap import Table, Targets
from graphnlp.methods.common.patterns import Patterns, ranks_within
from graphnlp.methods.common.statistics import log_shares
from graphnlp.methods.common.tallies import ScoredPatterns, Sum
from graphnlp.methods.common.tree_regression import LONGEST_TERM, Tree, fit
from graphnlp.methods.common.tversky import TverskyMethod, weights_by_row
from graphnlp.methods.common.working import Working, counted
from graphnlp.methods.method import Scores
from graphnlp.text.units import Units

_ANCHOR = 0.5
"""The weight of one wordless comment for each label, so that a fit always has every label."""
_DECIMALS = 9
"""Terms that the same comments hold have the same coefficient, but for rounding errors."""


@dataclass(frozen=True, kw_only=True)
class Regression(TverskyMethod):
    def score(self, batch: Batch, units: Units, head: Head) -> Scores:
        targets = Targets.of(batch, units)
        fits = _Fits(targets)
        with one_blas_thread():
            for table in targets.tables():
                fits.add(table, weights_by_row(table, slice(None), self.similarities(table)))
        return Sum(batch, units, head, ScoredPatterns(*fits.terms(), self._show), fits.intercepts)

    def _show(self, working: Working) -> tuple[list[dict[str, Any]], str]:
        terms, subject = working.patterns, working.subject
        if not len(terms):
            return working.unmatched()
        coefficients, label = working.scores[:, subject], working.labels[subject]
        total, log_odds = coefficients.sum(), working.result.log_odds[working.unit]
        intercept = float(log_odds[subject] - total)
        rows = working.table(terms, {"length": terms.lengths, "coefficient": coefficients})
        (table,) = working.targets.tables()
        first = "(intercept)", *table.counts.sum(axis=0).tolist(), 0, intercept
        if len(log_odds) == 2:
            formula = f"1 / (1 + exp({-log_odds[subject]:.3f}))"
        else:
            every = " + ".join(f"exp({each:.3f})" for each in log_odds)
            formula = f"exp({log_odds[subject]:.3f}) / ({every})"
        return [dict(zip(rows[0], first, strict=True)), *rows], working.paragraph(
            f"The labels of the {counted(len(table.members), 'comment')} that share a word were",
            f"regressed on {counted(len(terms), 'term')} (those of its words, and of neighbouring",
            "pairs and triplets of them, that any comment holds),",
            f"weighted by similarity with alpha = {self.alpha:g}.",
            f"The intercept for {label} is {intercept:+.3f} and the coefficients add up to",
            f"{total:+.3f}, so its probability is {formula} = {working.probability(subject):.2f}.",
        )


class _Fits:
    """Figures for terms are by label, then the term's last word, then its length."""

    def __init__(self, targets: Targets) -> None:
        totals = targets.batch.totals
        self._targets = targets
        self.intercepts = np.tile(log_shares(totals), (targets.unit_count, 1))
        self._coefficients = np.zeros((len(totals), len(targets.places), LONGEST_TERM))
        self._counts = np.zeros(self._coefficients.shape, np.int64)

    def add(self, table: Table, weights: Floats) -> None:
        """Comments in the same row with the same label are one case, of their total weight."""
        weights[table.offsets[:-1]] = _ANCHOR
        for own in np.flatnonzero(np.diff(table.member_offsets)).tolist():
            unit, (root, stop) = table.first_unit + own, table.offsets[own : own + 2].tolist()
            first, last = self._targets.offsets[unit : unit + 2].tolist()
            rows, words = slice(root, stop), slice(first, last)
            tree = Tree.of(
                table.parents[rows] - root,
                table.lengths[rows],
                table.words[rows] - first,
                last - first,
            )
            self.intercepts[unit], self._coefficients[:, words] = fit(tree, weights[rows].T.copy())
            self._counts[:, words] = [tree.holding(counts) for counts in table.counts[rows].T]

    def terms(self) -> tuple[Patterns, Floats]:
        """Those that some comment holds, the shortest first; and their coefficients by label."""
        targets = self._targets
        extra, lasts = np.nonzero(self._counts.any(axis=0).T)
        order = np.argsort(targets.units[lasts], stable=True)
        extra, lasts = extra[order], lasts[order]
        owners = np.arange(len(lasts)).repeat(extra + 1)
        tokens = targets.places[(lasts - extra)[owners] + ranks_within(owners)]
        counts = self._counts[:, lasts, extra].T
        totals = np.broadcast_to(targets.batch.totals, counts.shape)
        terms = Patterns(
            targets.units[lasts], offsets_of(extra + 1), tokens, tokens, counts, totals
        )
        return terms, self._coefficients[:, lasts, extra].T.round(_DECIMALS)
