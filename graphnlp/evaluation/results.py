"""What an evaluation found, and its forms as JSON and as tables."""

from dataclasses import dataclass, fields
from typing import Any

from graphnlp._plumbing.records import as_plain
from graphnlp.errors import InputError
from graphnlp.evaluation.learning_curve import Point
from graphnlp.evaluation.metrics import RatingScores
from graphnlp.evaluation.pasted import Questionnaire
from graphnlp.evaluation.predictions import BASELINE, Outcomes
from graphnlp.evaluation.scores import MethodScores, TopicScores
from graphnlp.tables.row_counts import RowCounts
from graphnlp.verdicts.verdict import Verdict

Row = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """The scores of each method, and of the topics and ratings."""

    protocol: str
    """test-file, folds or leave-one-out."""
    comments: int
    """How many were tested."""
    repeats: int
    """How many of those have the same text as a comment that their graph learnt from."""
    warnings: list[str]
    positive: str | None
    """The label that thresholds, plots and the targets' probabilities are for."""
    methods: dict[str, MethodScores]
    baseline: MethodScores | None
    """Of always answering the commonest training label."""
    topics: TopicScores | None
    ratings: dict[str, RatingScores]
    learning_curve: list[Point]
    row_counts: RowCounts
    outcomes: Outcomes

    @property
    def with_baseline(self) -> dict[str, MethodScores]:
        return self.methods | ({BASELINE: self.baseline} if self.baseline else {})

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        names = [
            field.name for field in fields(self) if field.name not in ("row_counts", "outcomes")
        ]
        found = {name: as_plain(getattr(self, name)) for name in names}
        return found | ({"targets": self.predictions()} if self.protocol == "leave-one-out" else {})

    def scores(self) -> list[Row]:
        """A row for each method, then each topic, then each rated aspect."""
        rows = [_method_row(name, scores) for name, scores in self.with_baseline.items()]
        if topics := self.topics:
            rows += [{"target": "topics", "macro_f1": topics.macro_f1, "micro_f1": topics.micro_f1}]
            rows += [{"target": f"topic:{n}", **each._asdict()} for n, each in topics.each.items()]
        rows += [{"target": f"rating:{n}", **each._asdict()} for n, each in self.ratings.items()]
        return [{"method": "weighted", **row} for row in rows]

    def predictions(self) -> list[Row]:
        """A row for each test comment, with each method's label and probabilities, if any."""
        outcomes = self.outcomes
        rows: list[Row] = outcomes.comments.select(["id", "text", "question", "label"]).to_pylist()
        for method in self.methods:
            made = outcomes.methods[method]
            answers = made.answered, made.chosen, made.probabilities.tolist()
            for row, answered, chosen, shares in zip(rows, *answers, strict=True):
                row[f"{method}: predicted"] = outcomes.labels[chosen] if answered else None
                for label, share in zip(outcomes.labels, shares, strict=True):
                    row[f"{method}: probability_{label}"] = share if answered else None
        return rows

    def prompt(self) -> str:
        """What to ask a chat model, for `answers=` to score its reply. It quotes the comments."""
        if self.positive is None:
            raise InputError("--prompt asks for labels, and these comments have none.")
        return Questionnaire.of(self.outcomes, self.outcomes.labels.index(self.positive)).prompt()

    def working(self) -> list[dict[str, Verdict]]:
        """For each test comment, each method's verdict from the graph that judged it."""
        if not self.outcomes.explains:
            raise InputError("The working was not kept. Evaluate with working=True.")
        explained = {name: p.verdicts for name, p in self.outcomes.methods.items() if p.verdicts}
        return [
            {name: verdicts[row] for name, verdicts in explained.items()}
            for row in range(self.comments)
        ]


def _method_row(method: str, scores: MethodScores) -> Row:
    row: Row = {"method": method, "target": "label", "accuracy": scores.accuracy}
    row["accuracy_low"], row["accuracy_high"] = scores.interval
    for name in "macro_f1", "auc", "brier", "ece", "coverage", "blank", "seconds":
        row[name] = getattr(scores, name)
    for label, each in scores.labels.items():
        row |= {f"precision_{label}": each.precision, f"recall_{label}": each.recall}
    row["comments"] = sum(each.comments for each in scores.labels.values())
    return row | ({"threshold": scores.threshold.threshold} if scores.threshold else {})
