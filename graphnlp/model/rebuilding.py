"""Graphs made from graphs. What is stored is the truth, so every change is a rebuild."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp._plumbing.arrays import Bools
from graphnlp._plumbing.progress import Progress
from graphnlp.errors import InputError
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot
from graphnlp.graph.topic_rules import TopicRule
from graphnlp.model.building import build
from graphnlp.model.recipe import Recipe
from graphnlp.model.topic_editing import with_merged_topics, with_rules
from graphnlp.tables.arrow import (
    distinct,
    from_numpy,
    literal,
    map_distinct,
    to_numpy,
    whole,
)
from graphnlp.tables.copies import plain_text, without_copies
from graphnlp.tables.corpus import Corpus, concat_comments
from graphnlp.tables.overlap import rows_repeated
from graphnlp.tables.row_counts import RowCounts
from graphnlp.tables.table import as_strings
from graphnlp.tables.targets import unify_spellings, with_unknown_topics
from graphnlp.tables.values import value_key
from graphnlp.text.texts import Texts
from graphnlp.text.vocabulary import cue_name

SHARED_SUPPORT = 5
"""A graph for sharing holds nothing that fewer comments than this have in common."""


def stored_comments(graph: Snapshot, purpose: str) -> pa.Table:
    graph.require_comments(purpose)
    columns = PhraseGraph.whole(graph).comment_columns.items()
    return pa.table(
        {
            name: texts.to_arrow().cast(pa.int8() if name.startswith("rating:") else pa.string())
            for name, texts in columns
        }
    )


def rebuilt(graph: Snapshot, progress: Progress) -> PhraseGraph:
    return build(stored_comments(graph, "Upgrading"), Recipe.of(graph), progress=progress)


def with_comments(
    graph: Snapshot, corpus: Corpus, recipe: Recipe, progress: Progress
) -> tuple[PhraseGraph, RowCounts]:
    """The graph with a corpus added, and the corpus's row counts.

    A comment that the graph has already takes the place of the stored one, and keeps the
    stored cells of any column that its file lacks.
    """
    stored = stored_comments(graph, "Adding comments")
    if corpus.columns.topics and not graph.header.columns.topics:
        stored = with_unknown_topics(stored)
    both = concat_comments([stored, corpus.comments])
    old, new = both.slice(0, len(stored)), both.slice(len(stored))
    found = _stored_rows(old, new, corpus)
    if not corpus.columns.id:
        found = _with_overlap(old, new, found)
    known, twins = to_numpy(found.is_valid()), old.take(found)
    if (known & ~_alike(new["text"], twins["text"], plain_text)).any():
        raise InputError(
            "Some ids are in the graph already, with other comments. "
            "Give --id a column that is different in every export."
        )
    if pc.count_distinct(found).as_py() < known.sum():
        raise InputError("Two rows correct the same stored comment. Add one file at a time.")
    for index, name in enumerate(new.column_names):
        kept = pc.if_else(from_numpy(known & corpus.lacks(name)), twins[name], new[name])
        new = new.set_column(index, name, kept)
    others = np.delete(np.arange(len(old)), to_numpy(found.drop_null()))
    comments = unify_spellings(concat_comments([old.take(from_numpy(others)), new]))
    grown = build(comments, replace(recipe, columns=corpus.columns), progress=progress)

    targets = comments.slice(len(others)).drop_columns(["id", "text", "question"])
    same = [_alike(targets[name], twins[name], value_key) for name in targets.column_names]
    row_counts = corpus.row_counts.setting_aside("already in the graph", np.all(same, axis=0).sum())
    return grown, row_counts.setting_aside("no comment", len(comments) - grown.header.comments)


def without_text(graph: Snapshot, text: str, progress: Progress) -> PhraseGraph | None:
    """The graph without a text, or None if no training comment has it."""
    if graph.header.exported:
        return None
    stored, wanted = stored_comments(graph, "Forgetting"), literal(plain_text(text))
    kept = stored.filter(pc.not_equal(map_distinct(plain_text, stored["text"]), wanted))
    if len(kept) == len(stored):
        return None
    try:
        return build(kept, Recipe.of(graph), progress=progress)
    except InputError as error:
        raise InputError(
            "Nothing was forgotten, as too little would be left to train on. Add comments with "
            "`graphnlp train --add` first, or delete the whole graph with `graphnlp remove`."
        ) from error


def with_topic_rules(graph: Snapshot, rules: list[TopicRule], progress: Progress) -> PhraseGraph:
    """What a rebuild under these rules gives, without one if it would fit the same weights."""
    graph, own = PhraseGraph.whole(graph).with_lessons([]), graph.header.topic_rules
    only_more, texts = rules[: len(own)] == own, Texts.of([])
    if not (only_more and graph.header.exported):
        comments = stored_comments(graph, "Bringing a topic back")
        before, after = (with_merged_topics(comments, each)["topics"] for each in (own, rules))
        if not (only_more and before.equals(after)):
            return build(comments, replace(Recipe.of(graph), topic_rules=rules), progress=progress)
        texts = graph.comment_columns["text"]
    return graph.with_header(with_rules(graph.header, rules[len(own) :], texts))


def for_sharing(graph: Snapshot, progress: Progress) -> PhraseGraph:
    header = graph.header
    if header.exported:
        return PhraseGraph.whole(graph).with_lessons([])
    comments = stored_comments(graph, "Exporting")
    comments = comments.filter(from_numpy(without_copies(comments["text"], SHARED_SUPPORT)))
    # The counts for a label with one comment would spell out that comment's phrases. Comments
    # without a label have a column of counts too.
    labels, codes = distinct(comments["label"])
    common = np.bincount(codes) >= SHARED_SUPPORT
    if header.labels and not header.base and len(set(compress(labels, common)) - {""}) < 2:
        raise InputError(
            f"An export needs two labels with {SHARED_SUPPORT} or more different comments each. "
            "Add comments with `graphnlp train --add` first."
        )
    comments = comments.filter(from_numpy(common[codes]))
    return build(comments, Recipe.of(graph), support=SHARED_SUPPORT, progress=progress)


def _stored_rows(old: pa.Table, new: pa.Table, corpus: Corpus) -> pa.Array:
    """Each new comment's row among the old, or null: by its id, and its question or its words."""

    def rows_by(column: str, plain: Callable[[str], str]) -> pa.Array:
        keys = ((whole(side["id"]), map_distinct(plain, side[column])) for side in (new, old))
        return pc.index_in(*(pc.binary_join_element_wise(*key, literal("\0")) for key in keys))

    found = rows_by("question", partial(cue_name, "question"))
    familiar = to_numpy(pc.is_in(new["id"], whole(old["id"])))
    if (unasked := familiar & corpus.lacks("question") & ~to_numpy(found.is_valid())).any():
        found = pc.if_else(from_numpy(unasked), rows_by("text", plain_text), found)
    return found


def _with_overlap(old: pa.Table, new: pa.Table, found: pa.Array) -> pa.Array:
    """The rows `found` by id, and for the other new comments those that an earlier export had."""
    others = np.delete(np.arange(len(old)), to_numpy(found.drop_null()))
    repeated = rows_repeated(old.take(from_numpy(others)), new.filter(found.is_null()))
    rows = from_numpy(others).cast(found.type).take(repeated)
    return pc.replace_with_mask(found, found.is_null(), rows)


def _alike(cells: pa.ChunkedArray, twins: pa.ChunkedArray, plain: Callable[[str], str]) -> Bools:
    """Which cells have a twin that says the same."""
    alike = to_numpy(twins.is_valid()).copy()
    sides = (
        map_distinct(plain, as_strings(side.filter(from_numpy(alike)))) for side in (cells, twins)
    )
    alike[alike] = to_numpy(pc.equal(*sides))
    return alike
