"""graphnlp train: grow a graph from labelled comments."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import say, showing_progress

_FEW_COMMENTS = 5
_FLAGS = {
    "context": "--context",
    "id": "--id",
    "topics": "--topics",
    "ratings": "--rating",
    "features": "--feature",
}


@options.with_text_settings
@options.with_reading
def train(
    *,
    files: Annotated[
        list[str], Argument(help="Tables or folders; or sample, nhs-fft or movie-reviews.")
    ],
    text: options.TextColumns = None,
    label: options.LabelColumn = None,
    context: options.ContextOption = None,
    id: options.IdColumn = None,
    topics: options.TopicColumns = None,
    rating: options.RatingColumns = None,
    feature: options.FeatureColumns = None,
    label_map: options.LabelMap = None,
    local_copy: Annotated[
        Path | None,
        Option("--from", help="A local copy of a named corpus, instead of fetching it."),
    ] = None,
    add: Annotated[bool, Option("--add", help="Add to the graph that is there.")] = False,
    replace: Annotated[bool, Option("--replace", help="Replace any graph that is there.")] = False,
    graph: options.GraphOption = options.DEFAULT_GRAPH,
    name: options.NameOption = None,
    settings: dict[str, Any],
    reading: dict[str, Any],
) -> None:
    """Grow a graph of phrases from labelled comments.

    Example: graphnlp train survey.xlsx --text Comment --label Sentiment --context Question
    """
    from graphnlp.api.training import mode_of, train_into
    from graphnlp.corpora import with_named_corpora
    from graphnlp.graph.description import headline
    from graphnlp.stores.locations import store_at
    from graphnlp.tables.columns import columns_named
    from graphnlp.tables.reading import listed
    from graphnlp.tables.targets import parse_label_map
    from graphnlp.text.settings import text_settings

    named = columns_named(
        text=text,
        label=label,
        context=context,
        id=id,
        topics=topics,
        ratings=rating,
        features=feature,
        label_map=parse_label_map(label_map or ()),
    )
    mode, store = mode_of(add=add, replace=replace), store_at(graph, name)
    sources, columns = with_named_corpora(files, named, local_copy=local_copy)
    tables = listed(sources, **reading)
    chosen = text_settings(**settings) if settings else None
    with showing_progress() as progress:
        trained = train_into(store, tables, columns, chosen, mode=mode, progress=progress)
    say(f"Rows: {trained.row_counts}.")
    if trained.lessons_kept:
        say(f"Lessons kept from the old graph: {trained.lessons_kept:,}.")
    if lost := [f"{what} ({count:,})" for what, count in trained.lessons_lost.items()]:
        say(f"Lessons that no longer apply, as the new graph lacks: {', '.join(lost)}.")
    if dropped := [flag for role, flag in _FLAGS.items() if role in trained.roles_dropped]:
        say(f"The old graph had {', '.join(dropped)}, and this one has not. Name each to keep it.")
    header = store.snapshot().header
    if rare := [label for label, total in header.totals.items() if total < _FEW_COMMENTS]:
        say(
            f"Labels with under {_FEW_COMMENTS} comments: {', '.join(rare)}. "
            "Add examples of each, or correct any that is a slip of the keyboard."
        )
    if header.rare_topics:
        say(f"Topics with too few comments to learn: {', '.join(header.rare_topics)}.")
    say(f"The graph at {store} has {headline(header)}.")
