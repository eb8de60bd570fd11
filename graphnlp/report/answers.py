"""Reading and classifying every answer in a report's files. Nothing here is hidden yet."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from graphnlp.errors import InputError
from graphnlp.graph.inputs import Inputs
from graphnlp.report.corrections import as_they_stand
from graphnlp.report.dating import dates_of
from graphnlp.report.outline import Outline, Request
from graphnlp.report.scores import MOST_SCORES, score_column, without_non_answers
from graphnlp.tables.headings import find_column, matching
from graphnlp.tables.reading import read_table
from graphnlp.tables.row_counts import RowCounts
from graphnlp.tables.table import Table
from graphnlp.tables.values import commonest_spellings
from graphnlp.verdicts.files import CommentFile
from graphnlp.verdicts.review.result_cells import results_prefix
from graphnlp.verdicts.tabulating import tabulate


@dataclass(frozen=True)
class Answers:
    rows: pd.DataFrame
    """One for each text column of each row. `response` numbers the rows of all the files."""
    inputs: list[Inputs]
    """What was classified, which `part` and `place` point into."""
    files: list[str]
    row_counts: RowCounts
    score: str | None
    """The heading of the survey's own score."""
    from_file: bool
    """Whether some labels were already in a file."""
    has_flags: bool
    about_dates: str
    """What was done about dates that mix orders, if any do."""


def read_answers(request: Request, outline: Outline) -> Answers:
    tables = [read_table(file.source) for file in request.files]
    for table in tables if outline.date else ():
        find_column(table, str(outline.date), flag="--date")  # before the slow part
    score = outline.score or score_column(tables[-1], request.classifier.graph.header.columns)

    inputs: list[Inputs] = []
    parts, responses = [], 0
    for number, (file, table) in enumerate(zip(request.files, tables, strict=True)):
        scored = outline.score or (score if score and matching(table, score) else None)
        shared = {
            "group": _cells(table, outline.by, "--by"),
            "score": _cells(table, scored, "--score"),
        }
        for texts, verdicts in _classified(request, file, table):
            place = np.arange(len(verdicts))
            verdicts = verdicts.assign(file=number, part=len(inputs), place=place)
            parts.append(verdicts.assign(**shared, response=responses + place))
            inputs.append(texts)
        responses += len(table.rows)
    rows = pd.concat(parts, ignore_index=True)
    for column in "group", "score", "question":
        rows[column] = rows[column].map(commonest_spellings(_tally(rows[column])))

    files = [Path(table.name).name for table in tables]
    set_aside = _tally(rows["status"][rows["label"] == ""])
    row_counts = RowCounts(responses, set_aside, len(rows) - responses)
    if not row_counts.used:
        raise InputError(f"{', '.join(files)} has nothing to report ({row_counts}): check --text.")
    rows["score"] = without_non_answers(rows["score"].astype(str))
    if outline.score and rows["score"].nunique() > MOST_SCORES:
        raise InputError(
            f"'{score}' has over {MOST_SCORES} values: give --score a column of ratings."
        )
    from_file, has_flags = bool(rows.pop("from_file").any()), bool(rows["flags"].notna().any())
    rows["flags"] = rows["flags"].fillna("").astype(str)
    rows["day"], about_dates = _days(rows, tables, outline)
    return Answers(rows, inputs, files, row_counts, score, from_file, has_flags, about_dates)


def _classified(
    request: Request, file: CommentFile, table: Table
) -> Iterator[tuple[Inputs, pd.DataFrame]]:
    """Each text column, with its verdicts."""
    columns, header = file.comments_in(table), request.classifier.graph.header
    for heading, inputs in columns.items():
        found = tabulate(
            request.classifier, inputs, request.policy, details=True
        ).columns.to_pandas()
        verdicts = pd.DataFrame(
            {
                "text": inputs.texts.to_arrow().to_pandas(),
                "question": np.array(inputs.questions.values, object)[inputs.questions.codes],
                "label": found["predicted"],
                "positive": found[f"probability_{request.policy.positive}"],
                "topics": found.get("predicted_topics", ""),
                "topic_labels": found.get("topic_labels", ""),
                "flags": found["flags"].fillna("") if "flags" in found else None,
                **found[["probability", "status", "evidence"]],
            }
        )
        prefix = results_prefix(table, header, heading, alone=len(columns) == 1)
        if prefix is not None:
            topics = [head.name for head in header.heads_of("topic")]
            verdicts = as_they_stand(verdicts, table, prefix, header.labels, topics)
        yield inputs, verdicts.assign(from_file=prefix is not None)


def _cells(table: Table, column: str | None, flag: str) -> "pd.Series[str] | str":
    return table.strings(find_column(table, column, flag=flag)).to_pandas() if column else ""


def _tally(cells: "pd.Series[str]") -> dict[str, int]:
    return {str(cell): count for cell, count in cells.value_counts().sort_index().items()}


def _days(rows: pd.DataFrame, tables: list[Table], outline: Outline) -> tuple[pd.Series, str]:
    """Only rows with a label or a flag are read, so that a footer such as "Total" does no harm."""
    counted = rows[(rows["label"] != "") | (rows["flags"] != "")]
    used = [
        table.where(
            np.isin(np.arange(len(table.rows)), counted["place"][counted["file"] == number])
        )
        for number, table in enumerate(tables)
    ]
    dates = dates_of(used, outline)
    days = pd.Series(np.concatenate([each.days for each in dates]), np.unique(counted["response"]))
    caveats = dict.fromkeys(each.caveat for each in dates if each.caveat)
    return days.reindex(rows["response"]).set_axis(rows.index), " ".join(caveats)
