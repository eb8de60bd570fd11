"""graphnlp clean: a text after each step of its preparation, or a cleaned file."""

from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from graphnlp._plumbing.output import refuse_overwriting
from graphnlp.cli import options
from graphnlp.cli.console import one_comment, one_line, print_json, say, showing_progress
from graphnlp.errors import InputError

if TYPE_CHECKING:
    from graphnlp.text.steps import Steps
    from graphnlp.verdicts.cleaner import Cleaner


@options.with_text_settings
@options.with_reading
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
    every_step: Annotated[bool, Option("--steps", help="Write a column for each step.")] = False,
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    settings: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Show a comment after each of the nine steps of cleaning, or clean a file.

    Example: graphnlp clean "The recepshunist wasn't helpful at my appt!"
    """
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
    refuse_overwriting(target, [graph, *settings.values()])
    cleaner = _cleaner(graph, name, settings)
    with showing_progress() as progress:
        row_counts = cleaner.clean_file(
            source, target, text=text, every_step=every_step, progress=progress, **reading
        )
    say(f"Rows: {row_counts}.")


def _cleaner(graph: str, name: str | None, settings: dict[str, Any]) -> "Cleaner":
    from graphnlp.api.graph import open_graph
    from graphnlp.stores.locations import store_at
    from graphnlp.text.settings import text_settings
    from graphnlp.verdicts.cleaner import Cleaner

    if graph == options.DEFAULT_GRAPH and not store_at(graph).existing():
        say("There is no graph here, so spelling is not corrected.")
        return Cleaner(text_settings(**settings))
    cleaner = open_graph(graph, name=name).store.read(Cleaner.of)
    if settings and text_settings(**settings) != cleaner.settings:
        say("These text options differ from the graph's, so its spelling is not used.")
        return Cleaner(text_settings(**settings), remembered=cleaner.remembered)
    return cleaner


def _print_steps(steps: "Steps") -> None:
    for number, (step, text) in enumerate(steps._asdict().items(), start=1):
        shown = "(no comment)" if text is None else one_line(text)
        typer.echo(f"{number} {step.replace('_', ' ').capitalize():<20}{shown}".rstrip())
