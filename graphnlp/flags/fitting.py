"""Fitting the flag model: a logistic regression on each comment's highest-scoring passage."""

import csv
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import optimize, sparse, special

from graphnlp._plumbing.arrays import Bools, Floats, Ints, offsets_of, runs
from graphnlp._plumbing.interning import Interner
from graphnlp._plumbing.resources import DATA
from graphnlp.flags.model import COLUMNS, STEP, FlagModel, asks_for_ideas
from graphnlp.flags.names import FLAGS
from graphnlp.flags.patterns import KIND_SHIFT, Kind, Passages, Patterns
from graphnlp.flags.phrases import DENIAL, Matched, PhraseClasses
from graphnlp.graph.inputs import Coded
from graphnlp.model.lexicon import SENTIMENT_COLUMNS, general_forms, lexicon_for
from graphnlp.text.dictionary import not_english
from graphnlp.text.reader import Reader
from graphnlp.text.settings import text_settings
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import STOP_WORD
from graphnlp.text.vocabulary import Vocabulary
from graphnlp.text.word_lists import shipped, spelt_out

THRESHOLDS = dict(zip(FLAGS, [-2.0, -2.7, -2.15, -2.1, -2.3, -2.6, -2.7], strict=True))
"""The log-odds at which each flag is raised. The manual says how they were chosen."""

_SPREADS = {
    Kind.WORD: 1.05,
    Kind.NEGATED_WORD: 0.75,
    Kind.WORD_PAIR: 0.9,
    Kind.EXACT_PAIR: 0.6,
    Kind.CLASS: 0.9,
    Kind.CLASS_PAIR: 0.4,
    Kind.CLASS_AND_WORD: 0.65,
    Kind.WORD_AND_CLASS: 0.65,
}
"""The standard deviation of the prior on a weight of each kind."""
_SMOOTHING, _USUAL_RARITY, _COMMONEST = 5, 6.5, 0.3
"""A spread is scaled by inverse frequency, so that everyday words get little weight."""
_TRAIT_SPREAD, _BIAS_SPREAD = 0.8, 5.0
_FLAGGED_WEIGHT = 2.5
_SOFTNESS = 0.3
"""The maximum over passages is smoothed by this much, so that it has a gradient."""
_ITERATIONS, _FEWEST_USES = 80, 2
_MOST_PATTERNS = 65_000
_NO_SLIP = 5
"""A form that the dictionary lacks is taken for a word if the comments use it this often."""


class Example(NamedTuple):
    text: str
    question: str
    flags: list[str]


def read_examples(paths: Iterable[Path]) -> list[Example]:
    examples = []
    for path in paths:
        with path.open(encoding="utf-8", newline="") as file:
            examples += [
                Example(row["text"], row.get("question", ""), row["flags"].split("|"))
                for row in csv.DictReader(file)
            ]
    return examples


def training_files() -> list[Path]:
    return sorted([*DATA.glob("starter/*.csv"), *DATA.glob("flags/*.csv")])


def fit(examples: list[Example]) -> FlagModel:
    texts, reader = Texts.of([example.text for example in examples]), _plain_reader()
    spellings = _spellings(texts)
    reader.read(Texts.of([*spellings, *general_forms(text_settings())]))
    phrases = PhraseClasses.compiled(shipped("flags/phrases"), reader)
    traits = _traits(reader)
    vocabulary = Vocabulary(list(reader.words), list(reader.forms), spellings)
    pieces = reader.plain_pieces(
        vocabulary.forms, np.arange(len(vocabulary.words)), np.arange(len(vocabulary.forms))
    )
    tokens = Reader(text_settings(), vocabulary, known=pieces).read(texts)

    # Listed phrases are left out, so that the weights learn to do without them.
    matched = phrases.find(tokens)
    weighed = matched.classes > DENIAL
    unlisted = Matched._make([*matched[:2], *(column[weighed] for column in matched[2:])])
    patterns, passages = Patterns.of(tokens, unlisted, len(traits)), Passages.of(tokens, matched)
    keys, uses = np.unique(patterns.keys, return_counts=True)
    keys = np.union1d(keys[uses >= _FEWEST_USES], np.arange(len(traits)))
    known = Interner.of(keys)
    offsets = patterns.offsets[passages.bounds]
    entries = np.ones(len(patterns.keys)), known.find(patterns.keys), offsets
    clauses = sparse.csr_array(entries, (len(offsets) - 1, len(known)))

    spreads = np.append(0, np.array([_SPREADS[kind] for kind in Kind])[keys >> KIND_SHIFT])
    uses = np.bincount(clauses.indices, minlength=len(known))
    spreads *= np.maximum(
        np.log(clauses.shape[0] / (uses + _SMOOTHING)) / _USUAL_RARITY, _COMMONEST
    )
    shared = sparse.csr_array(
        np.pad(_TRAIT_SPREAD * traits, ((1, len(keys) - len(traits)), (0, 0)))
    )
    answers = np.array([[flag in example.flags for flag in FLAGS] for example in examples])
    questions = Coded.of([example.question for example in examples], len(examples), "question")
    weights, biases = _Regression(
        clauses, spreads, shared, passages, asks_for_ideas(questions, {}), answers
    ).solved()
    steps = np.clip(np.rint(weights / STEP), -127, 127).astype(np.int8)
    heavy = np.sort(np.argsort(-np.abs(steps[1:]).max(axis=1), stable=True)[:_MOST_PATTERNS])
    steps = np.pad(steps[1:][heavy], ((1, 0), (0, COLUMNS - len(FLAGS))))
    biases -= list(THRESHOLDS.values())
    return FlagModel(vocabulary, pieces, phrases, Interner.of(keys[heavy]), steps, biases)


