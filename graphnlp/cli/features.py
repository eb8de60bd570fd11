"""graphnlp features: the phrases that a comment holds, or a whole file's as a sparse matrix."""

from dataclasses import asdict
from typing import Annotated, Any

import typer
from typer import Argument, Option

from graphnlp._plumbing.output import refuse_overwriting
from graphnlp.cli import options
from graphnlp.cli.console import by_label, one_line, print_json, say
from graphnlp.errors import InputError


@options.with_reading
def features(
    *,
    comment: Annotated[str | None, Argument(metavar="[TEXT]", help="One comment.")] = None,
    source: Annotated[str | None, Option("--input", metavar="FILE", help="A table.")] = None,
    target: Annotated[
        str | None,
        Option("--output", metavar="FILE", help="A comment's .graphml, or a table's .npz."),
    ] = None,
    text: options.TextColumns = None,
    min_comments: Annotated[
        int, Option(min=1, help="A column for each phrase in this many training comments.")
    ] = 2,
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    reading: dict[str, Any],
) -> None:
    """List a comment's phrases, save its subgraph, or save a table's feature matrix.

    Example: graphnlp features "Kind nurses but the food was cold" --output comment.graphml
    """
    from graphnlp.api.graph import open_graph

    if (comment is None) == (source is None):
        raise InputError("Give a comment in quotes, or --input FILE.")
    suffix = ".graphml" if source is None else ".npz"
    if (source or target) and (as_json or not (target or "").lower().endswith(suffix)):
        raise InputError(f"Give --output a name that ends in {suffix}, and no --json.")
    opened = open_graph(graph, name=name)
    if source and target:
        refuse_overwriting(target, [source, graph])
        comments: list[str] = []
        for _, columns in opened.comment_file(source, text, None, **reading).batches():
            inputs, *others = columns.values()
            if others:
                raise InputError("A feature matrix has one comment a row: give one --text.")
            comments.extend(inputs.texts)
        found = opened.feature_matrix(comments, min_comments=min_comments)
        found.save(target)
        say(f"Wrote {len(comments):,} rows by {len(found.columns):,} phrases to {target}.")
    elif target:
        network = opened.subgraph(comment or "", output=target)
        say(f"Wrote {len(network):,} nodes and {len(network.edges):,} edges to {target}.")
    elif as_json:
        print_json({"phrases": list(map(asdict, opened.phrases(comment or "")))})
    else:
        for phrase in opened.phrases(comment or ""):
            line = one_line(f'"{phrase.phrase}" ({by_label(phrase.counts)})')
            typer.echo(f"{phrase.frequency:>3}  {line}")
