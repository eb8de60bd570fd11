"""Raising flags with the shipped weights and phrases."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, Self

import numpy as np

from graphnlp._plumbing.arrays import Array, Bools, Floats, Ints
from graphnlp._plumbing.interning import Interner
from graphnlp._plumbing.intrinsics import AHEAD, prefetch, unsigned
from graphnlp._plumbing.jit import kernel
from graphnlp._plumbing.resources import DATA
from graphnlp.flags.names import FLAGS
from graphnlp.flags.patterns import Passages, Patterns
from graphnlp.flags.phrases import THANKS, Matched, PhraseClasses
from graphnlp.graph.inputs import Coded
from graphnlp.graph.snapshot import Sections, vocabulary_sections
from graphnlp.tables.questions import kind_given, kind_of
from graphnlp.text.reader import Reader
from graphnlp.text.settings import text_settings
from graphnlp.text.tokens import MARK, Tokens
from graphnlp.text.vocabulary import Vocabulary

PATH = DATA / "flags" / "model.npz"
COLUMNS = 8
"""Of weights: one for each flag, and a spare, since a processor adds eight at once."""
STEP = 1 / 32
"""Weights are kept as whole multiples of this, so that their sums are exact in any order."""

_SHORT, _FOR_LENGTH = 18, 2.3
"""More passages of a long comment may score by chance, so its thresholds rise."""
_FOR_THANKS = {"self-harm": 0.5, "safeguarding": 1, "harm": 1.5, "discrimination": 1, "legal": 1.5}
"""They rise for each word of thanks too: a grateful patient's injury was seldom done in care."""
_MOST_CAUTION = np.array([4.0 if flag == "self-harm" else 8.0 for flag in FLAGS])
"""They rise no further than this, so that nothing around it can hide a plain passage."""
_WORTH_QUOTING = 0.3
"""Evidence covers the patterns that weigh at least this share of the passage's heaviest."""


class Raised(NamedTuple):
    """Stretches of text, in bytes of the batch, that each raise a flag."""

    flags: Ints
    starts: Ints
    ends: Ints
    margins: Floats
    """In log-odds, above the threshold. A listed phrase has none: it is infinite."""

    @classmethod
    def of(cls, rows: Sequence[tuple[int, int, int, float]]) -> Self:
        columns = np.array(rows, np.float64).reshape(-1, 4).T
        flags, starts, ends = columns[:3].astype(np.int64)
        return cls(flags, starts, ends, columns[3])

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def where(self, chosen: Array | slice) -> Self:
        flags, starts, ends, margins = self
        return type(self)(flags[chosen], starts[chosen], ends[chosen], margins[chosen])


@dataclass(frozen=True)
class FlagModel:
    vocabulary: Vocabulary
    pieces: Ints
    """The vocabulary's forms, already cleaned. See `Reader.plain_pieces`."""
    phrases: PhraseClasses
    patterns: Interner
    weights: Ints
    """By pattern, then flag, in steps."""
    biases: Floats
    """By whether the question asks for ideas, then flag. The threshold is taken off."""

    @classmethod
    def stored(cls, sections: Sections) -> Self:
        names = (str(sections[n].data, "utf-8").split("\n") for n in ("words", "forms", "frequent"))
        return cls(
            Vocabulary(*names),
            sections["pieces"],
            PhraseClasses.stored(sections),
            Interner(sections["patterns"], sections["slots/patterns"]),
            sections["weights"],
            sections["biases"],
        )

    def sections(self) -> dict[str, Array]:
        return {
            **vocabulary_sections(self.vocabulary),
            "pieces": self.pieces,
            **self.phrases.sections(),
            "patterns": self.patterns.keys,
            "slots/patterns": self.patterns.slots,
            "weights": self.weights,
            "biases": self.biases,
        }

    def reader(self) -> Reader:
        """Its own, since a graph's would respell a word as one that the graph knows."""
        return Reader(text_settings(), self.vocabulary, known=self.pieces)

    def raised(self, tokens: Tokens, asked: Bools) -> Raised:
        """The surest first. Those of one flag do not overlap. See `asks_for_ideas`."""
        matched = self.phrases.find(tokens)
        listed = np.flatnonzero(matched.classes < len(FLAGS))
        flags, firsts, lasts, margins = self._weighed(tokens, matched, asked)
        flags = np.append(matched.classes[listed], flags)
        firsts = matched.tokens[np.append(matched.starts[listed], firsts)]
        lasts = matched.tokens[np.append(matched.stops[listed] - 1, lasts)]
        margins = np.append(np.full(len(listed), np.inf), margins)
        _trim(firsts, lasts, tokens.flags)
        order = np.lexsort((firsts, firsts - lasts, -margins))
        apart = _apart(order, flags, firsts, lasts, np.zeros(len(tokens), np.uint8))
        raised = Raised(flags, tokens.starts[firsts], tokens.ends[lasts], margins)
        return raised.where(order[:apart])

    def _weighed(
        self, tokens: Tokens, matched: Matched, asked: Bools
    ) -> tuple[Ints, Ints, Ints, Floats]:
        """For each passage over a threshold: the flag, its evidence's edges, and its margin."""
        patterns = Patterns.of(tokens, matched, len(self.vocabulary.words))
        passages = Passages.of(tokens, matched)
        numbers = self.patterns.find(patterns.keys)
        totals = np.zeros((len(passages.bounds), COLUMNS), np.int32)
        _add_up(numbers, patterns.offsets[passages.bounds], self.weights.ravel(), totals.ravel())
        biases = self.biases.take(asked, axis=0) - _cautions(tokens, matched)
        scores = np.empty((len(passages.texts), len(FLAGS)), np.float32)
        _score(
            scores, passages.texts, passages.starts, passages.stops, passages.scales, totals, biases
        )
        over, flags = np.divmod(np.flatnonzero(scores > 0), len(FLAGS))
        firsts, lasts = (
            passages.bounds[passages.starts[over]],
            passages.bounds[passages.stops[over]],
        )
        _narrow(firsts, lasts, flags, patterns.firsts, patterns.offsets, numbers, self.weights)
        return flags, firsts, lasts, scores[over, flags]


