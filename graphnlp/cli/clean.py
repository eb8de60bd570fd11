"""graphnlp clean: a text after each step of its preparation, or a cleaned file."""

from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import one_comment, one_line, print_json, say, showing_progress
from graphnlp.errors import InputError

if TYPE_CHECKING:
    from graphnlp.cleaner import Cleaner
    from graphnlp.text.steps import Steps


@options.with_text_settings
def clean(
    *,
    words: Annotated[list[str] | None, Argument(metavar="[TEXT]", help="One comment.")] = None,
    source: Annotated[
        str | None, Option("--input", metavar="FILE", help="A table, or - for a comment a line.")
    ] = None,
    target: Annotated[
        str, Option("--output", metavar="FILE", help="The table again, with its text cleaned.")
    ] = "-",
    text: options.TextColumns = None,
    sheet: options.SheetOption = None,
    encoding: options.EncodingOption = None,
    every_step: Annotated[bool, Option("--steps", help="Write a column for each step.")] = False,
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    settings: dict[str, Any],
) -> None:
    """Show a comment after each of the nine steps of cleaning, or clean a file.

    Example: graphnlp clean "The recepshunist wasn't helpful at my appt!"
    """
    from graphnlp.tables.reading import encoded_as

    comment = one_comment(words)
    if comment is not None and source is None:
        if target != "-":
            raise InputError("--output goes with --input, not with one comment.")
        steps = _cleaner(graph, name, settings).steps(comment)
        print_json(steps._asdict()) if as_json else _print_steps(steps)
        return
    if comment is not None or source is None:
        raise InputError("Give either a comment in quotes or --input FILE.")
    if as_json:
        raise InputError("--json is for one comment. For a file, give --output a name in .jsonl.")
    options.refuse_overwriting_graph(target, graph)
    options.refuse_overwriting_options(target, settings)
    cleaner = _cleaner(graph, name, settings)
    with showing_progress() as progress:
        account = cleaner.clean_file(
            encoded_as(source, encoding),
            target,
            text=text or (),
            sheet=sheet,
            every_step=every_step,
            progress=progress,
        )
    say(f"Rows: {account}.")


def _cleaner(graph: str, name: str | None, settings: dict[str, Any]) -> "Cleaner":
    from graphnlp.api import open_graph
    from graphnlp.cleaner import Cleaner
    from graphnlp.stores.locations import store_at
    from graphnlp.training import text_settings

    if graph == options.DEFAULT_GRAPH and not store_at(graph).existing():
        say("There is no graph here, so spelling is not corrected.")
        return Cleaner(text_settings(**settings))
    cleaner = Cleaner.of(open_graph(graph, name=name))
    if settings and text_settings(**settings) != cleaner.settings:
        say("These text options differ from the graph's, so its spelling is not used.")
        return Cleaner(text_settings(**settings), remembered=cleaner.remembered)
    return cleaner


def _print_steps(steps: "Steps") -> None:
    for number, (step, text) in enumerate(steps._asdict().items(), start=1):
        shown = "(no comment)" if text is None else one_line(text)
        typer.echo(f"{number} {step.replace('_', ' ').capitalize():<20}{shown}".rstrip())
