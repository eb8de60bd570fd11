"""An export's comments, classified, masked and pooled: what every part of a report is made of."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from graphnlp.errors import InputError
from graphnlp.graph.inputs import Inputs
from graphnlp.methods.method import BETWEEN_QUOTES
from graphnlp.report.masking import masked, masked_part, masks_in
from graphnlp.report.outline import Outline
from graphnlp.report.pooling import NOT_GIVEN, OTHERS, pooled_groups, pooled_months
from graphnlp.tables.dates import Dates, read_dates
from graphnlp.tables.headings import find_column, key
from graphnlp.tables.reading import read_table
from graphnlp.tables.row_counts import RowCounts
from graphnlp.tables.table import Table
from graphnlp.tables.values import commonest_spellings
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.files import CommentFile
from graphnlp.verdicts.policy import Policy
from graphnlp.verdicts.tabulating import tabulate


@dataclass(frozen=True)
class Request:
    """What to classify, and how."""

    classifier: Classifier
    file: CommentFile
    policy: Policy


@dataclass(frozen=True)
class Comments:
    judged: pd.DataFrame
    """Those with a label, numbered from 1: the latest period first, then the likeliest positive."""
    mentions: pd.DataFrame
    """Each `topic` of each comment, with its `label`, under the comment's number."""
    unjudged: list[str]
    """The texts for which the graph has no evidence."""
    positive: str
    """The label that the report follows."""
    row_counts: RowCounts
    inputs: list[Inputs]
    """The unmasked comments of each text column."""
    about_dates: str
    """What a reader should know of missing or doubtful dates, if anything."""
    advice: list[str]
    """What the analyst should know, and the readers must not or need not."""

    def original(self, number: int) -> Inputs:
        column, row = (int(self.judged[name][number]) for name in ("column", "row"))
        return self.inputs[column].part(slice(row, row + 1))


def read_comments(request: Request, outline: Outline, positive: str) -> Comments:
    table = read_table(request.file.source)
    for column, flag in (outline.date, "--date"), (outline.by, "--by"):
        if column:
            find_column(table, column, flag=flag)
    inputs = list(request.file.comments_in(table).values())
    results = [tabulate(request.classifier, each, request.policy, details=True) for each in inputs]
    parts, row_counts = [], RowCounts()
    for number, (verdicts, counts, _) in enumerate(results):
        parts.append(
            _verdicts(verdicts.to_pandas(), inputs[number], positive).assign(column=number)
        )
        row_counts += counts.of_column(number)
    every = pd.concat(parts, ignore_index=True)
    if not row_counts.used:
        raise InputError(f"{table.name} has nothing to report ({row_counts}): check --text.")
    if outline.mask:
        every = _masked(every)

    judged = every[every["label"] != ""]
    rows = judged["row"]
    dates = _dates(rows, table, outline)
    months = pooled_months(pd.Series(dates.days, rows.index), rows, outline.min_group)
    groups, absorbed = _groups(rows, table, outline)
    judged = judged.assign(group=groups).join(months)
    # The export's own order could give a pooled group away.
    order = {"start": False, "positive": False, "text": True, "group": True, "question": True}
    judged = judged.sort_values(list(order), ascending=list(order.values()))
    judged.index = pd.RangeIndex(1, len(judged) + 1, name="comment")
    unjudged = sorted(every["text"][every["status"] == "no-evidence"])
    mentions = _mentions(judged, outline.min_group)
    caveat, advice = _caveat(dates, outline), list(_advice(dates, absorbed, outline))
    return Comments(judged, mentions, unjudged, positive, row_counts, inputs, caveat, advice)


def positive_label(labels: list[str], asked: str | None) -> str:
    if not labels:
        raise InputError("A report follows a label, and this graph has none: train with --label.")
    known = {key(label): label for label in labels}
    if asked is None:
        usual = ("complaint", "complaints", "concern", "concerns", "negative", "neg")
        return next((known[name] for name in usual if name in known), labels[0])
    if key(asked) not in known:
        raise InputError(
            f"The graph has no label '{asked}': give --positive {' or '.join(labels)}."
        )
    return known[key(asked)]


