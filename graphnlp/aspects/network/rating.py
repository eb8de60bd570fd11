"""Rating every review in a file."""

import numpy as np
import pyarrow as pa

from graphnlp._plumbing.output import Target
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.aspects.network.rater import Rater
from graphnlp.graph.inputs import Inputs
from graphnlp.tables.columns import Headings, columns_named
from graphnlp.tables.reading import Source
from graphnlp.tables.row_counts import RowCounts
from graphnlp.verdicts.files import CommentFile, Results, write_with_results


def rate_file(
    rater: Rater, source: Source, target: Target, *, text: Headings, progress: Progress = unseen
) -> RowCounts:
    """Write every row with its ratings. Each of several text columns has ratings of its own."""

    def work(inputs: Inputs) -> Results:
        ratings = rater.rate_inputs(inputs)
        expected = ratings.expected.astype(np.float64).round(2)
        columns = {
            f"{kind}_{aspect}": pa.array(values[:, k], mask=values[:, k] == 0)
            for k, aspect in enumerate(rater.blueprint.aspects)
            for kind, values in (("predicted", ratings.predicted), ("expected", expected))
        }
        blank = ratings.predicted[:, 0] == 0
        counts = RowCounts(len(blank)).setting_aside("no-comment", blank.sum())
        return Results(pa.table(columns), counts)

    file = CommentFile(source, columns_named(text=text), rater.blueprint.columns)
    return write_with_results(file, target, work, stage="Rating", progress=progress)
