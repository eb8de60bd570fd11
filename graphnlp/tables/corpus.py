"""Turning users' tables into comments to train on, or to classify."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from graphnlp.errors import InputError
from graphnlp.tables.arrow import (
    from_numpy,
    from_strings,
    is_blank,
    literal,
    map_distinct,
    rows_where,
    to_numpy,
    whole,
)
from graphnlp.tables.columns import LONGEST_COMMENT, Columns
from graphnlp.tables.headings import cells_of, find_column, key, matching
from graphnlp.tables.identity import comparable, row_ids
from graphnlp.tables.overlap import rows_repeated
from graphnlp.tables.questions import kind_of
from graphnlp.tables.reading import Source, read_table, without_blank_rows
from graphnlp.tables.roles import resolve_comments, resolve_training
from graphnlp.tables.row_counts import RowCounts
from graphnlp.tables.table import Table, as_strings
from graphnlp.tables.targets import (
    labels_of,
    ratings_of,
    topics_of,
    unify_spellings,
    with_unknown_topics,
)
from graphnlp.tables.values import SPREADSHEET_ERRORS, value_key

GROUP = "group"
ORIGIN = ["source", "row"]
"""Columns that say where a comment came from, kept until repeated ids have been checked."""


@dataclass(frozen=True)
class Corpus:
    comments: pa.Table
    """`id`, `text`, `question`, `label`, `topics`; each `rating:…` and `feature:…`; `score`.

    No two comments have both the same id and the same question.
    """
    columns: Columns
    row_counts: RowCounts
    rows: NDArray[np.int64]
    """Each comment's row in its source, as a spreadsheet shows it."""
    sources: NDArray[np.int64]
    """Each comment's source, by number."""
    supplied: list[set[str]]
    """For each source, the columns of `comments` that it has cells for. The others are blank."""

    def lacks(self, column: str) -> NDArray[np.bool_]:
        """Which comments come from a source that says nothing of this column."""
        return np.array([column not in columns for columns in self.supplied])[self.sources]


class TextColumn(NamedTuple):
    """One text column, with a comment for every row."""

    texts: pa.Array
    questions: pa.Array | None
    heading: str


def read_corpus(
    sources: Sequence[Source | Table],
    columns: Columns,
    *,
    remembered: Columns | None = None,
    group: str | None = None,
    unlabelled: bool = False,
) -> Corpus:
    """The comments to train on.

    `columns` are those that the user named, which every source must have. `remembered` are a
    graph's, which are used where a source has them. The `group` column is kept as `GROUP`.
    Comments that give nothing to predict are left out, unless `unlabelled`.
    """
    if not sources:
        raise InputError("There is nothing to read: name at least one file.")
    known, row_counts = remembered or Columns(), RowCounts()
    parts, names, supplied = [], [], []
    for number, source in enumerate(sources):
        as_saved = source if isinstance(source, Table) else read_table(source, keep_blank_rows=True)
        table = without_blank_rows(as_saved)
        table = _with_question(table, columns.context)
        roles = resolve_training(table, columns, known, unlabelled=unlabelled)
        spacers = len(as_saved.rows) - len(table.rows)
        known = _merged(known, roles)
        names.append(table.name)
        ids = _ids(table, roles.id)
        for column, texts in enumerate(texts_of(table, roles, known)):
            own = ids
            if several := _is_one_of_several(texts.heading, roles, known):
                own = pc.binary_join_element_wise(ids, literal(key(texts.heading)), literal(":"))
            comments, counted = _comments(table, roles, texts, own, group)
            if not (roles.topics or roles.ratings or unlabelled):
                blank_labels = is_blank(comments["label"])
                counted = counted.setting_aside("no label", blank_labels.sum())
                comments = rows_where(comments, ~blank_labels)
            if known.topics and not roles.topics:
                comments = with_unknown_topics(comments)
            parts.append(
                comments.append_column("source", from_numpy(np.full(counted.used, number)))
            )
            blank = RowCounts(spacers).setting_aside("blank row", spacers)
            row_counts += (blank + counted).of_column(column)
        given = {"label": roles.label, "topics": roles.topics, "question": roles.context or several}
        supplied.append({name for name in comments.column_names if given.get(name, True)})
    comments = _without_repeats(unify_spellings(concat_comments(parts)), names)
    for number in range(1, 0 if known.id else len(sources)):
        comments = _without_overlap(comments, number)
    row_counts = row_counts.setting_aside("repeated", row_counts.used - len(comments))
    rows, numbers = to_numpy(comments["row"]), to_numpy(comments["source"])
    return Corpus(comments.drop_columns(ORIGIN), known, row_counts, rows, numbers, supplied)


