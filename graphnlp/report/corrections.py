"""The results that a classified file already holds, which a person may have corrected."""

from functools import cache

import pandas as pd

from graphnlp.report.labels import CLEARED
from graphnlp.tables.headings import cells_of, matching
from graphnlp.tables.table import Table
from graphnlp.tables.values import tidy, value_key
from graphnlp.verdicts.deciding import STATUSES


def is_classified(table: Table, prefix: str) -> bool:
    """`prefix` names one of several text columns, as `classify` writes it."""
    return bool(matching(table, f"{prefix}predicted"))


def as_they_stand(
    verdicts: pd.DataFrame, table: Table, prefix: str, labels: list[str], topics: list[str]
) -> pd.DataFrame:
    """The graph's verdicts, overruled by the file's. Rows added since keep the graph's."""

    def cells(name: str, otherwise: "pd.Series[str] | str") -> "pd.Series[str]":
        given = matching(table, prefix + name)
        values = cells_of(table, prefix + name).to_pandas() if given else otherwise
        return pd.Series(values, verdicts.index)

    label = _labels(cells("predicted", ""), labels)
    if label.isna().any():
        problem = f"the graph has no such label. Write {' or '.join(labels)}, or clear the cell."
        raise table.cell_error(int(label.isna().argmax()), f"{prefix}predicted", problem)
    status = cells("status", "").str.strip()
    status = status.where(status.isin(STATUSES), "")
    seen = (label != "") | (status != "")
    label = label.where(seen, verdicts["label"])
    status = status.where(seen, verdicts["status"])
    changed = label != verdicts["label"]

    known = {value_key(topic): topic for topic in topics}

    @cache
    def mentions(cell: str, found: str, found_labels: str, label: str) -> tuple[str, str]:
        own = dict(zip(found.split("|"), found_labels.split("|"), strict=False))
        names = dict.fromkeys(known.get(value_key(name), tidy(name)) for name in cell.split("|"))
        names.pop("", None)
        return "|".join(names), "|".join(own.get(name) or label for name in names)

    # A corrected label goes for the comment's topics too.
    raised = map(
        mentions,
        cells("predicted_topics", verdicts["topics"]).where(seen, verdicts["topics"]),
        verdicts["topics"],
        verdicts["topic_labels"].mask(changed, ""),
        label,
    )
    flags = cells("flags", verdicts["flags"]).where(seen, verdicts["flags"])
    return verdicts.assign(
        **pd.DataFrame(raised, verdicts.index, ["topics", "topic_labels"]),
        label=label,
        status=status.mask((label == "") & status.isin(["ok", "mixed"]), CLEARED),
        flags=flags.astype(object).str.lower().str.replace(" ", ""),
        probability=verdicts["probability"].mask(changed),
        evidence=verdicts["evidence"].mask(changed, ""),
    )


def _labels(cells: "pd.Series[str]", labels: list[str]) -> "pd.Series[str]":
    """As the graph spells them, and missing where it has no such label."""
    known = {value_key(label): label for label in ["", *labels]}
    return cells.map({cell: known.get(value_key(cell)) for cell in cells.unique()})
