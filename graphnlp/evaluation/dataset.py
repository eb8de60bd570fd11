"""The comments that an evaluation works on, and the graphs that it builds from some of them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import pyarrow as pa

from graphnlp._plumbing.arrays import Ints
from graphnlp.errors import InputError
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot
from graphnlp.model.building import build
from graphnlp.model.rebuilding import stored_comments
from graphnlp.model.recipe import Recipe
from graphnlp.tables.arrow import distinct, from_numpy, is_blank, to_numpy
from graphnlp.tables.columns import Columns
from graphnlp.tables.copies import copy_numbers
from graphnlp.tables.corpus import GROUP, Corpus
from graphnlp.tables.headings import key
from graphnlp.tables.row_counts import RowCounts
from graphnlp.tables.targets import listed_topics
from graphnlp.tables.values import blaming_label
from graphnlp.text.settings import TextSettings


@dataclass(frozen=True)
class Dataset:
    comments: pa.Table
    """As in a `Corpus`."""
    recipe: Recipe
    row_counts: RowCounts

    def __post_init__(self) -> None:
        if not len(self.comments):
            raise InputError(
                "No comment is left to evaluate. Check the --text and --label columns."
            )

    @classmethod
    def of(cls, corpus: Corpus, settings: TextSettings) -> Self:
        return cls(corpus.comments, Recipe(settings, corpus.columns), corpus.row_counts)

    @classmethod
    def stored_in(cls, graph: Snapshot) -> Self:
        comments = stored_comments(graph, "Training again")
        return cls(comments, Recipe.of(graph), RowCounts(len(comments)))

    def __len__(self) -> int:
        return len(self.comments)

    @property
    def columns(self) -> Columns:
        return self.recipe.columns

    @property
    def labels(self) -> list[str]:
        if self.recipe.base:
            return self.unfitted_graph.header.labels
        return sorted(filter(None, self.comments["label"].unique().to_pylist()), key=str.casefold)

    @property
    def followed(self) -> str:
        labels = self.labels
        if len(labels) < 2:
            return "".join(labels)
        return blaming_label(labels) or self.unfitted_graph.header.followed

    @cached_property
    def testable(self) -> Ints:
        """The rows with a label, topics or a rating. A base lets the others be trained on too."""
        known = ~is_blank(self.comments["label"])
        if self.columns.topics:
            cells, codes = distinct(self.comments["topics"])
            known |= np.array([listed_topics(cell) is not None for cell in cells])[codes]
        for aspect in self.columns.ratings:
            known |= to_numpy(self.comments[f"rating:{aspect}"]) > 0
        if not known.any():
            raise InputError(
                "None of these comments has a label, so there is nothing to score them against. "
                "Give a file of labelled comments: `graphnlp evaluate FILE`."
            )
        return np.flatnonzero(known)

    @cached_property
    def copies(self) -> Ints:
        return copy_numbers(self.comments["text"])

    def part(self, rows: Ints) -> Self:
        return replace(self, comments=self.comments.take(from_numpy(rows)))

    def without(self, rows: Ints) -> Self:
        """The comments that are neither these nor copies of them."""
        return self.part(np.flatnonzero(~np.isin(self.copies, self.copies[rows])))

    def labels_only(self) -> Self:
        """The same comments, for a quicker build that learns no topics or ratings."""
        return replace(
            self, recipe=replace(self.recipe, columns=replace(self.columns, topics=(), ratings=()))
        )

    def graph(self) -> PhraseGraph:
        return build(self.comments, self.recipe)

    @cached_property
    def unfitted_graph(self) -> PhraseGraph:
        """One with counts and no weights, which is quicker to build."""
        return build(self.comments, self.labels_only().recipe, weighted=False)

    def groups(self, heading: str) -> list[str]:
        """Each comment's group. One with a blank cell is a group of its own."""
        names = {key(name): name for name in self.comments.column_names}
        names[key(f"feature:{self.columns.context}")] = "question"
        name = names.get(GROUP) or names.get(key(f"feature:{heading}"))
        if name is None:
            raise InputError(f"The graph keeps no column '{heading}'. Give the file that has it.")
        cells = zip(self.comments[name].to_pylist(), self.comments["id"].to_pylist(), strict=True)
        return [cell.casefold() or f"\0{id}" for cell, id in cells]
