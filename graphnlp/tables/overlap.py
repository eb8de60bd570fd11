"""Finding the rows that two exports share, such as two for the year to date, without ids."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from graphnlp.tables.arrow import distinct, from_numpy, literal, map_distinct, to_numpy, whole
from graphnlp.tables.headings import key
from graphnlp.tables.identity import comparable, repeat_numbers, without_file

_LONG_COMMENT = 8
"""Two people seldom write the same comment if it has this many words."""


def rows_repeated(earlier: pa.Table, later: pa.Table) -> pa.Array:
    """Each later comment's row among the earlier, or null.

    A long comment is matched by its words and question. So is a short one, if the long ones show
    that either table holds most of the other. If they show a smaller overlap, a short comment is
    matched when every cell of its row is the same.
    """
    twins = pc.index_in(_wordings(later), _wordings(earlier))
    long = [
        to_numpy(pc.count_substring(t["text"], " ")) >= _LONG_COMMENT - 1 for t in (earlier, later)
    ]
    shared = np.count_nonzero(long[1] & to_numpy(twins.is_valid()))
    if not shared:
        return pa.nulls(len(later), twins.type)
    if 2 * shared > min(map(np.count_nonzero, long)) and shared > 1:
        return twins
    same_rows = pc.index_in(*(_joined(without_file(whole(t["id"])), t) for t in (later, earlier)))
    return pc.if_else(from_numpy(long[1]), twins, same_rows)


def _wordings(comments: pa.Table) -> pa.Array:
    """Each comment's words and question, and which repeat of those it is."""
    wordings = _joined(comparable(whole(comments["text"])), comments)
    repeats = from_numpy(repeat_numbers(distinct(wordings)[1])).cast(pa.string())
    return pc.binary_join_element_wise(wordings, repeats, literal("\0"))


def _joined(cells: pa.Array, comments: pa.Table) -> pa.Array:
    questions = map_distinct(key, comments["question"])
    return pc.binary_join_element_wise(cells, questions, literal("\0"))