def _verdicts(verdicts: pd.DataFrame, inputs: Inputs, positive: str) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "row": np.arange(len(inputs)),
            "text": inputs.texts.to_arrow().to_pandas(),
            "question": np.array(inputs.questions.values, object)[inputs.questions.codes],
            "label": verdicts["predicted"],
            "positive": verdicts[f"probability_{positive}"],
            "topics": verdicts.get("predicted_topics", ""),
            "topic_labels": verdicts.get("topic_labels", ""),
            **verdicts[["probability", "status", "evidence"]],
        }
    )


def _masked(comments: pd.DataFrame) -> pd.DataFrame:
    pairs = list(map(_masked_pair, comments["text"].tolist(), comments["evidence"].tolist()))
    questions = {question: masked(question) for question in comments["question"].unique()}
    return comments.assign(
        text=[text for text, _ in pairs],
        evidence=[evidence for _, evidence in pairs],
        question=comments["question"].map(questions),
    )


def _masked_pair(text: str, evidence: str) -> tuple[str, str]:
    """Evidence is masked as part of its text: "Patel was rude" has no title to go by."""
    if not (masks := masks_in(text)):
        return text, evidence
    places = ((text.find(quote), len(quote)) for quote in evidence.split(BETWEEN_QUOTES))
    quotes = [masked_part(text, masks, at, at + size) for at, size in places if at >= 0]
    return masked_part(text, masks, 0, len(text)), BETWEEN_QUOTES.join(quotes)


def _groups(
    rows: "pd.Series[int]", table: Table, outline: Outline
) -> tuple["pd.Series[str] | str", list[str]]:
    """Each comment's group; and the groups that are pooled only to hide smaller ones."""
    if not outline.by:
        return "", []
    cells = table.strings(find_column(table, outline.by, flag="--by"))
    groups = cells.take(rows.to_numpy()).to_pandas().set_axis(rows.index)
    groups = groups.map(commonest_spellings(groups.value_counts().to_dict()))
    groups = groups.replace("", NOT_GIVEN)
    pooled, sizes = pooled_groups(groups, rows, outline.min_group), rows.groupby(groups).nunique()
    return pooled, sorted(set(sizes.index[sizes >= outline.min_group]) - set(pooled))


def _dates(rows: "pd.Series[int]", table: Table, outline: Outline) -> Dates:
    """Only rows with a comment are read, so that a footer such as "Total" does no harm."""
    if not outline.date:
        return Dates(np.full(len(rows), "NaT", "datetime64[D]"))
    used, places = np.unique(rows, return_inverse=True)
    with_comments = table.where(np.isin(np.arange(len(table.rows)), used))
    days, caveat = read_dates(with_comments, outline.date, order=outline.date_order)
    return Dates(days[places], caveat)


def _caveat(dates: Dates, outline: Outline) -> str:
    undated = int(np.isnat(dates.days).sum()) if outline.date else 0
    counted = f"Comments without a date ({undated:,}) count in the totals, but in no month."
    return f"{dates.caveat} {counted if undated else ''}".strip()


def _advice(dates: Dates, absorbed: list[str], outline: Outline) -> Iterator[str]:
    if dates.caveat and not outline.date_order:
        yield "Give --date-order to read the dates that could be either."
    if ahead := int((dates.days > np.datetime64("today") + 1).sum()):
        yield f"Comments dated in the future ({ahead:,}) are reported as dated: check their years."
    for group in absorbed:
        yield f"'{group}' is in '{OTHERS}', which would otherwise give a smaller group away."


def _mentions(judged: pd.DataFrame, least: int) -> pd.DataFrame:
    raising = judged[judged["topics"] != ""]
    columns = raising.index, raising["row"], raising["topics"], raising["topic_labels"]
    mentions = pd.DataFrame(
        [
            (number, row, *mention)
            for number, row, topics, labels in zip(*(c.tolist() for c in columns), strict=True)
            for mention in zip(topics.split("|"), labels.split("|"), strict=True)
        ],
        columns=["comment", "row", "topic", "label"],
    ).set_index("comment")
    sizes = mentions.groupby("topic")["row"].transform("nunique")
    return mentions.loc[sizes >= least, ["topic", "label"]]
