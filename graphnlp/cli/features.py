"""graphnlp features: the phrases that a comment holds, or a whole file's as a sparse matrix."""

from dataclasses import asdict
from typing import Annotated

import typer
from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import one_line, print_json, say
from graphnlp.errors import InputError


def features(
    *,
    comment: Annotated[str | None, Argument(metavar="[TEXT]", help="One comment.")] = None,
    source: Annotated[str | None, Option("--input", metavar="FILE", help="A table.")] = None,
    target: Annotated[
        str | None,
        Option("--output", metavar="FILE", help="A comment's .graphml, or a table's .npz."),
    ] = None,
    text: options.TextColumns = None,
    sheet: options.SheetOption = None,
    min_comments: Annotated[
        int, Option(min=1, help="A column for each phrase in this many training comments.")
    ] = 2,
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """List a comment's phrases, save its subgraph, or save a table's feature matrix.

    Example: graphnlp features "Kind nurses but the food was cold" --output comment.graphml
    """
    from graphnlp.api import open_graph
    from graphnlp.extracting.phrases import matched_phrases

    if (comment is None) == (source is None):
        raise InputError("Give a comment in quotes, or --input FILE.")
    suffix = ".graphml" if source is None else ".npz"
    if source is not None or target is not None:
        if as_json or not (target or "").lower().endswith(suffix):
            raise InputError(f"Give --output a name that ends in {suffix}, and no --json.")
        options.refuse_overwriting_graph(target or "", graph)
    opened = open_graph(graph, name=name)
    if source and target:
        from graphnlp.extracting.matrix import feature_matrix
        from graphnlp.extracting.saving import comments_of, write_matrix

        comments = comments_of(opened, source, text=text or (), sheet=sheet)
        found = feature_matrix(opened, comments, min_comments=min_comments)
        write_matrix(found, target)
        say(f"Wrote {len(comments):,} rows by {len(found.columns):,} phrases to {target}.")
    elif target:
        from graphnlp.extracting.saving import write_graphml
        from graphnlp.extracting.subgraph import subgraph

        network = subgraph(opened, comment or "")
        write_graphml(network, target)
        say(f"Wrote {len(network):,} nodes and {len(network.edges):,} edges to {target}.")
    elif as_json:
        print_json({"phrases": list(map(asdict, matched_phrases(opened, comment or "")))})
    else:
        for phrase in matched_phrases(opened, comment or ""):
            counts = ", ".join(f"{count:,} {label}" for label, count in phrase.counts.items())
            typer.echo(f"{phrase.frequency:>3}  " + one_line(f'"{phrase.phrase}" ({counts})'))