def texts_of(table: Table, columns: Columns, remembered: Columns | None = None) -> list[TextColumn]:
    """The comments of a table or batch, for classifying: one entry for each text column."""
    remembered = remembered or Columns()
    roles = resolve_comments(table, columns, remembered)
    found, had_questions = [], remembered.context or len(remembered.text) > 1
    for heading in roles.text:
        questions = None
        asks = ("?" in heading or kind_of(heading)) and not roles.context and had_questions
        if asks or _is_one_of_several(heading, roles, remembered):
            questions = pa.repeat(literal(heading), len(table.rows))
        elif roles.context:
            questions = pc.utf8_trim_whitespace(cells_of(table, roles.context))
        texts = _without_errors(cells_of(table, heading))
        if len(long := np.flatnonzero(to_numpy(pc.binary_length(texts)) > LONGEST_COMMENT)):
            problem = f"the comment is over the limit of {LONGEST_COMMENT:,} bytes. Split it up."
            raise table.cell_error(long[0], heading, problem)
        found.append(TextColumn(texts, questions, heading))
    return found


def concat_comments(parts: Sequence[pa.Table]) -> pa.Table:
    """Join tables of comments, with 0 or "" for a rating or feature that some of them lack."""
    joined = pa.concat_tables(parts, promote_options="default")
    for index, cells in enumerate(joined.columns):
        if cells.null_count:
            nothing = literal("" if pa.types.is_string(cells.type) else "0").cast(cells.type)
            joined = joined.set_column(index, joined.field(index), cells.fill_null(nothing))
    return joined


def _with_question(table: Table, context: str | None) -> Table:
    """A question that is given in place of its column is every row's."""
    if not (context and " " in context and kind_of(context)) or matching(table, context):
        return table
    cells = pa.repeat(literal(context), len(table.rows))
    return replace(table, data=table.data.append_column(context, cells))


def _without_errors(texts: pa.Array) -> pa.Array:
    """What a spreadsheet shows in place of a comment is none."""
    if not pc.any(pc.starts_with(texts, "#")).as_py():
        return texts
    return pc.if_else(pc.is_in(texts, from_strings(SPREADSHEET_ERRORS)), literal(""), texts)


def _is_one_of_several(heading: str, roles: Columns, remembered: Columns) -> bool:
    """Whether a row can have a comment in other columns too."""
    return len(roles.text) > 1 or (len(remembered.text) > 1 and heading in remembered.text)


def _merged(known: Columns, found: Columns) -> Columns:
    """What to remember: the columns just used, and the earlier ones for roles that had none."""
    roles = {role.name: getattr(found, role.name) for role in fields(found)}
    merged = replace(known, **{role: value for role, value in roles.items() if value})
    several = len(known.text) > 1 and set(found.text) <= set(known.text)
    return replace(
        merged,
        text=known.text if several else found.text,
        label_map=found.label_map if found.label else known.label_map,
        ratings=tuple(dict.fromkeys(known.ratings + found.ratings)),
        features=tuple(dict.fromkeys(known.features + found.features)),
    )


def _ids(table: Table, name: str | None) -> pa.Array:
    if name is None:
        return row_ids(table)
    ids = pc.utf8_trim_whitespace(cells_of(table, name))
    blank = is_blank(ids)
    return pc.if_else(from_numpy(blank), row_ids(table), ids) if blank.any() else ids


