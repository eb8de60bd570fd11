"""graphnlp report: from an export to a page for the board and a workbook for the analyst."""

from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import one_line, say, say_if_unknown, showing_progress


@options.with_choices
def report(
    *,
    source: Annotated[str, Argument(metavar="FILE", help="A table of comments.")],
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
    title: Annotated[str, Option(help="The report's heading.")] = "Feedback report",
    min_group: Annotated[
        int, Option(min=1, metavar="N", help="Hide groups, months and topics smaller than this.")
    ] = 10,
    mask: Annotated[
        bool, Option(help="Mask e-mail addresses, long numbers and names after a title.")
    ] = True,
    text: options.TextColumns = None,
    context: options.ContextOption = None,
    sheet: options.SheetOption = None,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    choices: dict[str, Any],
) -> None:
    """Write an offline, printable report and a workbook. It follows the --positive label: by
    default the one called complaint, concern or negative, or else the first.

    Example: graphnlp report june.csv --output board.html --date date --by ward
    """
    from graphnlp.api import open_graph, policy_for
    from graphnlp.files import Request
    from graphnlp.report.outline import Outline
    from graphnlp.report.writing import write_report

    options.refuse_overwriting_graph(target, graph)
    opened, policy = open_graph(graph, name=name), policy_for(**choices)
    request = Request(opened, source, policy, tuple(text or ()), context, sheet)
    outline = Outline(
        title=title, date=date, date_order=date_order, by=by, min_group=min_group, mask=mask
    )
    with showing_progress() as progress:
        written = write_report(request, target, outline, progress=progress)
    say(f"Rows: {written.account}.")
    say_if_unknown(opened, request.missed)
    for note in written.notes:
        say(one_line(note))
    say(f"Wrote {' and '.join(map(str, written.paths))}.")
    say("Masking is not complete: read the comments before sharing." if mask else "Not masked.")
