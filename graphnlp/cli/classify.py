"""graphnlp classify: a verdict for one comment, or for every row of a file."""

import sys
from typing import Annotated, Any

from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import one_comment, print_json, say, say_all, showing_progress
from graphnlp.errors import InputError


@options.with_choices
@options.with_reading
def classify(
    *,
    words: Annotated[
        list[str] | None, Argument(metavar="[TEXT]", help="One comment, or - for a comment a line.")
    ] = None,
    source: Annotated[str | None, Option("--input", metavar="FILE", help="A table.")] = None,
    target: Annotated[
        str, Option("--output", metavar="FILE", help="The table again, with verdicts.")
    ] = "-",
    text: options.TextColumns = None,
    context: options.ContextOption = None,
    feature: options.FeatureValues = None,
    doubtful: Annotated[
        int | None, Option(min=1, metavar="N", help="Write only the N most worth labelling.")
    ] = None,
    threads: Annotated[int | None, Option(min=1, help="By default, one for each core.")] = None,
    as_json: options.JsonOption = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    choices: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Classify one comment, standard input or a file, with evidence and flags.

    Example: graphnlp classify --input march.xlsx --output march-classified.xlsx
    """
    from graphnlp.api.graph import open_graph
    from graphnlp.cli.printing.verdict import print_verdict

    comment = one_comment(words)
    if comment is not None and source is not None:
        raise InputError("Give a comment or --input, not both.")
    if comment is None and source is None and sys.stdin.isatty():
        raise InputError("Give a comment in quotes, or --input FILE.")
    opened, features = open_graph(graph, name=name), options.pairs(feature, "--feature")
    if comment is not None and comment != "-":
        if target != "-" or doubtful:
            raise InputError("--output and --doubtful go with --input, not with one comment.")
        verdict = opened.explain(comment, context, features=features, **choices)
        print_json(verdict.to_dict()) if as_json else print_verdict(verdict)
        say_all(opened.about_questions([context] if context else [], choices.get("kind")))
    elif features:
        raise InputError("--feature goes with one comment. A file gives features in its columns.")
    elif as_json:
        if target != "-" or doubtful:
            raise InputError("--json prints. For a file of JSON, give --output a name in .jsonl.")
        from graphnlp.verdicts.policy import policy_for
        from graphnlp.verdicts.urgent import Urgent

        file, urgent = opened.comment_file(source or "-", text, context, **reading), Urgent()
        for verdict in opened.explain_file(file, **choices):
            print_json(verdict.to_dict())
            urgent.add(flag.flag for flag in verdict.flags)
        say_all(opened.about_file(file, policy_for(**choices)))
        if opened.header.settings.english:
            say(f"{urgent}.")
    else:
        with showing_progress() as progress:
            classified = opened.classify_file(
                source or "-",
                target,
                text=text,
                context=context,
                doubtful=doubtful,
                threads=threads,
                progress=progress,
                **reading,
                **choices,
            )
        say_all([f"Rows: {classified.row_counts}.", *classified.notes])
        if classified.urgent:
            say(f"{classified.urgent}.")
