"""Rating every review in a file."""

import os

import numpy as np
import pyarrow as pa

from graphnlp.aspects.network.rater import Rater, Ratings
from graphnlp.columns import Columns
from graphnlp.files import inputs_of
from graphnlp.progress import Progress, unseen
from graphnlp.tables.account import Account
from graphnlp.tables.reading import Source, stream_table
from graphnlp.tables.writing import table_writer, with_results


def rate_file(
    rater: Rater,
    source: Source,
    target: str | os.PathLike[str],
    *,
    text: tuple[str, ...] = (),
    sheet: str | None = None,
    progress: Progress = unseen,
) -> Account:
    """Write every row with its ratings. Each of several text columns has ratings of its own."""
    account = Account()
    with table_writer(target, inputs=[source]) as writer:
        for table in stream_table(source, sheet=sheet):
            results: dict[str, pa.Array] = {}
            reviews = inputs_of(table, Columns(text=text), rater.blueprint.columns)
            for heading, inputs in reviews.items():
                ratings, prefix = rater.rate(inputs), f"{heading}: " if len(reviews) > 1 else ""
                results |= _columns(ratings, rater.blueprint.aspects, prefix)
                blank = ratings.predicted[:, 0] == 0
                account += Account(len(blank)).setting_aside("no-comment", blank.sum())
            writer.write(with_results(table.data, results))
            progress("Rating", account.read, None)
    return account


def _columns(ratings: Ratings, aspects: list[str], prefix: str) -> dict[str, pa.Array]:
    kinds = {
        "predicted": ratings.predicted,
        "expected": ratings.expected.astype(np.float64).round(2),
    }
    return {
        f"{prefix}{kind}_{aspect}": pa.array(values[:, k], mask=values[:, k] == 0)
        for k, aspect in enumerate(aspects)
        for kind, values in kinds.items()
    }
