"""graphnlp demo: see it work, with nothing written anywhere."""

import typer

from graphnlp.cli.console import say

_COMMENTS = (
    "The midwives were wonderful and explained everything",
    "Nobody answered my buzzer and the recepshunist was rude",
    "Kind nurses but the food was cold",
)


def demo() -> None:
    """Train on the sample comments, then classify and explain a few others.

    Example: graphnlp demo
    """
    from graphnlp._plumbing.resources import DATA
    from graphnlp.api.training import train
    from graphnlp.cli.printing.explanation import print_explanation
    from graphnlp.cli.printing.verdict import print_verdict
    from graphnlp.graph.description import headline

    say("Training on the sample, which is model-written and model-labelled.")
    graph = train(DATA / "sample.csv", context="question")
    say(f"The graph has {headline(graph.header)}.\n")
    for comment in _COMMENTS[:-1]:
        typer.echo(f'$ graphnlp classify "{comment}"')
        print_verdict(graph.explain(comment))
        typer.echo()
    typer.echo(f'$ graphnlp explain "{_COMMENTS[-1]}"')
    print_explanation(graph, graph.explain(_COMMENTS[-1]), examples=1)
    say("To keep this graph and try your own comments: graphnlp train sample")
