"""graphnlp teach: put a verdict right."""

from typing import Annotated, Any

from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import say
from graphnlp.errors import InputError


@options.with_reading
def teach(
    comment: Annotated[str | None, Argument(metavar="[TEXT]", help="One comment.")] = None,
    right_label: Annotated[str | None, Argument(metavar="[LABEL]", help="Its right label.")] = None,
    context: options.ContextOption = None,
    phrase: Annotated[str | None, Option(help="The words of the comment that matter.")] = None,
    topics: Annotated[str | None, Option(help="All its topics, joined by |.")] = None,
    rating: Annotated[
        list[str] | None, Option(metavar="COL=N", help="A rating. Repeatable.")
    ] = None,
    source: Annotated[
        str | None, Option("--input", metavar="FILE", help="A corrected table.")
    ] = None,
    text: options.TextColumns = None,
    label: options.LabelColumn = None,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Put a comment right at once, and others that share its telling phrases.

    Example: graphnlp teach "This surgeon is knife happy" complaint
    """
    from graphnlp.api.graph import open_graph

    if (comment is None) == (source is None):
        raise InputError("Give a comment and its label, or --input FILE.")
    opened = open_graph(graph, name=name)
    if source is not None:
        row_counts = opened.teach_file(source, text=text, label=label, context=context, **reading)
        say(f"Rows: {row_counts}.")
        if not row_counts.used:
            say("Nothing was taught: fill in the labels first.")
            return
    elif comment is not None:
        opened.teach(
            comment,
            right_label,
            context,
            phrase=phrase,
            topics=topics,
            ratings=options.pairs(rating, "--rating"),
        )
    say(f"Taught. Lessons in the graph: {len(opened.lessons):,}.")
