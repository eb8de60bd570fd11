"""The survey's own score, such as a Friends and Family Test answer or a number of stars."""

import re

import pandas as pd

from graphnlp.tables.columns import Columns
from graphnlp.tables.headings import cells_of, matching, names
from graphnlp.tables.table import Table
from graphnlp.tables.targets import NO_ANSWER

MOST_SCORES = 15
_ABOUT_A_SCORE = re.compile(
    r"(?<![a-z])(?:score|rating|stars|nps|recommend|overall|categorical)(?![a-z])", re.IGNORECASE
)
_ONE_TO_FIVE = {str(score): score for score in range(1, 6)}


def score_column(table: Table, remembered: Columns) -> str | None:
    """The scale that the graph's labels were made from, or else the one heading that says so."""
    if remembered.label and remembered.label_map and matching(table, remembered.label):
        return remembered.label
    scales = [
        name
        for name in names(table.data.column_names)
        if _ABOUT_A_SCORE.search(name) or name in remembered.ratings
        if "predicted" not in name and 1 < len(cells_of(table, name).unique()) <= MOST_SCORES
    ]
    return scales[0] if len(scales) == 1 else None


def without_non_answers(scores: "pd.Series[str]") -> "pd.Series[str]":
    return scores.mask(scores.str.lower().isin(set(NO_ANSWER) - {"none"}), "")


def as_numbers(scores: "pd.Series[str]") -> "pd.Series[float]":
    """All missing unless the scale is 1 to 5: a 6 often means "don't know", and spoils a mean."""
    numbers = scores.map(_ONE_TO_FIVE).astype(float)
    return numbers.where(pd.Series((numbers.notna() | (scores == "")).all(), scores.index))
