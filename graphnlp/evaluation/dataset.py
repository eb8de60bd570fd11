"""The comments that an evaluation works on, and the graphs that it builds from some of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pyarrow as pa

from graphnlp.arrays import Ints
from graphnlp.columns import Columns
from graphnlp.errors import InputError
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot
from graphnlp.learning.building import build
from graphnlp.retraining import stored_comments
from graphnlp.tables.account import Account
from graphnlp.tables.arrays import from_numpy
from graphnlp.tables.corpus import read_corpus
from graphnlp.tables.headings import find_column, key
from graphnlp.tables.reading import Source, read_table
from graphnlp.text.settings import TextSettings


@dataclass(frozen=True)
class Dataset:
    comments: pa.Table
    """As in a `Corpus`."""
    columns: Columns
    settings: TextSettings
    account: Account

    def __post_init__(self) -> None:
        if not len(self.comments):
            raise InputError(
                "No comment is left to evaluate. Check the --text and --label columns."
            )

    @classmethod
    def for_graph(
        cls, graph: Snapshot, sources: Sequence[Source], columns: Columns, *, sheet: str | None
    ) -> Self:
        """Test comments, in the columns that the graph remembers unless others are named."""
        corpus = read_corpus(sources, columns, remembered=graph.header.columns, sheet=sheet)
        return cls(corpus.comments, corpus.columns, graph.header.settings, corpus.account)

    @classmethod
    def stored_in(cls, graph: Snapshot) -> Self:
        comments = stored_comments(graph, "Training again")
        return cls(comments, graph.header.columns, graph.header.settings, Account(len(comments)))

    @classmethod
    def read(
        cls,
        sources: Sequence[Source],
        columns: Columns,
        settings: TextSettings,
        *,
        group: str | None,
        sheet: str | None,
    ) -> Self:
        """The `group` column is kept beside the features, and not learnt from unless it is one."""
        if group is None or key(group) in map(key, columns.features):
            corpus = read_corpus(sources, columns, sheet=sheet)
            return cls(corpus.comments, corpus.columns, settings, corpus.account)
        for source in sources:
            find_column(read_table(source, sheet=sheet), group, flag="--group")
        wider = replace(columns, features=(*columns.features, group))
        corpus = read_corpus(sources, wider, sheet=sheet)
        features = tuple(name for name in corpus.columns.features if key(name) != key(group))
        learnt = replace(corpus.columns, features=features)
        return cls(corpus.comments, learnt, settings, corpus.account)

    def __len__(self) -> int:
        return len(self.comments)

    @property
    def labels(self) -> list[str]:
        return sorted(filter(None, self.comments["label"].unique().to_pylist()), key=str.casefold)

    def part(self, rows: Ints) -> Self:
        return replace(self, comments=self.comments.take(from_numpy(rows)))

    def without(self, rows: Ints) -> Self:
        return self.part(np.delete(np.arange(len(self)), rows))

    def labels_only(self) -> Self:
        """The same comments, for a quicker build that learns no topics or ratings."""
        return replace(self, columns=replace(self.columns, topics=(), ratings=()))

    def graph(self) -> PhraseGraph:
        return build(self.comments, self.settings, self.columns)

    def unfitted_graph(self) -> PhraseGraph:
        """One with counts and no weights, which is quicker to build."""
        return build(self.comments, self.settings, self.labels_only().columns, weighted=False)

    def groups(self, heading: str) -> list[str]:
        """Each comment's group. One with a blank cell is a group of its own."""
        names = {key(name): name for name in self.comments.column_names}
        names[key(f"feature:{self.columns.context}")] = "question"
        name = names.get(key(f"feature:{heading}"))
        if name is None:
            raise InputError(f"The graph keeps no column '{heading}'. Give the file that has it.")
        cells = zip(self.comments[name].to_pylist(), self.comments["id"].to_pylist(), strict=True)
        return [cell.casefold() or f"\0{id}" for cell, id in cells]
