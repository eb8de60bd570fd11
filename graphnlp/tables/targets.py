"""Reading what a graph learns to predict: labels, ratings and topics."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp.errors import InputError
from graphnlp.tables.arrow import distinct, from_numpy, from_strings, literal, map_distinct
from graphnlp.tables.headings import cells_of
from graphnlp.tables.table import Table
from graphnlp.tables.topic_lists import joined_by_bars
from graphnlp.tables.values import commonest_spellings, tidy, value_key

NO_ANSWER = ("", "-", "na", "n/a", "nan", "null", "none")
RATINGS = dict.fromkeys(NO_ANSWER, 0) | {str(rating): rating for rating in range(1, 6)}
TICKS = ("1", "x", "y", "yes", "true", "checked", "selected", "✓", "✔", "☑", "✅")
CROSSES = (*NO_ANSWER, "0", "n", "no", "false", "unchecked", "notselected", "☐")
UNKNOWN_TOPICS = "?"
"""For a comment that nobody gave topics to. A blank means that it has none."""
CHOICE = re.compile(r"\(choice='?(.+?)'?\)$")
"""How REDCap heads the column of a tick box."""
SCALE = re.compile(r"(-?\d{1,3}) *(?:-|–|\.\.) *(-?\d{1,3})")


def parse_label_map(rules: Iterable[str]) -> dict[str, str]:
    """Each value's label, from rules such as `1,2=praise`, `4-5=complaint` and `3,6=` (none)."""
    labels: dict[str, str] = {}
    for rule in rules:
        values, equals, label = (part.strip() for part in rule.rpartition("="))
        if not (equals and values) or "=" in values:
            raise InputError(f"Cannot read the label rule '{rule}': write each as 1,2=praise.")
        for value in (value for item in values.split(",") for value in _values(item.strip())):
            if labels.setdefault(value, label) != label:
                raise InputError(f"The label rules give '{value}' two labels: keep one.")
    return labels


def labels_of(table: Table, name: str, label_map: Mapping[str, str]) -> pa.Array:
    if not label_map:
        return map_distinct(tidy, cells_of(table, name))
    meanings = {"": ""} | {value_key(value): label for value, label in label_map.items()}
    problem = "no label rule covers this value. Add one; VALUE= sets such rows aside."
    labels, codes = _look_up(table, name, meanings, problem)
    return from_strings(labels).take(codes)


def ratings_of(table: Table, name: str) -> pa.Array:
    problem = "a rating must be a whole number from 1 to 5, or blank. Correct the cell."
    ratings, codes = _look_up(table, name, RATINGS, problem)
    return from_numpy(np.array(ratings, np.int8)).take(codes)


def topics_of(table: Table, names: Sequence[str]) -> pa.Array:
    """Each row's topics joined by a bar, from columns that hold either ticks or topics' names."""
    columns = [cells_of(table, name) for name in names]
    written = {value for cells in columns for value in distinct(cells)[0]}
    values = set(map(value_key, written)) - {*CROSSES, UNKNOWN_TOPICS}
    # Topics may be numbered, so a lone 1 among other values is not a tick.
    if values <= set(TICKS) or (len(names) > 1 and values & set(TICKS)):
        columns = [_ticked(table, name) for name in names]
    else:
        joined = joined_by_bars(written)
        columns = [map_distinct(joined.__getitem__, cells) for cells in columns]
    return pc.binary_join_element_wise(*columns, literal("|"))


def listed_topics(cell: str) -> list[str] | None:
    """From a cell of a corpus; None if they are not known."""
    topics = list(filter(None, cell.split("|")))
    return None if UNKNOWN_TOPICS in topics else topics


def with_unknown_topics(comments: pa.Table) -> pa.Table:
    cells = pa.repeat(literal(UNKNOWN_TOPICS), len(comments))
    return comments.set_column(comments.column_names.index("topics"), "topics", cells)


def unify_spellings(comments: pa.Table) -> pa.Table:
    """Give each label and topic its commonest spelling, and put each comment's topics in order."""
    labels = commonest_spellings(_counts(comments["label"]))
    mentions: Counter[str] = Counter()
    for joined, count in _counts(comments["topics"]).items():
        mentions.update(dict.fromkeys(joined.split("|"), count))
    topics = commonest_spellings(mentions)

    def respell(joined: str) -> str:
        return "|".join(sorted({topics[topic] for topic in joined.split("|")} - {""}))

    for name, function in (("label", labels.__getitem__), ("topics", respell)):
        index = comments.column_names.index(name)
        comments = comments.set_column(index, name, map_distinct(function, comments[name]))
    return comments


def _ticked(table: Table, name: str) -> pa.Array:
    topic = choice[1] if (choice := CHOICE.search(name)) else name
    ticks = (*TICKS, value_key(topic), value_key(topic.rpartition(" - ")[2]))
    meanings = dict.fromkeys(CROSSES, "") | dict.fromkeys(ticks, topic.replace("|", "/"))
    meanings[UNKNOWN_TOPICS] = UNKNOWN_TOPICS
    problem = "a topic's column takes a tick (1, x, yes, TRUE), 0, no or a blank. Correct the cell."
    topics, codes = _look_up(table, name, meanings, problem)
    return from_strings(topics).take(codes)


def _look_up[T](
    table: Table, name: str, meanings: Mapping[str, T], problem: str
) -> tuple[list[T], pa.Array]:
    """The meaning of each different value in a column, and each cell's position among them."""
    values, codes = distinct(cells_of(table, name))
    keys = [value_key(value) for value in values]
    for code, key in enumerate(keys):
        if key not in meanings:
            raise table.cell_error(int(np.argmax(codes == code)), name, problem)
    return [meanings[key] for key in keys], from_numpy(codes)


def _values(item: str) -> list[str]:
    if scale := SCALE.fullmatch(item):
        low, high = sorted(map(int, scale.groups()))
        return [str(value) for value in range(low, high + 1)]
    return [item]


def _counts(cells: pa.ChunkedArray) -> dict[str, int]:
    values, codes = distinct(cells)
    return dict(zip(values, np.bincount(codes).tolist(), strict=True))
