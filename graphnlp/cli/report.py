"""graphnlp report: from an export to a page for the board and a workbook for the analyst."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import say, say_all, showing_progress


@options.with_choices
@options.with_reading
def report(
    *,
    sources: Annotated[
        list[str],
        Argument(metavar="FILE...", help="Tables of comments, or files that classify wrote."),
    ],
    target: Annotated[
        Path,
        Option(
            "--output",
            metavar="FILE",
            help="NAME.html for the page and a workbook beside it; NAME.xlsx for the workbook.",
        ),
    ],
    date: Annotated[str | None, Option(metavar="COL", help="The dates' column.")] = None,
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None,
        Option(help="How to read 03/04/26, where no date in the column settles it."),
    ] = None,
    by: Annotated[
        str | None, Option(metavar="COL", help="The column of wards or doctors to compare.")
    ] = None,
    score: Annotated[
        str | None,
        Option(metavar="COL", help="The survey's own score; by default, one with such a heading."),
    ] = None,
    title: Annotated[str, Option(help="The report's heading.")] = "Feedback report",
    min_group: Annotated[
        int, Option(min=1, metavar="N", help="Hide groups, months and topics smaller than this.")
    ] = 10,
    comments: Annotated[
        bool, Option("--comments", help="Add the comments, which makes the report patient data.")
    ] = False,
    mask: Annotated[
        bool, Option(help="Mask names, addresses, dates, long numbers and unfamiliar words.")
    ] = True,
    text: options.TextColumns = None,
    context: options.ContextOption = None,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    choices: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Write a printable report of what changed, and a workbook.

    It follows the --positive label: by default the graph's label of blame, such as complaint.

    Example: graphnlp report may.csv june.csv --output board.html --date date --by ward
    """
    from graphnlp.api.graph import open_graph

    with showing_progress() as progress:
        written = open_graph(graph, name=name).report(
            sources,
            target,
            title=title,
            date=date,
            date_order=date_order,
            by=by,
            min_group=min_group,
            score=score,
            comments=comments,
            mask=mask,
            text=text,
            context=context,
            progress=progress,
            **reading,
            **choices,
        )
    say_all([f"Rows: {written.row_counts}.", *written.notes])
    say(f"Wrote {' and '.join(map(str, written.paths))}.")
