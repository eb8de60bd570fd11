"""A verdict in a few lines."""

import typer

from graphnlp.cli.console import by_label, one_line
from graphnlp.verdicts.verdict import Verdict

_SHOWN = 3


def print_verdict(verdict: Verdict) -> None:
    for unit in verdict.units:
        typer.echo(f"{unit.span[0]}-{unit.span[1]}  {_headline(unit)}  {one_line(unit.text)}")
    typer.echo(_headline(verdict))
    for evidence in verdict.evidence[:_SHOWN]:
        counts = by_label(evidence.counts)
        behind = evidence.source if evidence.lr is None or evidence.source == "lesson" else counts
        typer.echo(f'  {evidence.contribution:+.2f}  "{one_line(evidence.text)}"  ({behind})')
    for topic in verdict.topics:
        typer.echo(
            f"{topic.topic} {topic.probability:.2f}{f': {topic.label}' if topic.label else ''}"
        )
    for aspect, rating in verdict.ratings.items():
        typer.echo(f"{aspect}: {rating.predicted}")


def _headline(verdict: Verdict) -> str:
    if verdict.predicted is None:
        return verdict.status
    return f"{verdict.predicted} {verdict.probability:.2f}" + " (mixed)" * (
        verdict.status == "mixed"
    )
