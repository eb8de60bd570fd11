"""What the user asks of a report."""

from collections.abc import Sequence
from dataclasses import dataclass

from graphnlp.tables.dates import Order
from graphnlp.verdicts.classifier import Classifier
from graphnlp.verdicts.files import CommentFile
from graphnlp.verdicts.policy import Policy


@dataclass(frozen=True)
class Request:
    """What to classify, and how."""

    classifier: Classifier
    files: Sequence[CommentFile]
    policy: Policy
    checked: str = ""
    """What a check found of the graph, if there has been one."""


@dataclass(frozen=True, kw_only=True)
class Outline:
    title: str = "Feedback report"
    date: str | None = None
    """The column of dates."""
    date_order: Order | None = None
    by: str | None = None
    """The column of groups to compare, such as wards."""
    score: str | None = None
    """The column of the survey's own score."""
    min_group: int = 10
    """No group, month, question, topic or phrase is shown unless this many rows are in it."""
    comments: bool = False
    """Whether the page and the workbook hold the comments themselves."""
    mask: bool = True