@cache
def shipped_model() -> FlagModel:
    with np.load(PATH) as sections:
        return FlagModel.stored(sections)


def asks_for_ideas(questions: Coded, kinds: Mapping[str, str]) -> Bools:
    """Under such a question, "More chairs" is a suggestion."""
    asking = [(kind_given(each, kinds) or kind_of(each)) == "better" for each in questions.values]
    return np.array(asking, np.bool_)[questions.codes]


def _cautions(tokens: Tokens, matched: Matched) -> Floats:
    """By text, then flag, what is added to the threshold."""
    lengths = np.log(np.maximum(np.diff(tokens.offsets) / _SHORT, 1))
    places = matched.tokens[matched.starts[(matched.classes == THANKS) & ~matched.denied]]
    thanks = np.bincount(
        np.searchsorted(tokens.offsets, places, "right") - 1, minlength=len(lengths)
    )
    for_thanks = np.outer(thanks, [_FOR_THANKS.get(flag, 0.0) for flag in FLAGS])
    cautions: Floats = _FOR_LENGTH * lengths[:, None] + for_thanks
    return cautions.clip(max=_MOST_CAUTION)


@kernel
def _add_up(rows: Ints, offsets: Ints, weights: Ints, totals: Ints) -> None:
    """The running totals of the weights, before each clause. Both tables are flat."""
    for clause in range(len(offsets) - 1):
        total = COLUMNS * (clause + 1)
        for column in range(COLUMNS):
            totals[total + column] = totals[total - COLUMNS + column]
        for pattern in range(unsigned(offsets[clause]), unsigned(offsets[clause + 1])):
            prefetch(weights, COLUMNS * rows[unsigned(min(pattern + AHEAD, len(rows) - 1))])
            row = COLUMNS * rows[pattern]
            for column in range(COLUMNS):
                totals[unsigned(total + column)] += weights[unsigned(row + column)]


@kernel
def _score(
    scores: Floats,
    texts: Ints,
    starts: Ints,
    stops: Ints,
    scales: Floats,
    totals: Ints,
    biases: Floats,
) -> None:
    for passage in range(len(texts)):
        text, start, stop = (
            unsigned(texts[passage]),
            unsigned(starts[passage]),
            unsigned(stops[passage]),
        )
        for flag in range(scores.shape[1]):
            total = totals[stop, flag] - totals[start, flag]
            scores[passage, flag] = biases[text, flag] + STEP * scales[passage] * total


@kernel
def _narrow(
    starts: Ints, stops: Ints, flags: Ints, firsts: Ints, offsets: Ints, rows: Ints, weights: Ints
) -> None:
    """Turn each passage's start and stop into the first and last token of its heavy patterns."""
    for passage in range(len(starts)):
        start, stop, flag, heaviest = starts[passage], stops[passage], flags[passage], 0
        for pattern in range(offsets[start], offsets[stop]):
            heaviest = max(heaviest, weights[rows[pattern], flag])
        first, last = stop - 1, start
        for i in range(start, stop):
            for pattern in range(offsets[i], offsets[i + 1]):
                if weights[rows[pattern], flag] >= _WORTH_QUOTING * heaviest:
                    first, last = min(first, firsts[pattern]), i
        starts[passage], stops[passage] = min(first, last), last


@kernel
def _trim(firsts: Ints, lasts: Ints, flags: Ints) -> None:
    for run in range(len(firsts)):
        while firsts[run] < lasts[run] and flags[lasts[run]] & MARK:
            lasts[run] -= 1
        while firsts[run] < lasts[run] and flags[firsts[run]] & MARK:
            firsts[run] += 1


@kernel
def _apart(order: Ints, flags: Ints, firsts: Ints, lasts: Ints, taken: Ints) -> int:
    """Move to the front of `order` the runs that overlap no earlier one, and count them."""
    count = 0
    for place in range(len(order)):
        run, before = order[place], 0
        for i in range(firsts[run], lasts[run] + 1):
            before |= taken[i]
            taken[i] |= 1 << flags[run]
        order[count] = run
        count += before >> flags[run] & 1 == 0
    return count