def _plain_reader() -> Reader:
    """One that respells nothing, and numbers each word that it meets."""
    return Reader(text_settings(), Vocabulary())


def _traits(reader: Reader) -> Floats:
    """By word, the lexicon's sentiment and direction, which give unseen words their weights."""
    forms = general_forms(text_settings())
    tokens = reader.read(Texts.of(forms))
    firsts = tokens.offsets[:-1] + 1
    vocabulary = Vocabulary(list(reader.words), forms)
    lexical = lexicon_for(text_settings(), vocabulary, tokens.words[firsts]).lexical
    single = (np.diff(tokens.offsets) == 3) & (tokens.flags[firsts] & STOP_WORD == 0)
    words = tokens.words[firsts[single]]
    traits = np.zeros((len(reader.words), lexical.shape[1]))
    np.add.at(traits, words, lexical[single])
    sentiments, vectors = np.hsplit(traits, [SENTIMENT_COLUMNS])
    sentiments /= np.maximum(np.bincount(words, minlength=len(traits)), 1)[:, None]
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    return traits


def _spellings(texts: Texts) -> list[str]:
    """What a misspelling may be read as: English words of the comments or the phrases."""
    entries = [entry for entries in shipped("flags/phrases").values() for entry in entries]
    listed = {word for entry in entries for phrase in spelt_out(entry) for word in phrase}
    reader = _plain_reader()
    counts = np.bincount(reader.read(texts).forms, minlength=len(reader.forms)).tolist()
    uses = dict(zip(reader.forms, counts, strict=True))
    forms = listed | {form for form, count in uses.items() if count >= _FEWEST_USES}
    forms -= {form for form in not_english(list(forms - listed)) if uses[form] < _NO_SLIP}
    return sorted(filter(str.isalpha, forms), key=lambda f: (f not in listed, -uses.get(f, 0), f))


class _Regression:
    """A pattern's weight is its own part, plus what its word's traits are worth."""

    def __init__(
        self,
        clauses: sparse.csr_array,
        spreads: Floats,
        traits: sparse.csr_array,
        passages: Passages,
        asked: Bools,
        answers: Bools,
    ) -> None:
        self._passages, self._answers, self._asked = passages, answers, asked
        self._basis = sparse.hstack([sparse.diags_array(spreads), traits], "csc")
        used = np.flatnonzero(abs(clauses).sum(axis=0) @ abs(self._basis))
        self._basis = self._basis[:, used].tocsr()
        self._design = (clauses @ self._basis).tocsr()
        self._firsts: Ints = offsets_of(np.bincount(passages.texts))[:-1]
        sizes = passages.stops - passages.starts
        offsets = offsets_of(sizes)
        held = runs(passages.starts, sizes)
        self._pooling = sparse.csr_array((passages.scales.repeat(sizes), held, offsets))

    def solved(self) -> tuple[Floats, Floats]:
        """The weights, and the biases."""
        fits = np.column_stack([self._fitted(flag) for flag in range(len(FLAGS))])
        return self._basis @ fits[2:], _BIAS_SPREAD * np.cumsum(fits[:2], axis=0)

    def _fitted(self, flag: int) -> Floats:
        answers, texts = self._answers[:, flag], self._passages.texts
        costs = np.where(answers, _FLAGGED_WEIGHT, 1)
        asked = self._asked * (FLAGS[flag] == "suggestion")

        def loss(fit: Floats) -> tuple[float, Floats]:
            sums = self._pooling @ (self._design @ fit[2:])
            highest = np.maximum.reduceat(sums, self._firsts)
            shares = np.exp((sums - highest[texts]) / _SOFTNESS)
            totals = np.add.reduceat(shares, self._firsts)
            scores = highest + _SOFTNESS * np.log(totals) + _BIAS_SPREAD * (fit[0] + fit[1] * asked)
            errors = costs * (special.expit(scores) - answers)
            slopes = (shares * (errors / totals)[texts]) @ self._pooling @ self._design
            biases = _BIAS_SPREAD * np.array([errors.sum(), errors @ asked])
            misfit = costs @ np.logaddexp(0, np.where(answers, -scores, scores))
            return misfit + fit @ fit / 2, np.concatenate([biases, slopes]) + fit

        start = np.zeros(2 + self._design.shape[1])
        options = {"maxiter": _ITERATIONS}
        return np.asarray(
            optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x
        )
