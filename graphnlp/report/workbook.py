"""The report as a tidy workbook: one table a sheet, one observation a row."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa

from graphnlp.errors import InputError
from graphnlp.report.findings import Findings
from graphnlp.tables.workbook_writing import MAX_CHARACTERS, MAX_ROWS, fill_sheet, new_workbook

_AUTHOR = "graphnlp report"
_SHARES = ("share", "low_95", "high_95", "probability", "share_latest", "share_before")
_WIDTHS = {"text": 90, "detail": 130, "evidence": 40, "topic": 40, "question": 30, "group": 28}


def write_workbook(findings: Findings, file: BinaryIO) -> None:
    sheets = {name: table for name, table in _sheets(findings) if len(table)}
    if max(map(len, sheets.values())) > MAX_ROWS:
        raise InputError(f"A sheet holds at most {MAX_ROWS:,} rows: report on part of the file.")
    with new_workbook(file, streaming=False) as book:
        book.set_properties({"title": findings.outline.title, "author": _AUTHOR})
        for name, table in sheets.items():
            _add_sheet(book, name, table)


def is_untouched_report(path: Path) -> bool:
    """Whether a file is a report's workbook that nobody has saved since."""
    try:
        with zipfile.ZipFile(path) as archive:
            return f"lastModifiedBy>{_AUTHOR}<".encode() in archive.read("docProps/core.xml")
    except (OSError, KeyError, zipfile.BadZipFile):
        return False


def _add_sheet(book: Any, name: str, table: pd.DataFrame) -> None:
    sheet = book.add_worksheet(name)
    sheet.set_row(0, None, book.add_format({"bold": True}))
    for index, column in enumerate(table.columns):
        style = {"num_format": "0.0%"} if column in _SHARES else {"text_wrap": column == "detail"}
        width = _WIDTHS.get(column, max(len(column) + 4, 14))
        sheet.set_column(index, index, width, book.add_format(style))
    sheet.autofilter(0, 0, len(table), len(table.columns) - 1)
    fill_sheet(book, sheet, [pa.Table.from_pandas(table, preserve_index=False)])


def _sheets(findings: Findings) -> Iterator[tuple[str, pd.DataFrame]]:
    comments, outline = findings.comments, findings.outline
    about = {"Title": outline.title, **findings.about}
    if outline.by:
        about["Groups"] = f"The values of the column '{outline.by}'."
    about["Shares"] = f"Of comments labelled {comments.positive}, with 95% Wilson intervals."
    yield "About", pd.DataFrame(about.items(), columns=["item", "detail"])

    def shares(table: pd.DataFrame) -> pd.DataFrame:
        named = table.rename(columns={"hits": "labelled", "low": "low_95", "high": "high_95"})
        named.insert(list(named).index("labelled"), "label", comments.positive)
        return named

    periods = findings.periods
    yield "Months", shares(periods.assign(start=pd.to_datetime(periods["start"]).dt.date))
    yield "Groups", shares(findings.groups)
    topics = comments.mentions.value_counts().sort_index()
    yield "Topics", topics.reset_index(name="comments")
    yield "Rising phrases", _rising(findings)

    judged = comments.judged.assign(text=comments.judged["text"].str[:MAX_CHARACTERS])
    places = [name for name in ("period", "group") if (judged[name] != "").any()]
    asked = ["question"] * bool((judged["question"] != "").any())
    verdict = ["label", "probability", "status", "evidence"]
    yield "Comments", judged[[*places, *asked, "text", *verdict]].reset_index()
    context = judged[[*places, "text"]]
    yield "Comment topics", comments.mentions.join(context).reset_index()
    uses = [(n, rise.phrase) for rise in findings.rising for n in rise.now + rise.before]
    phrases = pd.DataFrame(uses, columns=["comment", "phrase"])
    yield "Comment phrases", phrases.join(context, on="comment")
    yield "No evidence", pd.DataFrame({"text": [t[:MAX_CHARACTERS] for t in comments.unjudged]})


def _rising(findings: Findings) -> pd.DataFrame:
    earlier = findings.change["comments"] if findings.change else 0
    return pd.DataFrame(
        {
            "phrase": rise.phrase,
            "period": findings.latest["period"].iloc[0],
            "comments_latest": len(rise.now),
            "share_latest": len(rise.now) / len(findings.latest),
            "comments_before": len(rise.before),
            "share_before": len(rise.before) / earlier,
        }
        for rise in findings.rising
    )
