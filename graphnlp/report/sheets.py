"""The workbook's sheets: one table each, one observation a row."""

from collections.abc import Iterator

import pandas as pd

from graphnlp.report.about import about
from graphnlp.report.findings import Findings
from graphnlp.report.listing import Listing
from graphnlp.tables.workbook_writing import MAX_CHARACTERS

Sheets = Iterator[tuple[str, pd.DataFrame]]

CHANGES = "Changes"
_COUNTED = ["comments", "hits", "share"]
_CHARTED = ["centre", "lower_limit", "upper_limit"]


def sheets(findings: Findings, listing: Listing | None) -> dict[str, pd.DataFrame]:
    """An empty sheet is left out, except that of changes."""
    every = [*_figures(findings), *(_comments(findings, listing) if listing else ())]
    return {
        name: _tidy(table, findings.positive)
        for name, table in every
        if len(table) or name == CHANGES
    }


def _figures(findings: Findings) -> Sheets:
    outline, series = findings.outline, findings.series
    facts = {"Title": outline.title, **about(findings)}
    for name, column in ("Groups", outline.by), ("Scores", findings.answers.score):
        if column:
            facts[name] = f"The values of the column '{column}'."
    facts["Shares"] = f"Of comments labelled {findings.positive}, with 95% Wilson intervals."
    yield "About", pd.DataFrame(facts.items(), columns=["item", "detail"])

    sides = [
        f"{name}_{side}"
        for name in ("share", "period", "hits", "comments")
        for side in ("before", "after")
    ]
    yield CHANGES, findings.changes[["group", "topic", "direction", *sides, "p_value"]]
    overall = pd.DataFrame([findings.overall]).drop(columns="everyone")
    yield "Overall", overall
    yield "Months", findings.periods[["start", "period", *overall, "complete", *_CHARTED]]
    yield "Groups", findings.groups
    monthly = series[series["group"].isin(findings.groups["group"])]
    yield "Group by month", monthly[["group", "start", "period", *_COUNTED, *_CHARTED, "change"]]
    topics = findings.comments.mentions[["topic", "label"]].value_counts().sort_index()
    yield "Topics", topics.reset_index(name="comments")
    yield (
        "Topic by month",
        findings.topics_by_period[["topic", "start", "period", "mentions", *_COUNTED]],
    )
    yield "Group by topic", findings.topics_by_group[["group", "topic", "mentions", *_COUNTED]]
    yield "Questions", findings.questions
    yield "Scores", findings.scores
    flags = findings.flags.reset_index().rename(columns={"recent": "comments_latest"})
    yield "Flags", flags[["flag", "name", "urgent", "comments", "comments_latest"]]
    yield "Rising phrases", _rising(findings)
    yield "Without a label", findings.unlabelled[["reason", "comments"]]


def _comments(findings: Findings, listing: Listing) -> Sheets:
    rows = listing.rows.assign(text=listing.rows["text"].str[:MAX_CHARACTERS])
    rows["mixed"] = rows["status"] == "mixed"

    def used(*names: str) -> list[str]:
        return [name for name in names if (rows[name] != "").any()]

    judged, places = rows[rows["label"] != ""], used("period", "group")
    verdict = ["label", "probability", "mixed", "evidence", *used("flags")]
    yield "Comments", judged[["comment", *places, *used("question", "score"), "text", *verdict]]
    context = judged[["comment", *places, "text"]]
    uses = [(n, rise.phrase) for rise in findings.rising for n in rise.now + rise.before]
    for name, table in (
        ("Comment topics", findings.comments.mentions[["topic", "label"]]),
        ("Comment phrases", pd.DataFrame(uses, columns=["index", "phrase"]).set_index("index")),
    ):
        joined = table.join(context).sort_values(["comment", *table])
        yield name, joined[["comment", *table, *places, "text"]]
    unlabelled = rows[rows["label"] == ""]
    yield "Unlabelled comments", unlabelled[["comment", "text", "reason", *used("flags")]]


def _rising(findings: Findings) -> pd.DataFrame:
    periods, latest = findings.periods, findings.comments.latest
    return pd.DataFrame(
        {
            "phrase": rise.phrase,
            "period": periods["period"][latest],
            "comments_latest": len(rise.now),
            "share_latest": len(rise.now) / periods["comments"][latest],
            "comments_before": len(rise.before),
            "share_before": len(rise.before) / periods["comments"][list(findings.past)].sum(),
        }
        for rise in findings.rising
    )


def _tidy(table: pd.DataFrame, positive: str) -> pd.DataFrame:
    """Headings that explain themselves, and months as plain dates."""
    headings = {name: name.replace("hits", "labelled") for name in table.columns}
    table = table.rename(columns=headings | {"low": "low_95", "high": "high_95"})
    if "labelled" in table:
        table.insert(list(table).index("labelled"), "label", positive)
    if "start" in table:
        table["start"] = table["start"].dt.date
    if "mean_score" in table and table["mean_score"].isna().all():
        del table["mean_score"]
    return table
