"""Choosing the comments that are most worth a person's label."""

from collections.abc import Callable

import pyarrow as pa

from graphnlp.graph.inputs import Inputs
from graphnlp.tables.row_counts import RowCounts
from graphnlp.verdicts.files import CommentFile, Results

HEADINGS = ["text", "question", "label", "predicted", "probability", "status", "evidence"]
_SCHEMA = pa.schema([(n, pa.float64() if n == "probability" else pa.string()) for n in HEADINGS])


def least_sure(
    file: CommentFile, tabulate: Callable[[Inputs], Results], count: int
) -> tuple[pa.Table, RowCounts]:
    """The distinct comments whose label is least sure, with a blank `label` to fill in."""
    total, doubtful = RowCounts(), {}
    for _, comments in file.batches():
        for number, inputs in enumerate(comments.values()):
            verdicts, counts, _ = tabulate(inputs)
            total += counts.of_column(number)
            for row, verdict in enumerate(verdicts.select(HEADINGS[3:]).to_pylist()):
                if verdict["status"] != "no-comment":
                    text, question = inputs.texts[row], inputs.questions.cell(row)
                    doubtful[text, question] = {"text": text, "question": question, **verdict}
        ranked = sorted(doubtful.items(), key=lambda item: (item[1]["probability"] or 0, item[0]))
        doubtful = dict(ranked[:count])
    table = pa.Table.from_pylist(list(doubtful.values()), _SCHEMA)
    return table.rename_columns({"question": file.remembered.context or "question"}), total
