"""Graphs made from graphs. What is stored is the truth, so every change is a rebuild."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp._plumbing.arrays import Bools
from graphnlp._plumbing.progress import Progress
from graphnlp.errors import InputError
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.snapshot import Snapshot
from graphnlp.model.building import SHARED_SUPPORT, build
from graphnlp.tables.arrow import from_numpy, from_strings, literal, map_distinct, to_numpy, whole
from graphnlp.tables.corpus import Corpus, concat_comments
from graphnlp.tables.row_counts import RowCounts
from graphnlp.tables.table import as_strings
from graphnlp.tables.targets import unify_spellings, with_unknown_topics
from graphnlp.tables.values import value_key
from graphnlp.text.vocabulary import cue_name

_FAMILIAR_WORDS = 8
"""Two people seldom write the same comment if it has this many words."""
_INSIDE_WORDS = re.compile(r"['`\u00ad\u200b-\u200f\u2018\u2019]")
_BETWEEN_WORDS = re.compile(r"[\s!-/:-@\[-`{-~\u2010-\u2027]+")


def stored_comments(graph: Snapshot, purpose: str) -> pa.Table:
    graph.require_comments(purpose)
    columns = PhraseGraph.whole(graph).comment_columns.items()
    return pa.table(
        {
            name: texts.to_arrow().cast(pa.int8() if name.startswith("rating:") else pa.string())
            for name, texts in columns
        }
    )


def with_comments(
    graph: Snapshot, corpus: Corpus, progress: Progress
) -> tuple[PhraseGraph, RowCounts, int]:
    """The graph with a corpus added; its row counts; and how many new rows look familiar.

    A comment whose id the graph has already takes the place of the stored one, and keeps the
    stored cells of any column that its file lacks.
    """
    stored = stored_comments(graph, "Adding comments")
    if corpus.columns.topics and not graph.header.columns.topics:
        stored = with_unknown_topics(stored)
    both = concat_comments([stored, corpus.comments])
    old, new = both.slice(0, len(stored)), both.slice(len(stored))
    found = _stored_rows(old, new, corpus)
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
    grown = build(comments, graph.header.settings, corpus.columns, progress=progress)

    fresh = new["text"].filter(from_numpy(~known))
    long = to_numpy(pc.count_substring(fresh, " ")) >= _FAMILIAR_WORDS - 1
    familiar = int((long & to_numpy(pc.is_in(fresh, whole(old["text"])))).sum())
    targets = comments.slice(len(others)).drop_columns(["id", "text", "question"])
    same = [_alike(targets[name], twins[name], value_key) for name in targets.column_names]
    row_counts = corpus.row_counts.setting_aside("already in the graph", np.all(same, axis=0).sum())
    return (
        grown,
        row_counts.setting_aside("no comment", len(comments) - grown.header.comments),
        familiar,
    )


def without_text(graph: Snapshot, text: str, progress: Progress) -> PhraseGraph | None:
    """The graph without a text, or None if no training comment has it."""
    if graph.header.exported:
        return None
    stored, wanted = stored_comments(graph, "Forgetting"), literal(plain_text(text))
    kept = stored.filter(pc.not_equal(map_distinct(plain_text, stored["text"]), wanted))
    if len(kept) == len(stored):
        return None
    try:
        return build(kept, graph.header.settings, graph.header.columns, progress=progress)
    except InputError as error:
        raise InputError(
            "Nothing was forgotten, as too little would be left to train on. Add comments with "
            "`graphnlp train --add` first, or delete the whole graph with `graphnlp remove`."
        ) from error


def for_sharing(graph: Snapshot, progress: Progress) -> PhraseGraph:
    header = graph.header
    if header.exported:
        return PhraseGraph.whole(graph).with_lessons([])
    # The counts for a label with one comment would spell out that comment's phrases.
    common = [label for label, total in header.totals.items() if total >= SHARED_SUPPORT]
    if header.labels and len(common) < 2:
        raise InputError(
            f"An export needs two labels with {SHARED_SUPPORT} or more comments each. "
            "Add comments with `graphnlp train --add` first."
        )
    comments = stored_comments(graph, "Exporting")
    if header.comments - sum(header.totals.values()) >= SHARED_SUPPORT:
        common.append("")  # comments without a label have a column of counts too
    comments = comments.filter(pc.is_in(comments["label"], from_strings(common)))
    return build(comments, header.settings, header.columns, for_sharing=True, progress=progress)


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


def _alike(cells: pa.ChunkedArray, twins: pa.ChunkedArray, plain: Callable[[str], str]) -> Bools:
    """Which cells have a twin that says the same."""
    alike = to_numpy(twins.is_valid()).copy()
    sides = (
        map_distinct(plain, as_strings(side.filter(from_numpy(alike)))) for side in (cells, twins)
    )
    alike[alike] = to_numpy(pc.equal(*sides))
    return alike


def plain_text(text: str) -> str:
    """What two typings of one comment share: its words, without case, spacing or punctuation."""
    folded = _INSIDE_WORDS.sub("", unicodedata.normalize("NFKC", text).casefold())
    return _BETWEEN_WORDS.sub(" ", folded).strip() or text.strip()
