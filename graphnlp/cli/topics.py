"""graphnlp topics: list, discover, add, rename, merge and remove a graph's topics."""

import re
from dataclasses import asdict
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Argument, Option

from graphnlp._plumbing.resources import STARTER
from graphnlp.cli import options
from graphnlp.cli.console import one_line, print_json, say, showing_progress

if TYPE_CHECKING:
    from graphnlp.api.graph import Graph
    from graphnlp.aspects.survey import TopicSummary

app = typer.Typer(help="Make topics of your own, and find those you lack.", no_args_is_help=True)

Topic = Annotated[str, Argument(metavar="NAME", help="The topic's name.")]
_WIDTH = 160


@app.command("list")
def list_topics(
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """List the topics, with their words and how many stored comments raise each.

    Example: graphnlp topics list --graph starter
    """
    opened = _opened(graph, name)
    topics = opened.list_topics()
    if as_json:
        print_json({"topics": list(map(asdict, topics))})
        return
    if not topics:
        say("The graph has no topics. `graphnlp topics discover` proposes some.")
    width = max((len(topic.name) for topic in topics), default=0)
    for topic in topics:
        count = "" if opened.header.exported else f"{topic.comments:>7,}  "
        typer.echo(f"{count}{one_line(topic.name):<{width}}  {_about(topic)}".rstrip())


@app.command()
@options.with_reading
def discover(
    source: Annotated[
        str | None, Option("--input", metavar="FILE", help="By default, the graph's own comments.")
    ] = None,
    top: Annotated[int, Option(min=1, help="How many themes, at most.")] = 10,
    text: options.TextColumns = None,
    context: options.ContextOption = None,
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    *,
    reading: dict[str, Any],
) -> None:
    """Propose themes among the comments that have no topic, complaints first.

    Example: graphnlp topics discover --input march.xlsx
    """
    opened = _opened(graph, name)
    found = opened.discover_topics(source, top=top, text=text, context=context, **reading)
    if as_json:
        print_json(asdict(found))
        return
    say(f"{found.without_topic:,} of {found.comments:,} comments have no topic.")
    if not found.themes:
        say("No theme is common to three or more of them.")
    place = f" --name {_quoted(name)}" if name else ""
    if graph not in (options.DEFAULT_GRAPH, STARTER):
        place = f" --graph {_quoted(str(graph))}{place}"
    for theme in found.themes:
        share = f" ({theme.complaints:,} {found.complaint})" if found.complaint else ""
        typer.echo(f"\n{theme.name}: {theme.comments:,} comments{share}")
        typer.echo(f"  Phrases: {', '.join(theme.phrases)}")
        _print_examples(theme.examples)
        words = _quoted(", ".join(theme.words))
        typer.echo(f"  graphnlp topics add {_quoted(theme.name)} --words {words}{place}")
    if graph == STARTER and found.themes:
        say("\nTo add one, first make a graph of your own: graphnlp train FILE --base starter")


@app.command()
def add(
    topic: Topic,
    words: Annotated[str, Option(help="A few words or phrases, split by commas.")] = "",
    without: Annotated[str, Option(help="Words to leave out, or to take from the topic.")] = "",
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Make a topic from a few words, change one's words, or bring back one that was removed.

    Example: graphnlp topics add Food --words "food, meal, drink"
    """
    opened = _opened(graph, name)
    before = opened.header.topics
    with showing_progress() as progress:
        added = opened.add_topic(topic, words, without=without, progress=progress)
    if as_json:
        print_json(asdict(added))
        return
    typer.echo(f"{'Changed' if added.name in before else 'Added'} the topic {added.name}.")
    for heading, listed in (
        ("Words", added.words),
        ("Widened to", added.related),
        ("But not", added.excluded),
    ):
        if listed:
            typer.echo(one_line(f"{heading}: {', '.join(listed)}"))
    if not opened.header.exported:
        typer.echo(f"Stored comments that raise it: {added.comments:,}.")
        _print_examples(added.examples)
    if added.related:
        say('If a word does not belong, run this again with --without "WORD".')


@app.command()
def rename(
    old: Annotated[str, Argument(metavar="OLD", help="The topic's name.")],
    new: Annotated[str, Argument(metavar="NEW", help="Its new name.")],
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Give a topic another name, in its lessons and in all later training too.

    Example: graphnlp topics rename Food "Food and drink"
    """
    with showing_progress() as progress:
        _opened(graph, name).rename_topic(old, new, progress=progress)
    say(one_line(f"Renamed {old} to {new}."))


@app.command()
def merge(
    topic: Annotated[str, Argument(metavar="A", help="The topic that goes.")],
    into: Annotated[str, Argument(metavar="B", help="The topic that takes it in.")],
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Make two topics one, under the second's name.

    Example: graphnlp topics merge Parking Travel
    """
    with showing_progress() as progress:
        _opened(graph, name).merge_topics(topic, into, progress=progress)
    say(one_line(f"Merged {topic} into {into}."))


@app.command()
def remove(
    topic: Topic,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Remove a topic. Its comments and lessons stay.

    Example: graphnlp topics remove Cost
    """
    with showing_progress() as progress:
        _opened(graph, name).remove_topic(topic, progress=progress)
    say(one_line(f"Removed the topic {topic}."))


def _opened(graph: str, name: str | None) -> "Graph":
    from graphnlp.api.graph import open_graph

    return open_graph(graph, name=name)


def _about(topic: "TopicSummary") -> str:
    notes = {"rare": "too few comments to learn", "lessons": "from lessons only"}
    related = f" (widened to {', '.join(topic.related)})" if topic.related else ""
    excluded = f" (but not {', '.join(topic.excluded)})" if topic.excluded else ""
    also = "also " if topic.source == "training" and topic.words else ""
    return one_line(notes.get(topic.source) or also + ", ".join(topic.words) + related + excluded)


def _print_examples(examples: list[str]) -> None:
    for example in examples:
        typer.echo(f'  "{shorten(one_line(example), _WIDTH, placeholder="...")}"')


def _quoted(argument: str) -> str:
    """Double quotes are the only kind that cmd, PowerShell and a Unix shell all take."""
    return argument if re.fullmatch(r"[\w./:-]+", argument) else f'"{argument}"'
