"""Deciding which columns of a table hold what: as named, else as remembered, else by default."""

from collections.abc import Sequence
from dataclasses import replace

from graphnlp.errors import InputError
from graphnlp.tables.arrow import is_blank
from graphnlp.tables.columns import Columns
from graphnlp.tables.headings import find_column, key, lacks_header, matching, missing_column, names
from graphnlp.tables.table import Table


def resolve_comments(table: Table, named: Columns, remembered: Columns) -> Columns:
    """The text and context columns, which are all that classifying needs."""
    text = _choose(table, named.text, remembered.text, flag="--text", default="text")
    if not text:
        text = (names(table.data.column_names)[_only_column(table)],)
    return Columns(
        text=text,
        context=_choose_one(table, named.context, remembered.context, flag="--context"),
    )


def resolve_training(
    table: Table, named: Columns, remembered: Columns, *, unlabelled: bool = False
) -> Columns:
    """Every role's columns. There must be one to learn from, unless `unlabelled`."""
    label = _choose_one(table, named.label, remembered.label, flag="--label", default="label")
    same_scale = label is not None and label == remembered.label
    topics = "topics" if table.data.column_names == ["text", "topics"] else ""
    columns = replace(
        resolve_comments(table, named, remembered),
        label=label,
        score=_choose_one(table, named.score, remembered.score, flag="--score"),
        id=_choose_one(table, named.id, remembered.id, flag="--id"),
        topics=_choose(table, named.topics, remembered.topics, flag="--topics", default=topics),
        ratings=_choose(table, named.ratings, remembered.ratings, flag="--rating"),
        features=_choose(table, named.features, remembered.features, flag="--feature"),
        label_map=named.label_map or (remembered.label_map if same_scale else {}),
    )
    if label is None and (named.label_map or not (columns.topics or columns.ratings or unlabelled)):
        error = missing_column(table, "has no column 'label'", flag="--label")
        raise InputError(f"{error} To train without labels, give --base starter.")
    if label in columns.text:
        raise InputError(f"{table.name}: --text and --label must name different columns.")
    return columns


def _only_column(table: Table) -> int:
    """The one column that has a heading or any cells."""
    used = [
        index
        for index, heading in enumerate(table.data.column_names)
        if heading.strip() or not is_blank(table.strings(index)).all()
    ]
    if len(used) != 1 or lacks_header(replace(table, data=table.data.select(used))):
        raise missing_column(table, "has no column 'text'", flag="--text")
    return used[0]


def _choose(
    table: Table, named: Sequence[str], remembered: Sequence[str], *, flag: str, default: str = ""
) -> tuple[str, ...]:
    """A role's columns by name. One that the graph knows keeps the spelling it has there."""
    own = names(table.data.column_names)
    known = {find_column(table, n, flag=flag): n for n in remembered if matching(table, n)}
    indices = [index for name in named for index in _run(table, name, flag)] or list(known)
    if not indices and default and matching(table, default):
        indices = [find_column(table, default, flag=flag)]
    return tuple(known.get(index, own[index]) for index in dict.fromkeys(indices))


def _choose_one(
    table: Table, named: str | None, remembered: str | None, *, flag: str, default: str = ""
) -> str | None:
    roles = [[name] if name else [] for name in (named, remembered)]
    chosen = _choose(table, *roles, flag=flag, default=default)
    if len(chosen) > 1:
        raise InputError(f"{flag} takes one column, not a run of them.")
    return chosen[0] if chosen else None


def _run(table: Table, name: str, flag: str) -> range:
    """The column called `name`, or those from FIRST to LAST for `FIRST..LAST`."""
    ends = name.rsplit("..", 1)
    if matching(table, name) or not all(map(key, ends)):
        ends = [name]
    indices = [find_column(table, end, flag=flag) for end in ends]
    return range(min(indices), max(indices) + 1)
