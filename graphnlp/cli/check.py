"""graphnlp check: how right a graph is on your own comments."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import one_line, print_json, say
from graphnlp.errors import InputError


@options.with_reading
def check(
    *,
    source: Annotated[str, Argument(metavar="FILE", help="An export; or a sample, once labelled.")],
    target: Annotated[
        str | None, Option("--output", metavar="SAMPLE", help="Where to write a sample to label.")
    ] = None,
    size: Annotated[int, Option(help="How many comments to draw.")] = 50,
    seed: Annotated[int, Option(min=0, help="Another gives another sample.")] = 0,
    text: options.TextColumns = None,
    context: options.ContextOption = None,
    kind: Annotated[list[str] | None, Option(help=options.KIND_HELP)] = None,
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    reading: dict[str, Any],
) -> None:
    """Draw a sample to label blind; then read it back, for the accuracy and the true shares.

    Example: graphnlp check march.xlsx --output sample.xlsx
    """
    from graphnlp.api.checking import check as read_back
    from graphnlp.api.graph import open_graph

    if target is None:
        checked = read_back(source, **reading)
        if as_json:
            estimates = {label: share._asdict() for label, share in checked.shares.items()}
            print_json(
                asdict(checked) | {"accuracy": checked.accuracy._asdict(), "shares": estimates}
            )
        else:
            typer.echo("\n".join(map(one_line, checked.sentences())))
        if checked.blank:
            say(f"Comments left without a label, and so left out: {checked.blank:,}.")
        return
    if Path(target).exists():
        raise InputError(
            f"{target} exists, and may hold labels. Delete it, or choose another name."
        )
    opened = open_graph(graph, name=name)
    sample = opened.blind_sample(
        source, target, size=size, seed=seed, text=text, context=context, kind=kind, **reading
    )
    say(
        f"{target} has {len(sample):,} comments. Write {' or '.join(opened.labels)} beside each, "
        f"in the column 'label', then run `graphnlp check {target}`."
    )
