"""graphnlp classify: a verdict for one comment, or for every row of a file."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import (
    one_comment,
    one_line,
    print_json,
    say,
    say_if_unknown,
    showing_progress,
)
from graphnlp.errors import InputError

if TYPE_CHECKING:
    from graphnlp.verdicts.verdict import Verdict

_SHOWN = 3


@options.with_choices
def classify(
    *,
    words: Annotated[
        list[str] | None, Argument(metavar="[TEXT]", help="One comment, or - for a comment a line.")
    ] = None,
    source: Annotated[str | None, Option("--input", metavar="FILE", help="A table.")] = None,
    target: Annotated[
        str, Option("--output", metavar="FILE", help="The table again, with verdicts.")
    ] = "-",
    text: options.TextColumns = None,
    context: options.ContextOption = None,
    feature: options.FeatureValues = None,
    sheet: options.SheetOption = None,
    encoding: options.EncodingOption = None,
    doubtful: Annotated[
        int | None, Option(min=1, metavar="N", help="Write only the N least sure, for teach.")
    ] = None,
    threads: Annotated[int | None, Option(min=1, help="By default, one for each core.")] = None,
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    choices: dict[str, Any],
) -> None:
    """Classify one comment, standard input or a file, with evidence.

    Example: graphnlp classify --input march.xlsx --output march-classified.xlsx
    """
    from graphnlp.api import open_graph, policy_for

    comment = one_comment(words)
    if comment is not None and source is not None:
        raise InputError("Give a comment or --input, not both.")
    if comment is None and source is None and sys.stdin.isatty():
        raise InputError("Give a comment in quotes, or --input FILE.")
    opened, features = open_graph(graph, name=name), options.pairs(feature, "--feature")
    if comment is not None and comment != "-":
        if target != "-" or doubtful:
            raise InputError("--output and --doubtful go with --input, not with one comment.")
        verdict = opened.explain(comment, context, features=features, **choices)
        print_json(verdict.to_dict()) if as_json else print_verdict(verdict)
        say_if_unknown(opened, [context] if context else [])
        return

    from graphnlp.files import Request, classify_file, explain_file, write_doubtful
    from graphnlp.tables.reading import encoded_as

    if features:
        raise InputError("--feature goes with one comment. A file gives features in its columns.")
    table = encoded_as(source or "-", encoding)
    request = Request(opened, table, policy_for(**choices), tuple(text or ()), context, sheet)
    if as_json:
        if target != "-" or doubtful:
            raise InputError("--json prints. For a file of JSON, give --output a name in .jsonl.")
        for verdict in explain_file(request):
            print_json(verdict.to_dict())
        say_if_unknown(opened, request.missed)
        return
    options.refuse_overwriting_graph(target, graph)
    options.refuse_overwriting_options(target, choices)
    with showing_progress() as progress:
        if doubtful:
            account = write_doubtful(request, target, count=doubtful)
        else:
            account = classify_file(request, target, threads=threads, progress=progress)
    say(f"Rows: {account}.")
    say_if_unknown(opened, request.missed)


def print_verdict(verdict: "Verdict") -> None:
    for unit in verdict.units:
        typer.echo(f"{unit.span[0]}-{unit.span[1]}  {_headline(unit)}  {one_line(unit.text)}")
    typer.echo(_headline(verdict))
    for evidence in verdict.evidence[:_SHOWN]:
        counts = ", ".join(f"{count:,} {label}" for label, count in evidence.counts.items())
        behind = evidence.source if evidence.lr is None or evidence.source == "lesson" else counts
        typer.echo(f'  {evidence.contribution:+.2f}  "{one_line(evidence.text)}"  ({behind})')
    for topic in verdict.topics:
        typer.echo(
            f"{topic.topic} {topic.probability:.2f}{f': {topic.label}' if topic.label else ''}"
        )
    for aspect, rating in verdict.ratings.items():
        typer.echo(f"{aspect}: {rating.predicted}")


def _headline(verdict: "Verdict") -> str:
    if verdict.predicted is None:
        return verdict.status
    return f"{verdict.predicted} {verdict.probability:.2f}" + " (mixed)" * (
        verdict.status == "mixed"
    )
