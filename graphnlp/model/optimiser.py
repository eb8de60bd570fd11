"""Fitting one weight a node, for one yes-or-no question about the comments.

This is a linear classifier with the modified Huber loss. The evidence in a node's counts sets how
far its weight may move. Sums of count ratios and of the forms' traits are further features, which
fold back into the nodes' weights. docs/explanation/weights.md has the recipe.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple, Self

import numpy as np

from graphnlp._plumbing.arrays import Array, Bools, Floats, Ints, runs
from graphnlp._plumbing.intrinsics import AHEAD, prefetch, unsigned
from graphnlp._plumbing.jit import inline, kernel
from graphnlp.graph.features import CODE_BITS, CODE_MASK, FACTORS
from graphnlp.graph.walking import Kind
from graphnlp.model.design import Design
from graphnlp.model.lexicon import SENTIMENT_COLUMNS

_COST, _BIAS_FEATURE, _PASSES = 0.5, 0.5, 5
_SMOOTHING, _QUESTION_SMOOTHING = 1.5, 5
_LEAST_EVIDENCE = 0.5
_RATIO_SPREAD, _LEAST_SPREAD = 0.12, 0.1
_NEGATED_VECTORS = 0.7
_ENOUGH_RUNS = 10_000
_FEW_ROWS = 200
"""With fewer rows than this, a fit leans harder on the lexicon."""

# A node's row of working values, which the kernels fetch in one read of memory.
_LESS_NO, _LESS_YES, _VARIANCE, _KIND = range(4)
_QUESTION_WORD = int(Kind.QUESTION_WORD)


class Fit(NamedTuple):
    weights: Floats
    bias: float


class _Counted(NamedTuple):
    """The entries of rows that have sample weights."""

    rows: Ints
    nodes: Ints
    values: Floats
    tallies: Floats
    """What each entry adds to its node's counts: a row for no, and one for yes."""
    size: int
    """The number of rows."""

    @classmethod
    def of(cls, design: Design, rows: Ints, yes: Ints, sample_weights: Floats) -> Self:
        entries, scales, offsets = design.matrix
        sizes = np.diff(offsets)[rows]
        owners = np.arange(len(rows)).repeat(sizes)
        entries = entries[runs(offsets[rows], sizes)]
        values = FACTORS[entries & CODE_MASK] * scales[rows].repeat(sizes)
        sides = yes[owners] ^ (values < 0)
        tallies = (sample_weights[owners] * [1 - sides, sides]).astype(np.float32)
        return cls(owners, entries >> CODE_BITS, values, tallies, len(rows))

    def counts(self, design: Design) -> Floats:
        counts = np.array([np.bincount(self.nodes, t, len(design.kinds)) for t in self.tallies])
        counts[:, design.words.stand_ins] = 0
        return np.ascontiguousarray(counts.T, np.float32)

    def sums(self, ratios: Floats, kinds: Ints) -> Floats:
        """Of a ratio for each entry: by row, then kind of node."""
        cells = self.rows * len(Kind) + kinds[self.nodes]
        sums = np.bincount(cells, self.values * ratios, self.size * len(Kind))
        return sums.astype(np.float32).reshape(self.size, -1)


class Sample(NamedTuple):
    """Some of a design's rows, with what all fits to them have in common."""

    rows: Ints
    weights: Floats | None
    """What each counts for."""
    orders: list[Ints]
    """One for each pass."""
    lexical_variances: Floats
    lexical_squares: Floats

    @classmethod
    def of(cls, design: Design, rows: Ints, weights: Floats | None) -> Self:
        variances = _lexical_scales(design, max(len(rows), 1)) ** 2
        squares = _squares(design.lexical, variances)[rows]
        return cls(rows, weights, list(_orders(len(rows))), variances, squares)


def fit(design: Design, sample: Sample, answers: Bools) -> Fit:
    """`answers` has one for each row of the sample."""
    rows, sample_weights = sample.rows, sample.weights
    if not len(rows):
        return Fit(np.zeros(len(design.kinds), np.float32), 0.0)
    yes = answers.astype(np.int64)
    counts = np.zeros((len(design.kinds), 2), np.int32)
    _count(design.matrix.entries, design.matrix.offsets, rows, yes, counts)
    counts[design.words.stand_ins] = 0
    counted = None if sample_weights is None else _Counted.of(design, rows, yes, sample_weights)
    ratios, statistics, left_out = _evidence(design, counts, len(rows), counted)
    del counts

    # A row's own features are its sums of ratios, then a constant for the bias.
    ratio_sums, norms = np.zeros((len(rows), len(Kind) + 1), np.float32), np.zeros(len(rows))
    _profile(*design.matrix, rows, yes, statistics, ratio_sums, norms)
    if counted:
        ratio_sums[:, :-1] = counted.sums(left_out, design.kinds)
    spreads = np.r_[_RATIO_SPREAD / np.maximum(ratio_sums[:, :-1].std(axis=0), _LEAST_SPREAD), 1]
    centres = np.r_[ratio_sums[:, :-1].mean(axis=0, dtype=np.float64), -_BIAS_FEATURE]
    ratio_sums -= centres
    variances = spreads**2, sample.lexical_variances

    unit = 1 / max(norms.mean(), 1e-9)
    limits = np.full(len(rows), 2 * _COST) * (1 if sample_weights is None else sample_weights)
    curvature = norms * unit + 1 / limits
    curvature += _squares(ratio_sums, variances[0]) + sample.lexical_squares
    cells = np.zeros((len(statistics), 2), np.float32)
    cells[:, 1] = statistics[:, _VARIANCE] * unit
    del statistics
    of_ratio_sums, of_lexical = (np.array([np.zeros(len(each)), each]) for each in variances)
    tables = ratio_sums, of_ratio_sums, design.lexical, of_lexical, cells
    duals = np.zeros(len(rows))
    for order in sample.orders:
        _descend(*design.matrix, rows, yes, order, curvature, limits, duals, *tables)

    weights = cells[:, 0] + ratios * of_ratio_sums[0].astype(np.float32)[design.kinds]
    halves = np.split(of_lexical[0].astype(np.float32), 2)
    weights[design.form_nodes] += np.concatenate([design.lexicon.lexical @ half for half in halves])
    return Fit(weights, -float(centres @ of_ratio_sums[0] + design.means @ of_lexical[0]))


