"""Training a graph from users' tables."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import pyarrow as pa

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.api.graph import Graph
from graphnlp.errors import InputError, StoreError
from graphnlp.graph.lesson import Lesson
from graphnlp.model.building import build
from graphnlp.stores.locations import store_at
from graphnlp.stores.memory import MemoryStore
from graphnlp.stores.store import Location, Store
from graphnlp.tables.columns import Columns, Headings, columns_named
from graphnlp.tables.corpus import read_corpus
from graphnlp.tables.reading import Source, listed
from graphnlp.tables.row_counts import RowCounts
from graphnlp.text.settings import TextSettings, text_settings
from graphnlp.verdicts.teaching import still_applying, with_lessons

Mode = Literal["create", "add", "replace"]


@dataclass(frozen=True)
class Trained:
    row_counts: RowCounts
    lessons_kept: int = 0
    """Of a graph that was replaced."""
    lessons_lost: Mapping[str, int] = field(default_factory=dict)
    """How many of its lessons taught each thing that the new graph has no place for."""
    roles_dropped: Sequence[str] = ()
    """The fields of `Columns` that it used, and the new graph does not."""


def train(
    source: Source | Sequence[Source],
    *,
    text: Headings = None,
    label: str | None = None,
    context: str | None = None,
    id: str | None = None,
    topics: Headings = None,
    ratings: Headings = None,
    features: Headings = None,
    label_map: Mapping[Any, str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    graph: Location | None = None,
    name: str | None = None,
    add: bool = False,
    replace: bool = False,
    progress: Progress = unseen,
    **settings: Any,
) -> Graph:
    """Train on a DataFrame or a path, or a list of them. The first options name columns.

    The graph stays in memory unless `graph` says where to store it. `settings` are those of
    `text_settings`.
    """
    columns = columns_named(
        text=text,
        label=label,
        context=context,
        id=id,
        topics=topics,
        ratings=ratings,
        features=features,
        label_map=label_map,
    )
    store = MemoryStore() if graph is None else store_at(graph, name)
    train_into(
        store,
        listed(source, sheet=sheet, encoding=encoding),
        columns,
        text_settings(**settings) if settings else None,
        mode=mode_of(add=add, replace=replace),
        progress=progress,
    )
    return Graph(store)


def train_into(
    store: Store,
    sources: Sequence[Source],
    columns: Columns,
    settings: TextSettings | None = None,
    *,
    mode: Mode = "create",
    progress: Progress = unseen,
) -> Trained:
    with store.locked():
        if mode == "add":
            return _add(store, sources, columns, settings, progress)
        lessons, earlier = _at_stake(store)
        if mode == "create" and store.existing():
            raise StoreError(
                f"There is a graph at {store} already. Give --add to add these comments to it, "
                "or --replace to start again."
            )
        progress("Reading rows", 0, None)
        corpus = read_corpus(sources, columns)
        if not len(corpus.comments):
            raise InputError(
                f"There is no comment to train on. Rows: {corpus.row_counts}. "
                "Check that --text and --label name the right columns."
            )
        _refuse_swapped(corpus.comments)
        graph = build(
            corpus.comments, settings or text_settings(), corpus.columns, progress=progress
        )
        kept, lost = still_applying(lessons, graph.header)
        store.write(with_lessons(graph, kept) if kept else graph, progress)
    unanswered = len(corpus.comments) - graph.header.comments
    return Trained(
        corpus.row_counts.setting_aside("no comment", unanswered),
        lessons_kept=len(kept),
        lessons_lost=lost,
        roles_dropped=[
            r for r, was in vars(earlier).items() if was and not vars(corpus.columns)[r]
        ],
    )


def mode_of(*, add: bool, replace: bool) -> Mode:
    if add and replace:
        raise InputError("Give --add or --replace, not both.")
    return "add" if add else "replace" if replace else "create"


def _add(
    store: Store,
    sources: Sequence[Source],
    columns: Columns,
    settings: TextSettings | None,
    progress: Progress,
) -> Trained:
    from graphnlp.model.rebuilding import with_comments

    old = store.snapshot()
    if settings and settings != old.header.settings:
        raise InputError(
            "--add keeps the graph's language and dictionaries. To change them, use --replace."
        )
    progress("Reading rows", 0, None)
    corpus = read_corpus(sources, columns, remembered=old.header.columns)
    _refuse_swapped(corpus.comments)
    graph, row_counts = with_comments(old, corpus, progress)
    if graph.header != old.header or row_counts.used:
        store.write(with_lessons(graph, old.lessons), progress)
    return Trained(row_counts)


def _at_stake(store: Store) -> tuple[list[Lesson], Columns]:
    """A graph's lessons and columns: none if it is missing or unreadable."""
    try:
        graph = store.snapshot()
        return graph.lessons, graph.header.columns
    except StoreError:
        return [], Columns()


def _refuse_swapped(comments: pa.Table) -> None:
    """Labels are printed, so comments must not be taken for them."""
    labels, texts = (comments[name].slice(0, 1_000).unique() for name in ("label", "text"))
    if len(labels) > 2 * len(texts) and any(" " in label for label in labels.to_pylist()):
        raise InputError("There are more labels than different comments: swap --text and --label.")
