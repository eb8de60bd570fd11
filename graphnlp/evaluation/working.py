"""Each method's working for each target: a page to hand in, or rows for a spreadsheet."""

from graphnlp.evaluation.results import Evaluation, Row
from graphnlp.verdicts.pages import render


def working_page(evaluation: Evaluation) -> str:
    return render(
        "evaluation/working.html",
        evaluation=evaluation,
        targets=list(zip(evaluation.predictions(), evaluation.working(), strict=True)),
    )


def working_rows(evaluation: Evaluation) -> list[Row]:
    """For each target and method, a row with the verdict, and then the rows of its table."""
    rows: list[Row] = []
    for number, verdicts in enumerate(evaluation.working(), 1):
        for method, verdict in verdicts.items():
            place = {"target": number, "method": method}
            chance = verdict.probabilities.get(evaluation.positive or "")
            answer = {"predicted": verdict.predicted, f"probability_{evaluation.positive}": chance}
            rows.append(place | {"text": verdict.text, **answer, "paragraph": verdict.paragraph})
            evidence = [
                {"combination": e.text, "contribution": e.contribution} for e in verdict.evidence
            ]
            rows += [place | row for row in verdict.table or evidence]
    return rows
