"""The comments themselves, masked, for a report that is asked to hold them."""

from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby

import numpy as np
import pandas as pd

from graphnlp.methods.method import BETWEEN_QUOTES
from graphnlp.report.findings import Findings
from graphnlp.report.labels import URGENT, reason
from graphnlp.report.masking import masked_part
from graphnlp.verdicts.explaining import explain

_QUOTED, _QUOTED_URGENT, _MARKED = 5, 20, 3
_SURE = 0.7
_EASY_LENGTH = 25, 400


@dataclass(frozen=True)
class Quote:
    row: "pd.Series[str]"
    pieces: list[tuple[str, bool]]
    """The masked text, and whether each stretch of it is evidence."""


@dataclass(frozen=True)
class Listing:
    findings: Findings

    @cached_property
    def rows(self) -> pd.DataFrame:
        """Numbered by `comment`: the latest period first, then the likeliest positive."""
        comments = self.findings.comments
        rows = comments.rows[
            (comments.rows["label"] != "") | (comments.rows["status"] != "no-comment")
        ]
        pairs = list(map(cache(self._masked), rows["text"].tolist(), rows["evidence"].tolist()))
        rows = rows.assign(
            text=[text for text, _ in pairs],
            evidence=[evidence for _, evidence in pairs],
            period=rows["when"].map(dict(enumerate(comments.periods["period"])) | {-1: ""}),
            reason=rows["status"].map(reason).where(rows["label"] == "", ""),
        )
        # The export's own order could give a pooled group away.
        order = ["when", "positive", "text", "group", "question", "score"]
        rows = rows.sort_values(order, ascending=[name not in order[:2] for name in order])
        return rows.assign(comment=np.arange(1, len(rows) + 1))

    def urgent(self) -> list[Quote]:
        recent = self.rows[self.rows["recent"]]
        urgent = recent["flags"].map(lambda flags: not URGENT.keys().isdisjoint(flags.split("|")))
        chosen = recent[urgent.astype(bool)].head(_QUOTED_URGENT)
        return [Quote(row, [(row["text"], False)]) for _, row in chosen.iterrows()]

    def strongest(self, label: str, count: int = _QUOTED) -> list[Quote]:
        sure = self._latest[
            (self._latest["label"] == label) & (self._latest["probability"] >= _SURE)
        ]
        return self._quotes(sure.sort_values("probability", ascending=False, kind="stable"), count)

    def doubtful(self) -> list[Quote]:
        """Those nearest to an even chance of the positive label."""
        unsure = self._latest[self._latest["probability"] < _SURE]
        nearest = unsure.sort_values("positive", key=lambda p: (p - 0.5).abs(), kind="stable")
        return self._quotes(nearest, _QUOTED)

    @cached_property
    def _latest(self) -> pd.DataFrame:
        return self.rows[self.rows["when"] == self.findings.comments.latest]

    def _masked(self, text: str, evidence: str) -> tuple[str, str]:
        """Evidence is masked as part of its text: "Good was rude" has no title to go by."""
        if not (masks := self.findings.comments.masker.masks_in(text)):
            return text, evidence
        places = ((text.find(quote), len(quote)) for quote in evidence.split(BETWEEN_QUOTES))
        quotes = [masked_part(text, masks, at, at + size) for at, size in places if at >= 0]
        return masked_part(text, masks, 0, len(text)), BETWEEN_QUOTES.join(quotes)

    def _quotes(self, candidates: pd.DataFrame, count: int) -> list[Quote]:
        """The first few different comments, those of a quotable length ahead of the rest."""
        candidates = candidates[~candidates["text"].str.lower().duplicated()]
        chosen = candidates.sort_values(
            "text", key=lambda texts: ~texts.str.len().between(*_EASY_LENGTH), kind="stable"
        )
        return [
            Quote(row, self._pieces(int(row["part"]), int(row["place"])))
            for _, row in chosen.head(count).iterrows()
        ]

    def _pieces(self, part: int, place: int) -> list[tuple[str, bool]]:
        request, inputs = (
            self.findings.request,
            self.findings.answers.inputs[part].part(slice(place, place + 1)),
        )
        text, verdict = inputs.texts[0], explain(request.classifier, inputs, request.policy)
        masks, marked = self.findings.comments.masker.masks_in(text), np.zeros(len(text), bool)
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
        return pieces
