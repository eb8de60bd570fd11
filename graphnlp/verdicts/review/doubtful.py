"""Choosing the comments that are most worth a person's label.

A comment's doubt is the chance that its label is wrong, added up over its copies. Each pick is the
comment that speaks for most doubt which no earlier pick speaks for: its own, and that of comments
with similar words. The predicted labels take turns.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa

from graphnlp.graph.inputs import Inputs
from graphnlp.tables.copies import plain_text
from graphnlp.tables.row_counts import RowCounts
from graphnlp.verdicts.files import CommentFile, Results

HEADINGS = ["text", "question", "label", "predicted", "probability", "status", "evidence"]
_SCHEMA = pa.schema([(n, pa.float64() if n == "probability" else pa.string()) for n in HEADINGS])
_CANDIDATES = 2_000
"""So many of the most doubtful are compared with each other."""
_UNREADABLE = "no-comment", "other-language"
_LIKENESS = 3
"""The power of the cosine, so that only close wordings speak for each other."""


def doubtful_in(
    file: CommentFile, tabulate: Callable[[Inputs], Results], count: int
) -> tuple[pa.Table, RowCounts]:
    """A file's picks, with a blank `label` to fill in. Memory does not grow with the file."""
    total = RowCounts()
    kept: list[pd.DataFrame] = []
    for _, comments in file.batches():
        for number, inputs in enumerate(comments.values()):
            verdicts, counts, _ = tabulate(inputs)
            total += counts.of_column(number)
            questions = np.array(inputs.questions.values, object)[inputs.questions.codes]
            rows = verdicts.select(HEADINGS[3:]).to_pandas()
            rows = rows.assign(text=list(inputs.texts), question=questions, label=None)
            kept = [_candidates(pd.concat([*kept, _with_doubt(rows)], ignore_index=True), count)]
    table = pa.Table.from_pandas(_picks(kept[0], count), _SCHEMA, preserve_index=False)
    return table.rename_columns({"question": file.remembered.context or "question"}), total


def doubtful(rows: pd.DataFrame, count: int) -> pd.DataFrame:
    """The picks, in order. `rows` has `text`, `question`, `predicted`, `probability`, `status`."""
    return _picks(_candidates(_with_doubt(rows), count), count)


def _with_doubt(rows: pd.DataFrame) -> pd.DataFrame:
    rows = rows[~rows["status"].isin(_UNREADABLE)]
    wordings = list(map(plain_text, rows["text"].tolist()))
    return rows.assign(doubt=1 - rows["probability"].fillna(0.5), wording=wordings)


def _candidates(rows: pd.DataFrame, count: int) -> pd.DataFrame:
    """The first of each set of copies, for the most doubtful of each label."""
    same = ["wording", "question"]
    rows = rows.assign(doubt=rows.groupby(same, observed=True)["doubt"].transform("sum"))
    ranked = rows.drop_duplicates(same).sort_values("doubt", ascending=False, kind="stable")
    return ranked.iloc[np.argsort(_turns(ranked), kind="stable")[: max(_CANDIDATES, count)]]


def _turns(rows: pd.DataFrame) -> "pd.Series[int]":
    return rows.groupby("predicted", observed=True).cumcount()


def _picks(candidates: pd.DataFrame, count: int) -> pd.DataFrame:
    """Any beyond those that are compared follow in order of doubt."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    compared = candidates.head(_CANDIDATES)
    if len(compared) < 2:
        return candidates
    vectors = TfidfVectorizer(analyzer=lambda text: text.split() or [""]).fit_transform(
        compared["wording"]
    )
    likeness = (vectors @ vectors.T).toarray() ** _LIKENESS
    doubt, labels = (
        compared["doubt"].to_numpy(float, copy=True),
        pd.factorize(compared["predicted"])[0],
    )
    taken, left, picks = np.zeros(labels.max() + 1), np.ones(len(compared), np.bool_), []
    for _ in range(min(count, len(compared))):
        due = left & (taken[labels] == taken[labels[left]].min())
        pick = int(np.argmax(np.where(due, likeness @ doubt, -1)))
        picks.append(pick)
        doubt *= 1 - likeness[pick]
        left[pick] = False
        taken[labels[pick]] += 1
    return candidates.iloc[[*picks, *range(len(compared), min(count, len(candidates)))]]
