"""A graph less some comments, without building it again."""

from collections import ChainMap
from dataclasses import replace
from typing import NoReturn

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp.graph.snapshot import Comment, Snapshot
from graphnlp.text.tokens import Tokens


class LeftOut(Snapshot):
    """It answers only `overlap`: the comments are still in the phrases' counts and weights."""

    def __init__(self, graph: Snapshot, numbers: Ints) -> None:
        header, labels = graph.header, graph.comment_labels.copy()
        labels[numbers] = len(header.labels)
        super().__init__(ChainMap({"comment_labels": labels}, graph.sections))  # type: ignore[arg-type]
        totals = dict(zip(header.labels, np.bincount(labels).tolist(), strict=False))
        self.header = replace(header, comments=header.comments - len(numbers), totals=totals)
        self.batch_bytes, self.small_batch_bytes = graph.batch_bytes, graph.small_batch_bytes
        self.vocabulary = graph.vocabulary
        self._graph, self._numbers = graph, numbers

    def overlap(self, words: Ints) -> list[Ints]:
        return [each[~np.isin(each, self._numbers)] for each in self._graph.overlap(words)]

    def comments(self, numbers: Ints) -> list[Comment]:
        return self._graph.comments(numbers)

    def walk(self, tokens: Tokens, cues: Ints, *, evidence: bool) -> NoReturn:
        self.all_sections()

    @property
    def hierarchy(self) -> NoReturn:
        self.all_sections()

    def all_sections(self) -> NoReturn:
        raise NotImplementedError("a comment can be left out of the overlap only")