def _squares(table: Floats, variances: Floats) -> Floats:
    squares: Floats = np.einsum("ij,ij,j->i", table, table, variances.astype(np.float32))
    return squares


def _orders(rows: int) -> Iterator[Ints]:
    """A large corpus is shuffled in runs, which are quicker to read."""
    shuffler, run = np.random.default_rng(0), 1 + rows // _ENOUGH_RUNS
    for _ in range(_PASSES):
        order = np.add.outer(shuffler.permutation(np.arange(0, rows, run)), np.arange(run))
        yield order[order < rows].astype(np.uint32)


def _evidence(
    design: Design, counts: Ints, comments: int, counted: _Counted | None
) -> tuple[Floats, Floats, Floats]:
    """Each node's log count ratio and its row of working values; and each counted entry's ratio.

    A training comment is shown each ratio with itself left out, as a new comment would see it.
    Sample weights change the ratios, but never whether a node has enough comments.
    """
    least = np.array([max(design.support, 1 + (kind is Kind.TRIPLE)) for kind in Kind])
    tallies = counts if counted is None else counted.counts(design)
    bases = _base_rates(design, counts, tallies, least)
    ratios, statistics = np.zeros(len(counts), np.float32), np.zeros((len(counts), 4), np.float32)
    _rate(
        counts, tallies, design.kinds, design.questions, least, bases, comments, ratios, statistics
    )
    if not counted:
        return ratios, statistics, np.zeros(0)
    nodes = counted.nodes
    no, yes = tallies[nodes].T - counted.tallies
    left_out = np.empty(len(nodes))
    _ratios(no, yes, bases[design.questions[nodes]], left_out)
    return ratios, statistics, left_out * (counts[nodes].sum(axis=1) > least[design.kinds[nodes]])


def _base_rates(design: Design, counts: Ints, tallies: Array, least: Ints) -> Floats:
    """The share of yes that a node's counts are compared with: by its question, or else overall."""
    totals = np.zeros((design.words.words, 2))
    _total(counts, tallies, design.kinds, design.questions, least, totals)
    overall = (totals[0, 1] + 1) / (totals[0].sum() + 2)
    totals[0] = 0
    seen = totals[:, 0] + totals[:, 1]
    return np.asarray((totals[:, 1] + _QUESTION_SMOOTHING * overall) / (seen + _QUESTION_SMOOTHING))


def _lexical_scales(design: Design, rows: int) -> Floats:
    scales = np.ones((2, design.lexicon.lexical.shape[1]))
    scales[1, SENTIMENT_COLUMNS:] = _NEGATED_VECTORS
    scales[:, :SENTIMENT_COLUMNS] = max(1, (_FEW_ROWS / rows) ** 0.5)
    return scales.ravel()


@kernel
def _total(
    counts: Ints, tallies: Array, kinds: Ints, questions: Ints, least: Ints, totals: Floats
) -> None:
    """The tallies of all the nodes with enough comments, and of each question's words."""
    no = yes = 0.0
    for node in range(len(counts)):
        if counts[node, 0] + counts[node, 1] >= least[kinds[node]]:
            no, yes = no + tallies[node, 0], yes + tallies[node, 1]
            if kinds[node] == _QUESTION_WORD:
                totals[questions[node], 0] += tallies[node, 0]
                totals[questions[node], 1] += tallies[node, 1]
    totals[0, 0], totals[0, 1] = no, yes


