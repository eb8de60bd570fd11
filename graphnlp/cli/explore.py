"""graphnlp explore: the hierarchy, in Neo4j Browser or as a tree."""

import sys
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, echo, style

from graphnlp.cli import options
from graphnlp.cli.console import by_label, one_line, say
from graphnlp.errors import InputError

if TYPE_CHECKING:
    from graphnlp.explore.views import View
    from graphnlp.graph.hierarchy import Phrase


def explore(
    phrase: Annotated[str | None, Argument(help="A word or phrase.")] = None,
    *,
    text: Annotated[
        str | None, Option(metavar="COMMENT", help="Show the phrases that a comment matches.")
    ] = None,
    link: Annotated[
        bool, Option("--link", help="Print Browser's address and open nothing.")
    ] = False,
    tree: Annotated[bool, Option("--tree", help="Print a tree, even from Neo4j.")] = False,
    browser: Annotated[
        str | None, Option(metavar="URL", help="Another server's Browser, if not on port 7474.")
    ] = None,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
) -> None:
    """Show a phrase's ancestors and descendants, or else each label's strongest phrases.

    A graph in Neo4j opens in Neo4j Browser. A graph file prints as a tree.

    Example: graphnlp explore "the car park"
    """
    from graphnlp.api.graph import open_graph
    from graphnlp.explore.browser import MOST_DRAWN

    if link and tree:
        raise InputError("Give --link or --tree, not both.")
    with open_graph(graph, name=name) as opened:
        view = opened.view(phrase, text=text)
    if view.root is not None and not tree:
        view = view.within(MOST_DRAWN)
        _show_in_browser(view, graph, browser, opening=not link)
    elif link:
        raise InputError(
            "Browser needs the graph in Neo4j: run `graphnlp neo4j up` and `graphnlp copy "
            f"{graph} bolt://localhost:7687`, then give that address as --graph."
        )
    else:
        _print_tree(view)
    if view.left_out:
        say(f"{view.left_out:,} weaker phrases are left out. Explore fewer words to see them.")


def _show_in_browser(view: "View", address: str, browser: str | None, *, opening: bool) -> None:
    from graphnlp.explore.browser import link_to, open_link
    from graphnlp.stores.local_server.server import credentials_for

    link = link_to(view, address, browser=browser)
    echo(link)
    if opening:
        say("Opening Browser." if open_link(link, address) else "Open that link in a web browser.")
    if not (login := credentials_for(address)):
        say("Sign in, then press the blue triangle. docs/how-to/explore.md has the colours.")
    elif sys.stderr.isatty():
        say(f"If Browser asks, the username is {login[0]} and the password is {login[1]}")
    else:
        say("If Browser asks for a login, `graphnlp neo4j status` shows it.")


def _print_tree(view: "View") -> None:
    from graphnlp.explore.tree import branches

    for heading, phrases in view.sections.items():
        rows = [(rules + one_line(phrase.text), phrase) for rules, phrase in branches(phrases)]
        width = max(len(start) for start, _ in rows)
        echo(one_line(heading))
        for start, phrase in rows:
            line = f"{start:{width}}  {one_line(_described(phrase))}"
            echo(style(line, bold=True) if phrase in view.focus else line)


def _described(phrase: "Phrase") -> str:
    counts = ", ".join(f"{count:,} {label}" for label, count in phrase.counts.items() if count)
    leaning = f": leans to {phrase.leans}, LR {phrase.lr:.1f}" if phrase.leans else ""
    theirs = f"; base: {by_label(phrase.base_counts)}" * bool(phrase.base_counts)
    return (counts or f"{phrase.comments:,} unlabelled") + theirs + leaning
