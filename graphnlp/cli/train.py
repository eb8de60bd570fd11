"""graphnlp train: grow a graph from comments."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from graphnlp.cli import options
from graphnlp.cli.console import say, say_all, showing_progress

_FEW_COMMENTS = 5
_FLAGS = {
    "context": "--context",
    "id": "--id",
    "topics": "--topics",
    "ratings": "--rating",
    "score": "--score",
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
    base: Annotated[
        str | None, Option(help="A graph to start from, such as starter. Labels are then optional.")
    ] = None,
    score: Annotated[
        str | None, Option(metavar="COL", help="With --base, a tick box that hints at the label.")
    ] = None,
    kind: Annotated[list[str] | None, Option(help=options.KIND_HELP)] = None,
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
    """Grow a graph of phrases from labelled comments, or adapt a base to unlabelled ones.

    Example: graphnlp train survey.xlsx --text Comment --label Sentiment --context Question
    """
    from graphnlp.api.training import mode_of, train_into
    from graphnlp.corpora import with_named_corpora
    from graphnlp.graph.description import headline
    from graphnlp.graph.questions import kind_note
    from graphnlp.stores.locations import store_at
    from graphnlp.tables.columns import columns_named
    from graphnlp.tables.questions import KINDS, plain_question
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
        score=score,
        label_map=parse_label_map(label_map or ()),
    )
    mode, store = mode_of(add=add, replace=replace), store_at(graph, name)
    sources, columns = with_named_corpora(files, named, local_copy=local_copy)
    tables = listed(sources, **reading)
    chosen = text_settings(**settings) if settings else None
    with showing_progress() as progress:
        trained = train_into(
            store, tables, columns, chosen, base=base, kind=kind, mode=mode, progress=progress
        )
    say(f"Rows: {trained.row_counts}.")
    if trained.lessons_kept:
        say(f"Lessons kept from the old graph: {trained.lessons_kept:,}.")
    if lost := [f"{what} ({count:,})" for what, count in trained.lessons_lost.items()]:
        say(f"Lessons that no longer apply, as the new graph lacks: {', '.join(lost)}.")
    if dropped := [flag for role, flag in _FLAGS.items() if role in trained.roles_dropped]:
        say(f"The old graph had {', '.join(dropped)}, and this one has not. Name each to keep it.")
    header, kinds = store.snapshot().header, store.snapshot().questions.kinds
    rare = [label for label, total in header.totals.items() if total < _FEW_COMMENTS]
    if header.base:
        asked = {plain_question(question): question for question in header.questions}
        taken = {question: kinds.get(plain) for plain, question in asked.items()}
        say_all(kind_note(question, kind) for question, kind in taken.items() if kind in KINDS)
    elif rare:
        say(
            f"Labels with under {_FEW_COMMENTS} comments: {', '.join(rare)}. "
            "Add examples of each, or correct any that is a slip of the keyboard."
        )
    if header.rare_topics:
        say(f"Topics with too few comments to learn: {', '.join(header.rare_topics)}.")
    say(f"The graph at {store} has {headline(header)}.")
