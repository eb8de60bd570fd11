"""graphnlp similar: which labels use the same phrases."""

from typing import Annotated

import typer
from typer import Argument

from graphnlp.cli import options
from graphnlp.cli.console import one_line, print_json


def similar(
    label: Annotated[str | None, Argument(help="Without one, the whole matrix.")] = None,
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Rank the labels by their similarity to one, or show every pair's.

    Example: graphnlp similar complaint
    """
    from graphnlp.api.graph import open_graph

    opened = open_graph(graph, name=name)
    if label is None:
        matrix = opened.similarity_matrix()
        print_json(matrix) if as_json else _print_matrix(matrix)
    elif as_json:
        print_json(opened.similar_labels(label))
    else:
        for other, similarity in opened.similar_labels(label).items():
            typer.echo(f"{similarity:.3f}  {one_line(other)}")


def _print_matrix(matrix: dict[str, dict[str, float]]) -> None:
    names = [one_line(label) for label in matrix]
    width = max(5, *map(len, names))
    typer.echo("  ".join(name.rjust(width) for name in ["", *names]))
    for name, row in zip(names, matrix.values(), strict=True):
        typer.echo("  ".join([name.ljust(width), *(f"{v:{width}.3f}" for v in row.values())]))
