"""The few comments that a report prints, with their evidence marked."""

from dataclasses import dataclass
from itertools import groupby

import numpy as np
import pandas as pd

from graphnlp.report.comments import Comments, Request
from graphnlp.report.masking import masked_part, masks_in
from graphnlp.verdicts.explaining import explain

_MARKED = 3
_EASY_LENGTH = 25, 400


@dataclass(frozen=True)
class Quote:
    number: int
    pieces: list[tuple[str, bool]]
    """The masked text, and whether each stretch of it is evidence."""


def choose(candidates: pd.DataFrame, count: int) -> list[int]:
    """The first few different comments, those of a quotable length ahead of the rest."""
    candidates = candidates[~candidates["text"].str.lower().duplicated()]
    awkward = ~candidates["text"].str.len().between(*_EASY_LENGTH)
    return list(awkward.sort_values(kind="stable").index[:count])


def quote(request: Request, comments: Comments, number: int, *, mask: bool) -> Quote:
    inputs = comments.original(number)
    text, verdict = inputs.texts[0], explain(request.classifier, inputs, request.policy)
    masks = masks_in(text) if mask else []
    marked = np.zeros(len(text), bool)
    for evidence in [each for each in verdict.evidence if each.contribution > 0][:_MARKED]:
        for start, end in evidence.spans:
            marked[start:end] = True
    for start, end, _ in masks:
        marked[start:end] = marked[start:end].any()
    pieces, start = [], 0
    for is_evidence, run in groupby(marked.tolist()):
        end = start + len(list(run))
        pieces.append((masked_part(text, masks, start, end), is_evidence))
        start = end
    return Quote(number, pieces)
