"""graphnlp evaluate: score one method or several on comments that they have not seen."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import print_json, say, showing_progress
from graphnlp.errors import InputError


@options.with_text_settings
@options.with_method_options
@options.with_reading
def evaluate(
    *,
    files: Annotated[
        list[str] | None,
        Argument(help="Labelled tables. Without any, --folds uses the graph's own comments."),
    ] = None,
    method: Annotated[
        list[str] | None, Option(help="A method, several joined by commas, or all. Repeatable.")
    ] = None,
    folds: Annotated[
        int | None, Option(metavar="K", help="Train and test K times: cross-validation.")
    ] = None,
    group: Annotated[
        str | None, Option(metavar="COL", help="Keep rows that share this column in one fold.")
    ] = None,
    leave_one_out: Annotated[
        int | None, Option(metavar="N", help="Draw N targets, and judge each without itself.")
    ] = None,
    balanced: Annotated[
        bool, Option("--balanced", help="Draw as many targets of each label.")
    ] = False,
    seed: Annotated[int, Option(help="Chooses the folds or the targets.")] = 0,
    recall: Annotated[
        float | None, Option(help="Find the --threshold that catches this share of --positive.")
    ] = None,
    as_json: options.JsonOption = False,
    output: Annotated[
        str | None, Option(metavar="FILE", help="Write the scores as a table; - prints CSV.")
    ] = None,
    predictions: Annotated[
        str | None, Option(metavar="FILE", help="Write each test comment's probabilities.")
    ] = None,
    plot: Annotated[
        str | None, Option(metavar="FILE", help="Draw ROC, calibration and learning curves.")
    ] = None,
    working: Annotated[
        str | None, Option(metavar="FILE", help="Write every target's working: .html, or a table.")
    ] = None,
    prompt: Annotated[
        str | None, Option(metavar="FILE", help="Write the targets as a prompt for a chat model.")
    ] = None,
    answers: Annotated[
        list[str] | None,
        Option(metavar="FILE", help="Score a chat model's reply to that prompt. Repeatable."),
    ] = None,
    text: options.TextColumns = None,
    label: options.LabelColumn = None,
    context: options.ContextOption = None,
    id: options.IdColumn = None,
    topics: options.TopicColumns = None,
    rating: options.RatingColumns = None,
    feature: options.FeatureColumns = None,
    label_map: options.LabelMap = None,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    choices: dict[str, Any],
    settings: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Score methods on a test file, in folds, or leaving one comment out.

    Example: graphnlp evaluate survey.xlsx --folds 5 --method all --plot curves.png
    """
    from graphnlp.api.evaluation import evaluate
    from graphnlp.cli.printing.evaluation import present
    from graphnlp.corpora import with_named_corpora
    from graphnlp.evaluation.saving import Outputs
    from graphnlp.tables.columns import Columns
    from graphnlp.tables.targets import parse_label_map

    outputs = Outputs(
        scores=output, predictions=predictions, plot=plot, working=working, prompt=prompt
    )
    if as_json and outputs.prints:
        raise InputError("--json prints already. Give a file's name in place of -.")
    named = [path for path in (choices | settings).values() if isinstance(path, Path)]
    outputs.check(inputs=[*(files or ()), *(answers or ()), *named, graph])
    columns = Columns(context=context)
    sources, columns = with_named_corpora(files, columns) if files else ([], columns)
    with showing_progress() as progress:
        evaluation = evaluate(
            sources,
            graph=graph,
            name=name,
            folds=folds,
            group=group,
            leave_one_out=leave_one_out,
            balanced=balanced,
            seed=seed,
            method=method or (),
            recall=recall,
            learning_curve=plot is not None,
            working=working is not None,
            answers=answers or (),
            text=text,
            label=label,
            context=columns.context,
            id=id,
            topics=topics,
            ratings=rating,
            features=feature,
            label_map=parse_label_map(label_map or ()),
            progress=progress,
            **reading,
            **choices,
            **settings,
        )
    say(f"Rows: {evaluation.row_counts}.")
    for warning in evaluation.warnings:
        say(f"Warning: {warning}")
    try:
        outputs.save(evaluation)
    finally:  # the scores are shown even if a file cannot be written
        if as_json:
            print_json(evaluation.to_dict())
        elif not outputs.prints:
            present(evaluation)
