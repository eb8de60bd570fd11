"""Finding the comments in a file that `classify` wrote, without being told its columns again."""

from dataclasses import replace

import numpy as np

from graphnlp.graph.header import Header
from graphnlp.methods.method import BETWEEN_QUOTES
from graphnlp.tables.columns import ORIGINAL, Columns
from graphnlp.tables.guessing import columns_of, guess_roles
from graphnlp.tables.headings import cells_of, matching, names
from graphnlp.tables.table import Table
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.files import CommentFile
from graphnlp.verdicts.review.corrections import Corrections
from graphnlp.verdicts.review.result_cells import editable, results_prefix
from graphnlp.verdicts.tabulating import FIXED_COLUMNS

_SAMPLE_ROWS = 300
_READ_ONLY = "probability", "status", "evidence"


def is_classified(table: Table, header: Header) -> bool:
    return bool(_classified_columns(table, header)) or _has_plain_results(table, header)


def without_results(table: Table, header: Header) -> Table:
    """The file as it was before it was classified."""
    prefixes = [f"{heading}: " for heading in _classified_columns(table, header)]
    prefixes += [""] * _has_plain_results(table, header)
    results = {
        index
        for prefix in prefixes
        for name in [*editable(header), *FIXED_COLUMNS]
        for index in matching(table, prefix + name) + matching(table, ORIGINAL + prefix + name)
    }
    kept = [index for index in range(table.data.num_columns) if index not in results]
    return replace(table, data=table.data.select(kept))


def text_columns(table: Table, header: Header) -> tuple[str, ...]:
    """Those that were classified, if the results show it."""
    return _classified_columns(table, header) or _quoted(table, without_results(table, header))


def corrections_in(classifier: Classifier, table: Table, named: Columns) -> list[Corrections]:
    """For each text column. Unless it is `named`, the questions' column is used if it fits best."""
    header = classifier.graph.header
    own = without_results(table, header)
    found = _corrections(classifier, table, named)
    asked = guess_roles(own, columns_of(own), header.columns).context
    if named.context or not asked or len(found) != 1:
        return found
    rows = np.arange(len(table.rows))[:: 1 + len(table.rows) // _SAMPLE_ROWS]
    with_questions = _corrections(classifier, table, replace(named, context=asked))
    return max(found, with_questions, key=lambda each: each[0].recognised(rows))


def _corrections(classifier: Classifier, table: Table, named: Columns) -> list[Corrections]:
    graph = classifier.graph
    columns = CommentFile(table, named, graph.header.columns, graph.questions.knows).comments_in(
        table
    )
    return [
        Corrections(classifier, table, inputs, prefix)
        for heading, inputs in columns.items()
        if (prefix := results_prefix(table, graph.header, heading, alone=len(columns) == 1))
        is not None
    ]


def _has_plain_results(table: Table, header: Header) -> bool:
    """A table of lessons may have a column called `predicted` too, but none of the others."""
    others = any(matching(table, name) for name in _READ_ONLY)
    return others and results_prefix(table, header, "", alone=True) == ""


def _classified_columns(table: Table, header: Header) -> tuple[str, ...]:
    """Those whose results are named after them, as they are where there are several."""
    headings = names(table.data.column_names)
    ends = {name.rpartition(": ")[0] for name in headings}
    return tuple(h for h in headings if h in ends and results_prefix(table, header, h, alone=False))


def _quoted(table: Table, own: Table) -> tuple[str, ...]:
    """The column that the evidence is quoted from, if there is evidence."""
    if not matching(table, "evidence"):
        return ()
    evidence = cells_of(table, "evidence").to_pylist()
    rows = [row for row, cell in enumerate(evidence) if cell][:_SAMPLE_ROWS]
    quotes = [evidence[row].split(BETWEEN_QUOTES)[0].split(", ")[0] for row in rows]
    found = {
        name: sum(map(str.__contains__, own.strings(index).take(rows).to_pylist(), quotes))
        for index, name in enumerate(names(own.data.column_names) if rows else ())
    }
    return (max(found, key=found.__getitem__),) if any(found.values()) else ()
