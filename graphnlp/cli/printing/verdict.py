"""A verdict in a few lines."""

import typer

from graphnlp.cli.console import by_label, one_line
from graphnlp.verdicts.verdict import Evidence, Flag, Verdict

_SHOWN = 3
_UNCOUNTED = {"phrase": "in comments without a label"}


def print_verdict(verdict: Verdict) -> None:
    for unit in verdict.units:
        typer.echo(f"{unit.span[0]}-{unit.span[1]}  {_headline(unit)}  {one_line(unit.text)}")
    against = f", against {verdict.rival}" if len(verdict.probabilities) > 2 else ""
    typer.echo(_headline(verdict) + against)
    shown = verdict.evidence[:_SHOWN]
    for evidence in shown:
        typer.echo(
            f'  {evidence.contribution:+.2f}  "{one_line(evidence.text)}"  ({_behind(evidence)})'
        )
    strongest = max((abs(evidence.contribution) for evidence in shown), default=0)
    if verdict.prior and abs(verdict.prior) > strongest / 2:
        typer.echo(f"  {verdict.prior:+.2f}  before any words are read")
    for topic in verdict.topics:
        typer.echo(
            f"{topic.topic} {topic.probability:.2f}{f': {topic.label}' if topic.label else ''}"
        )
    for aspect, rating in verdict.ratings.items():
        typer.echo(f"{aspect}: {rating.predicted}")
    for flag in verdict.flags:
        typer.echo(flag_line(flag))


def flag_line(flag: Flag) -> str:
    quotes = ", ".join(f'"{one_line(evidence.text)}"' for evidence in flag.evidence[:_SHOWN])
    return f"Flag {flag.flag}{' (read today)' * flag.urgent}: {quotes}"


def _headline(verdict: Verdict) -> str:
    if verdict.predicted is None:
        return verdict.status
    return f"{verdict.predicted} {verdict.probability:.2f}" + " (mixed)" * (
        verdict.status == "mixed"
    )


def _behind(evidence: Evidence) -> str:
    counted = evidence.lr is not None and evidence.source != "lesson"
    theirs = [f"base: {by_label(evidence.base_counts)}"] * bool(evidence.base_counts)
    parts = [by_label(evidence.counts)] * counted + theirs + [evidence.note]
    return one_line(
        "; ".join(filter(None, parts)) or _UNCOUNTED.get(evidence.source, evidence.source)
    )
