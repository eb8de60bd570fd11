"""Training a graph from users' tables."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field
from dataclasses import replace as changed
from pathlib import PurePath
from typing import Any, Literal

import pyarrow as pa

from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.api.graph import Graph, open_graph
from graphnlp.errors import InputError, StoreError
from graphnlp.graph.header import Header
from graphnlp.graph.lesson import Lesson
from graphnlp.graph.taught_classes import header_for
from graphnlp.model.base import Base
from graphnlp.model.building import build
from graphnlp.model.rebuilding import for_sharing, with_comments
from graphnlp.model.recipe import Recipe
from graphnlp.stores.locations import store_at
from graphnlp.stores.memory import MemoryStore
from graphnlp.stores.store import Location, Store
from graphnlp.tables.columns import Columns, Headings, columns_named
from graphnlp.tables.corpus import Corpus, read_corpus
from graphnlp.tables.questions import Kinds, kinds_given
from graphnlp.tables.reading import Source, listed
from graphnlp.tables.row_counts import RowCounts
from graphnlp.text.settings import TextSettings, text_settings
from graphnlp.verdicts.lessons.new_classes import taught_in
from graphnlp.verdicts.lessons.teaching import still_applying, with_lessons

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
    score: str | None = None,
    label_map: Mapping[Any, str] | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    base: Graph | Location | None = None,
    kind: Kinds = None,
    graph: Location | None = None,
    name: str | None = None,
    add: bool = False,
    replace: bool = False,
    progress: Progress = unseen,
    **settings: Any,
) -> Graph:
    """Train on a DataFrame or a path, or a list of them. The first options name columns.

    With a `base` to start from, such as "starter", labels are optional. `kind` overrules the
    wording of the questions. The graph stays in memory unless `graph` says where to store it.
    `label_map` goes from a value to its label. `settings` are `language`, `roots`, `spelling`,
    `wordnet`, `abbreviations` and `synonyms`, as on the command line. The last two may be dicts.
    """
    columns = columns_named(
        text=text,
        label=label,
        context=context,
        id=id,
        topics=topics,
        ratings=ratings,
        features=features,
        score=score,
        label_map=label_map,
    )
    store = MemoryStore() if graph is None else store_at(graph, name)
    train_into(
        store,
        listed(source, sheet=sheet, encoding=encoding),
        columns,
        text_settings(**settings) if settings else None,
        base=base,
        kind=kind,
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
    base: Graph | Location | None = None,
    kind: Kinds = None,
    mode: Mode = "create",
    progress: Progress = unseen,
) -> Trained:
    kinds = kinds_given(kind)
    with store.locked():
        if mode == "add":
            if base is not None:
                raise InputError("--add keeps the graph's base. To change it, use --replace.")
            return _add(store, sources, columns, settings, kinds, progress)
        lessons, earlier = _at_stake(store)
        if mode == "create" and store.existing():
            raise StoreError(
                f"There is a graph at {store} already. Give --add to add these comments to it, "
                "or --replace to start again."
            )
        start = None if base is None else _base_at(base, settings, progress)
        progress("Reading rows", 0, None)
        corpus = _read(sources, columns, Columns(), start)
        if not len(corpus.comments):
            raise InputError(
                f"There is no comment to train on. Rows: {corpus.row_counts}. "
                "Check that --text and --label name the right columns."
            )
        settings = start.graph.header.settings if start else settings or text_settings()
        rules = earlier.topic_rules if earlier else []
        recipe, row_counts = (
            Recipe(settings, corpus.columns, start, kinds, rules),
            corpus.row_counts,
        )
        unsorted = [corpus.comments]
        del corpus  # so that `build` can free the comments once it has sorted them
        graph = build(unsorted.pop(), recipe, progress=progress)
        taught = taught_in(earlier) if earlier else []
        kept, lost = still_applying(lessons, header_for(graph.header, taught))
        store.write(with_lessons(graph, kept) if kept else graph, progress)
    unanswered = row_counts.used - graph.header.comments
    return Trained(
        row_counts.setting_aside("no comment", unanswered),
        lessons_kept=len(kept),
        lessons_lost=lost,
        roles_dropped=[
            role
            for role, was in (vars(earlier.columns).items() if earlier else ())
            if was and not vars(recipe.columns)[role]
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
    kinds: dict[str, str],
    progress: Progress,
) -> Trained:
    old = store.snapshot()
    if settings and settings != old.header.settings:
        raise InputError(
            "--add keeps the graph's language and dictionaries. To change them, use --replace."
        )
    progress("Reading rows", 0, None)
    recipe = changed(Recipe.of(old), kinds=old.header.kinds | kinds)
    corpus = _read(sources, columns, recipe.columns, recipe.base)
    graph, row_counts = with_comments(old, corpus, recipe, progress)
    if header_for(graph.header, old.lessons) != old.header or row_counts.used:
        store.write(with_lessons(graph, old.lessons), progress)
    return Trained(row_counts)


def _base_at(base: Graph | Location, settings: TextSettings | None, progress: Progress) -> Base:
    """Its export, so that none of its comments is copied."""
    with nullcontext(base) if isinstance(base, Graph) else open_graph(base) as opened:
        if settings and settings != opened.header.settings:
            raise InputError("A graph reads text as its base does. Leave out the text options.")
        export = opened.store.read(lambda graph: for_sharing(graph, progress))
        return Base.of(export, PurePath(str(opened.store)).name)


def _read(
    sources: Sequence[Source], named: Columns, remembered: Columns, base: Base | None
) -> Corpus:
    if named.score and not base:
        raise InputError("--score goes with --base. To take it for the label, use --label-map.")
    if base and base.graph.questions.kinds and not remembered.context:
        remembered = changed(remembered, context="question")
    corpus = read_corpus(sources, named, remembered=remembered, unlabelled=base is not None)
    _refuse_swapped(corpus.comments)
    return corpus


def _at_stake(store: Store) -> tuple[list[Lesson], Header | None]:
    """A graph's lessons and header: none if it is missing or unreadable."""
    try:
        graph = store.snapshot()
        return graph.lessons, graph.header
    except StoreError:
        return [], None


def _refuse_swapped(comments: pa.Table) -> None:
    """Labels are printed, so comments must not be taken for them."""
    labels, texts = (comments[name].slice(0, 1_000).unique() for name in ("label", "text"))
    if len(labels) > 2 * len(texts) and any(" " in label for label in labels.to_pylist()):
        raise InputError("There are more labels than different comments: swap --text and --label.")