def _comments(
    table: Table, roles: Columns, texts: TextColumn, ids: pa.Array, group: str | None
) -> tuple[pa.Table, RowCounts]:
    """The usable comments of one text column."""
    blank = is_blank(texts.texts)
    is_header = _repeats_header(table, roles, texts)
    row_counts = RowCounts(len(blank)).setting_aside("blank text", blank.sum())
    row_counts = row_counts.setting_aside("repeated header", is_header.sum())
    keep = ~(blank | is_header)
    nothing = pa.repeat(literal(""), len(keep))
    questions = nothing if texts.questions is None else texts.questions
    comments = pa.table({"id": ids, "text": texts.texts, "question": questions})
    comments = rows_where(comments, keep)
    for name, cells in _targets(table.where(keep), roles).items():
        comments = comments.append_column(name, cells)
    if group is not None:
        cells = table.where(keep).strings(find_column(table, group, flag="--group"))
        comments = comments.append_column(GROUP, pc.utf8_trim_whitespace(cells))
    return comments, row_counts


def _repeats_header(table: Table, roles: Columns, texts: TextColumn) -> NDArray[np.bool_]:
    """Rows left by pasting one export below another, or by a survey tool's second header."""
    repeats = pc.equal(texts.texts, literal(texts.heading))
    for name in filter(None, (roles.label, *roles.ratings, *roles.topics[:1])):
        repeats = pc.and_(repeats, pc.equal(cells_of(table, name), literal(name)))
    return to_numpy(pc.or_(repeats, pc.equal(texts.texts, literal("Open-Ended Response"))))


def _targets(table: Table, roles: Columns) -> dict[str, pa.Array]:
    nothing = pa.repeat(literal(""), len(table.rows))
    return {
        "label": labels_of(table, roles.label, roles.label_map) if roles.label else nothing,
        "topics": topics_of(table, roles.topics) if roles.topics else nothing,
        **{f"rating:{name}": ratings_of(table, name) for name in roles.ratings},
        **{f"feature:{n}": pc.utf8_trim_whitespace(cells_of(table, n)) for n in roles.features},
        **({"score": map_distinct(value_key, cells_of(table, roles.score))} if roles.score else {}),
        "row": from_numpy(table.rows),
    }


def _without_overlap(comments: pa.Table, source: int) -> pa.Table:
    """Without the comments of earlier sources that this one has again."""
    sources = to_numpy(comments["source"])
    sides = (comments.filter(from_numpy(side)) for side in (sources < source, sources == source))
    repeated = to_numpy(rows_repeated(*sides).drop_null())
    return comments.take(from_numpy(np.delete(np.arange(len(comments)), repeated)))


def _without_repeats(comments: pa.Table, names: Sequence[str]) -> pa.Table:
    """Keep the first of the comments that share an id and a question, which must all agree."""
    questions = map_distinct(key, comments["question"])
    identities = pc.binary_join_element_wise(whole(comments["id"]), questions, literal("\0"))
    codes = to_numpy(identities.dictionary_encode().indices)
    first = np.unique(codes, return_index=True)[1][codes]
    repeated = first != np.arange(len(codes))
    if not repeated.any():
        return comments
    pair = comments.take(from_numpy(first[repeated])), comments.filter(from_numpy(repeated))
    for column in comments.drop_columns(["question", *ORIGIN]).column_names:
        differs = to_numpy(pc.not_equal(*(comparable(as_strings(side[column])) for side in pair)))
        if differs.any():
            origins = [side.slice(int(differs.argmax()), 1).to_pylist()[0] for side in pair]
            rows = " and ".join(f"{names[o['source']]}, row {o['row']}" for o in origins)
            raise InputError(
                f"{rows} have the same id but differ in {column}: correct one, "
                "or give --id a column that is different for each comment."
            )
    return comments.filter(from_numpy(~repeated))
