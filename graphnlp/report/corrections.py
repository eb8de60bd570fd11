"""The results that a classified file already holds, which a person may have corrected."""

from collections.abc import Iterable
from functools import cache

import pandas as pd

from graphnlp.report.labels import CLEARED, FLAGS
from graphnlp.tables.headings import cells_of, matching
from graphnlp.tables.table import Table
from graphnlp.verdicts.deciding import STATUSES
from graphnlp.verdicts.review.result_cells import labels_in, listed, names_in


def as_they_stand(
    verdicts: pd.DataFrame, table: Table, prefix: str, labels: list[str], topics: list[str]
) -> pd.DataFrame:
    """The graph's verdicts, overruled by the file's. Rows added since keep the graph's."""

    def cells(
        name: str, known: Iterable[str], otherwise: "pd.Series[str] | str"
    ) -> "pd.Series[str]":
        if not matching(table, prefix + name):
            return pd.Series(otherwise, verdicts.index)
        return pd.Series(
            names_in(cells_of(table, prefix + name), known).to_pandas(), verdicts.index
        )

    label = pd.Series(labels_in(table, f"{prefix}predicted", labels).to_pandas(), verdicts.index)
    status = cells("status", STATUSES, "")
    status = status.where(status.isin(STATUSES), "")
    seen = (label != "") | (status != "")
    label = label.where(seen, verdicts["label"])
    status = status.where(seen, verdicts["status"])
    changed = label != verdicts["label"]

    @cache
    def mentions(cell: str, found: str, found_labels: str, label: str) -> tuple[str, str]:
        own = dict(zip(found.split("|"), found_labels.split("|"), strict=False))
        return cell, "|".join(own.get(name) or label for name in listed(cell))

    # A corrected label goes for the comment's topics too.
    raised = map(
        mentions,
        cells("predicted_topics", topics, verdicts["topics"]).where(seen, verdicts["topics"]),
        verdicts["topics"],
        verdicts["topic_labels"].mask(changed, ""),
        label,
    )
    flags = cells("flags", FLAGS, verdicts["flags"]).where(seen, verdicts["flags"])
    return verdicts.assign(
        **pd.DataFrame(raised, verdicts.index, ["topics", "topic_labels"]),
        label=label,
        status=status.mask((label == "") & status.isin(["ok", "mixed"]), CLEARED),
        flags=flags,
        probability=verdicts["probability"].mask(changed),
        evidence=verdicts["evidence"].mask(changed, ""),
    )
