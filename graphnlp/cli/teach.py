"""graphnlp teach: put a verdict right."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import one_line, say, say_all
from graphnlp.errors import InputError, NewNameError

if TYPE_CHECKING:
    from graphnlp.api.graph import Graph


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
    flag: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="A flag to raise, perhaps a new one. Repeatable."),
    ] = None,
    dismiss: Annotated[
        list[str] | None, Option(metavar="NAME", help="A flag not to raise. Repeatable.")
    ] = None,
    words: Annotated[
        str | None, Option(help="In place of a comment: words that raise --flag, split by commas.")
    ] = None,
    source: Annotated[
        str | None, Option("--input", metavar="FILE", help="A corrected table.")
    ] = None,
    undo: Annotated[
        bool, Option("--undo", help="Take back the last lesson, or the last file of them.")
    ] = False,
    yes: Annotated[bool, Option("--yes", help="Take a new label without asking.")] = False,
    text: options.TextColumns = None,
    label: options.LabelColumn = None,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Put a comment right at once, and others that share the phrases that matter.

    Example: graphnlp teach "This surgeon is knife happy" complaint
    """
    from graphnlp.api.graph import open_graph, open_or_starter

    if (comment is not None) + (source is not None) + (words is not None) + undo != 1:
        raise InputError("Give a comment and its label, or --input FILE, or --words, or --undo.")
    if words is not None and (len(flag or ()) != 1 or dismiss):
        raise InputError("--words goes with one --flag.")
    if (flag or dismiss) and (source is not None or undo):
        raise InputError("--flag and --dismiss go with one comment. In a file, change its flags.")
    may_begin = source is not None and graph == options.DEFAULT_GRAPH
    opened = (open_or_starter if may_begin else open_graph)(graph, name=name)
    if undo:
        say(f"Lessons taken back: {len(opened.undo()):,}. Left: {len(opened.lessons):,}.")
        return
    known, is_first = _names(opened), opened.store.borrows
    if words is not None and flag:
        opened.add_flag(flag[0], words)
    elif source is not None:
        work = partial(opened.teach_file, source, text=text, label=label, context=context)
        row_counts = _asking(partial(work, **reading), yes)
        say(f"Rows: {row_counts}.")
        if not row_counts.used:
            say("Nothing was taught: correct some verdicts, or fill in some labels, and save.")
            return
        if is_first:
            say(f"Made {opened.store}, your own copy of the starter. Use it from now on.")
    elif comment is not None:
        lesson = partial(
            opened.teach,
            comment,
            right_label,
            context,
            phrase=phrase,
            topics=topics,
            ratings=options.pairs(rating, "--rating"),
            flags=flag,
            dismiss=dismiss,
        )
        taught = _asking(lesson, yes)
        phrases = ", ".join(f'"{one_line(each)}"' for each in taught.phrases)
        typer.echo(
            f"It carries over by {phrases}." if phrases else "It holds for these words only."
        )
        typer.echo(f"Stored comments that it changes: {taught.changed:,}.")
    say_all([f"Added the {new}." for new in _names(opened) if new not in known])
    say(f"Taught. Lessons in the graph: {len(opened.lessons):,}.")


def _names(graph: "Graph") -> list[str]:
    kinds = {"label": graph.labels, "topic": graph.header.topics, "flag": graph.flags}
    return [f"{kind} {name}" for kind, names in kinds.items() for name in names]


def _asking[T](teaching: Callable[..., T], yes: bool) -> T:
    """At a terminal, ask about each name that may be a typo."""
    agreed: list[str] = []
    while True:
        try:
            return teaching(allow_new=yes or agreed)
        except NewNameError as doubt:
            if not _can_ask():
                raise
            question = (
                f"The graph has no {doubt.what} '{doubt.name}'. The nearest is '{doubt.nearest}'. "
                f"Add it as a new {doubt.what}?"
            )
            typer.confirm(one_line(question), abort=True, err=True)
            agreed.append(doubt.name)


def _can_ask() -> bool:
    return sys.stdin.isatty()