@kernel
def _rate(
    counts: Ints,
    tallies: Array,
    kinds: Ints,
    questions: Ints,
    least: Ints,
    bases: Floats,
    comments: int,
    ratios: Floats,
    statistics: Floats,
) -> None:
    for node in range(len(counts)):
        seen, statistics[node, _KIND] = counts[node, 0] + counts[node, 1], kinds[node]
        no, yes, base = 1.0 * tallies[node, 0], 1.0 * tallies[node, 1], bases[questions[node]]
        if seen >= least[kinds[node]]:
            ratios[node] = ratio = _ratio(no, yes, base)
            rarity = 1 + math.log((1 + comments) / (1 + seen))
            statistics[node, _VARIANCE] = (abs(ratio) + _LEAST_EVIDENCE) * rarity
        if seen > least[kinds[node]]:
            statistics[node, _LESS_NO] = _ratio(no - 1, yes, base)
            statistics[node, _LESS_YES] = _ratio(no, yes - 1, base)


@kernel
def _ratios(no: Floats, yes: Floats, bases: Floats, ratios: Floats) -> None:
    for i in range(len(no)):
        ratios[i] = _ratio(1.0 * no[i], 1.0 * yes[i], bases[i])


@inline
def _ratio(no: float, yes: float, base: float) -> float:
    odds = (max(yes, 0.0) / base + _SMOOTHING) / (max(no, 0.0) / (1 - base) + _SMOOTHING)
    return math.log(odds)


@kernel
def _count(entries: Ints, offsets: Ints, rows: Ints, yes: Ints, counts: Ints) -> None:
    for i in range(len(rows)):
        for at in range(unsigned(offsets[rows[i]]), unsigned(offsets[rows[i] + 1])):
            prefetch(counts, 2 * _node_ahead(entries, at))
            counts[_node(entries, at), unsigned(yes[i] ^ int(_factor(entries, at) < 0))] += 1


@kernel
def _profile(
    entries: Ints,
    scales: Floats,
    offsets: Ints,
    rows: Ints,
    yes: Ints,
    statistics: Floats,
    sums: Floats,
    norms: Floats,
) -> None:
    """Each row's sum of ratios for each kind of node, and its squared length."""
    for i in range(len(rows)):
        norm, scale = 0.0, scales[rows[i]]
        for at in range(unsigned(offsets[rows[i]]), unsigned(offsets[rows[i] + 1])):
            prefetch(statistics, 4 * _node_ahead(entries, at))
            node, value = _node(entries, at), scale * _factor(entries, at)
            kind, side = unsigned(int(statistics[node, _KIND])), unsigned(yes[i] ^ int(value < 0))
            sums[i, kind] += value * statistics[node, side]
            norm += value * value * statistics[node, _VARIANCE]
        norms[i] = norm


@kernel
def _descend(
    entries: Ints,
    scales: Floats,
    offsets: Ints,
    rows: Ints,
    yes: Ints,
    order: Ints,
    curvature: Floats,
    limits: Floats,
    duals: Floats,
    ratio_sums: Floats,
    of_ratio_sums: Floats,
    lexical: Floats,
    of_lexical: Floats,
    cells: Floats,
) -> None:
    """One pass of dual coordinate descent. A cell is a node's weight and its variance.

    A row's limit is twice its cost. Each table of further features has a row of weights,
    and below it a row of their variances.
    """
    for i in order:
        own, total = range(unsigned(offsets[rows[i]]), unsigned(offsets[rows[i] + 1])), 0.0
        for at in own:
            prefetch(cells, 2 * _node_ahead(entries, at))
            total += _factor(entries, at) * cells[_node(entries, at), 0]
        sign, scale = 2 * yes[i] - 1, scales[rows[i]]
        score = _dot(ratio_sums, i, of_ratio_sums) + _dot(lexical, rows[i], of_lexical)
        score += scale * total
        step = (1 - sign * score - duals[i] / limits[i]) / curvature[i]
        dual = min(max(duals[i] + step, 0.0), limits[i])
        change, duals[i] = sign * (dual - duals[i]), dual
        if change:
            for at in own:
                node = _node(entries, at)
                cells[node, 0] += change * scale * _factor(entries, at) * cells[node, 1]
            _move(ratio_sums, i, of_ratio_sums, change)
            _move(lexical, rows[i], of_lexical, change)


@inline
def _node(entries: Ints, at: int) -> int:
    return unsigned(entries[at] >> CODE_BITS)


@inline
def _node_ahead(entries: Ints, at: int) -> int:
    return int(entries[unsigned(min(at + AHEAD, len(entries) - 1))] >> CODE_BITS)


@inline
def _factor(entries: Ints, at: int) -> float:
    return float(FACTORS[unsigned(entries[at] & CODE_MASK)])


@inline
def _dot(table: Floats, row: int, weights: Floats) -> float:
    """In four parts, so that no addition waits for the one before."""
    a = b = c = d = 0.0
    own, width = unsigned(row), table.shape[1]
    for part in range(width >> 2):
        column = 4 * part
        a += table[own, column] * weights[0, column]
        b += table[own, column + 1] * weights[0, column + 1]
        c += table[own, column + 2] * weights[0, column + 2]
        d += table[own, column + 3] * weights[0, column + 3]
    for column in range(width & ~3, width):
        a += table[own, column] * weights[0, column]
    return a + b + c + d


@inline
def _move(table: Floats, row: int, weights: Floats, change: float) -> None:
    for column in range(table.shape[1]):
        weights[0, column] += change * table[unsigned(row), column] * weights[1, column]
