"""A graph less one comment, without building it again."""

from collections import ChainMap
from dataclasses import replace
from typing import NoReturn

from graphnlp._plumbing.arrays import Ints
from graphnlp.graph.snapshot import Comment, Snapshot
from graphnlp.text.tokens import Tokens


class LeftOut(Snapshot):
    """It answers only `overlap`: the comment is still in the phrases' counts and weights."""

    def __init__(self, graph: Snapshot, number: int) -> None:
        header, labels = graph.header, graph.comment_labels.copy()
        own_label, labels[number] = header.labels[labels[number]], len(header.labels)
        super().__init__(ChainMap({"comment_labels": labels}, graph.sections))  # type: ignore[arg-type]
        totals = header.totals | {own_label: header.totals[own_label] - 1}
        self.header = replace(header, comments=header.comments - 1, totals=totals)
        self.batch_bytes, self.vocabulary = graph.batch_bytes, graph.vocabulary
        self._graph, self._number = graph, number

    def overlap(self, words: Ints) -> list[Ints]:
        return [postings[postings != self._number] for postings in self._graph.overlap(words)]

    def comments(self, numbers: Ints) -> list[Comment]:
        return self._graph.comments(numbers)

    def walk(self, tokens: Tokens, cues: Ints, *, evidence: bool) -> NoReturn:
        self.all_sections()

    @property
    def hierarchy(self) -> NoReturn:
        self.all_sections()

    def all_sections(self) -> NoReturn:
        raise NotImplementedError("a comment can be left out of the overlap only")
