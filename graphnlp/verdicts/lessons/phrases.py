"""Choosing the phrases by which a lesson carries over to other comments."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np
from xxhash import xxh3_64_hexdigest

from graphnlp._plumbing.arrays import Floats
from graphnlp.graph.heads import softmax
from graphnlp.graph.inputs import Inputs
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.batch import Batch
from graphnlp.methods.weighted import Weighted
from graphnlp.tables.values import value_key
from graphnlp.text.tokens import CONCEDED, MARK, MUTED, NUMBER, OPINION
from graphnlp.text.units import Units

_LONGEST = 4
_FEW_WORDS = 3
"""A flag that is taught with no more words than this is raised wherever they are found."""
_LEANING = 0.6
"""A clause leans to a label that is at least this likely."""


def read_lessons(graph: Snapshot, lessons: Sequence[Lesson]) -> Batch:
    texts, questions = [each.text for each in lessons], [each.question for each in lessons]
    return Batch(graph, graph.reader(texts), Inputs.of(texts, questions), evidence=True)


def with_phrases(graph: Snapshot, lessons: Sequence[Lesson]) -> list[Lesson]:
    """And with their wordings."""
    batch = read_lessons(graph, lessons)
    chooser = _Chooser(batch)
    return [
        chooser.completed(text, each) for text, each in enumerate(with_wordings(batch, lessons))
    ]


def with_wordings(batch: Batch, lessons: Sequence[Lesson]) -> list[Lesson]:
    """`batch` has read them."""
    tokens, roots = batch.tokens, batch.reader.words
    words = np.where(tokens.are(MARK), 0, tokens.words).tolist()
    texts = (filter(None, words[start:stop]) for start, stop in pairwise(tokens.offsets.tolist()))
    digests = (xxh3_64_hexdigest(" ".join(map(roots.__getitem__, text)).encode()) for text in texts)
    return [replace(each, wording=digest) for each, digest in zip(lessons, digests, strict=True)]


class _Chooser:
    def __init__(self, batch: Batch) -> None:
        self._batch, self._parts = batch, Units.of(batch.tokens, "part")
        self._labels = list(map(value_key, batch.graph.header.labels))
        for head in batch.graph.header.heads_of("label"):
            self._verdicts = (
                Weighted().score(batch, Units.of(batch.tokens), head).log_odds.argmax(1)
            )
            self._part_shares: Floats = softmax(Weighted().score(batch, self._parts, head).log_odds)

    def completed(self, text: int, lesson: Lesson) -> Lesson:
        if lesson.phrase:
            return replace(lesson, phrases=[lesson.phrase], corrects_label=True)
        parts = list(range(*np.searchsorted(self._parts.texts, [text, text + 1])))
        key = value_key(lesson.label or "")
        label = self._labels.index(key) if key in self._labels else None
        corrects = label is not None and (label != self._verdicts[text] or not self._is_known(text))
        if label is not None and corrects:
            parts = self._causes(parts, label)
        elif lesson.topics is None and not lesson.ratings:
            if any(lesson.flags.values()) and len(lesson.text.split()) <= _FEW_WORDS:
                return replace(lesson, phrases=[lesson.text], corrects_label=False)
            parts *= any(lesson.flags.values())
        phrases = [phrase for part in parts for phrase in self._pairs(part, label, corrects)]
        return replace(lesson, phrases=phrases, corrects_label=bool(corrects))

    def _is_known(self, text: int) -> bool:
        tokens = self._batch.tokens
        own = slice(*tokens.offsets[text : text + 2])
        return bool(self._batch.matches.walk.phrases[0][own][tokens.is_content[own]].any())

    def _causes(self, parts: list[int], label: int) -> list[int]:
        """The clauses that do not lean another way. If all do, the one that makes the point."""
        others = np.delete(self._part_shares[parts], label, axis=1).max(axis=1)
        if unopposed := [
            part for part, share in zip(parts, others, strict=True) if share < _LEANING
        ]:
            return unopposed
        flags = self._batch.tokens.flags
        stated = [part for part in parts if not flags[self._parts.starts[part] + 1] & CONCEDED]
        return stated if len(stated) == 1 else []

    def _pairs(self, part: int, label: int | None, corrects: bool) -> list[str]:
        """Neighbouring content words that no training comment with another label holds.

        To have caused a wrong label, one must be an opinion, or a word that no comment holds.
        """
        tokens, (walk, _, counts) = self._batch.tokens, self._batch.matches
        assert counts is not None
        others = np.arange(counts.shape[1]) != label
        own = self._parts.tokens_of(part)
        words = own.start + np.flatnonzero(
            tokens.is_content[own] & (tokens.flags[own] & (MUTED | NUMBER) == 0)
        )
        causes = set(words.tolist())
        if corrects and self._batch.graph.header.grammar:
            opinions = words[tokens.flags[words] & OPINION != 0]
            unseen = words[~counts[walk.phrases[0][words]].any(axis=1)]
            causes = set((opinions if len(opinions) else unseen).tolist()) or causes
        return [
            " ".join(self._batch.reader.forms[form] for form in tokens.forms[first : last + 1])
            for first, last in pairwise(words.tolist())
            if last - first < _LONGEST
            and causes & {first, last}
            and not counts[walk.phrases[last - first][last], others].any()
        ]
