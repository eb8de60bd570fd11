"""graphnlp explain: one verdict, with all its working."""

from typing import Annotated, Any

from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import one_comment, print_json, say_all


@options.with_choices
def explain(
    *,
    words: Annotated[list[str], Argument(metavar="TEXT", help="One comment.")],
    context: options.ContextOption = None,
    feature: options.FeatureValues = None,
    examples: Annotated[int, Option(min=0, help="Training comments to show for each phrase.")] = 2,
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    choices: dict[str, Any],
) -> None:
    """Show a comment's evidence: its phrases, their counts, and the comments behind them.

    Example: graphnlp explain "Kind nurses but the food was cold"
    """
    from graphnlp.api.graph import open_graph

    comment = one_comment(words) or ""
    opened = open_graph(graph, name=name)
    features = options.pairs(feature, "--feature")
    verdict = opened.explain(comment, context, features=features, **choices)
    if as_json:
        print_json(verdict.to_dict())
    else:
        from graphnlp.cli.printing.explanation import print_explanation

        print_explanation(opened, verdict, examples=examples)
    say_all(opened.about_questions([context] if context else [], choices.get("kind")))
