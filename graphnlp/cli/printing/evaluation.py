"""An evaluation, laid out for a terminal."""

from collections.abc import Iterable, Iterator, Sequence

from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from graphnlp.cli.console import one_line
from graphnlp.evaluation.metrics import RatingScores
from graphnlp.evaluation.results import Evaluation
from graphnlp.evaluation.scores import MethodScores, TopicScores

_MISTAKES, _QUOTED = 5, 60
_PIPED_WIDTH = 400
_CLASS_HEADINGS = "precision", "recall", "F1", "comments"


def present(evaluation: Evaluation) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = _PIPED_WIDTH
    for number, (title, part) in enumerate(_parts(evaluation)):
        console.print(Text("\n" * (number > 0) + one_line(title), "bold"))
        console.print(part)


def _parts(evaluation: Evaluation) -> Iterator[tuple[str, RenderableType]]:
    if methods := evaluation.methods:
        if evaluation.protocol == "leave-one-out":
            yield f"Each target's probability of {evaluation.positive}", _targets(evaluation)
        first, scores = next(iter(methods.items()))
        labelled = sum(each.comments for each in scores.labels.values())
        yield f"Scores on {labelled:,} labelled comments", _summary(evaluation.with_baseline)
        yield "Each true label, and what it was taken for", _labels(methods)
        if scores.threshold:
            yield f"For classify --threshold, to find {evaluation.positive}", _thresholds(methods)
        if scores.mistakes:
            yield f"The most confident mistakes of {first}", _mistakes(scores)
    if topics := evaluation.topics:
        title = f"Topics: macro F1 {topics.macro_f1:.3f}, micro F1 {topics.micro_f1:.3f}"
        yield title, _topics(topics)
    if evaluation.ratings:
        yield "Ratings", _ratings(evaluation.ratings)


def _summary(methods: dict[str, MethodScores]) -> Table:
    headings = "accuracy", "95% range", "macro F1", "AUC", "Brier", "ECE", "coverage", "seconds"
    rows = (
        (
            *(name, s.accuracy, "{:.3f}-{:.3f}".format(*s.interval), s.macro_f1, s.auc, s.brier),
            *(s.ece, f"{s.coverage:.1%}", None if s.seconds is None else f"{s.seconds:.2f}"),
        )
        for name, s in methods.items()
    )
    return _table(("method", *headings), rows, words={0})


def _labels(methods: dict[str, MethodScores]) -> Table:
    rows = (
        (method, label, *each, *scores.confusion[label].values())
        for method, scores in methods.items()
        for label, each in scores.labels.items()
    )
    taken_for = [f"as {label}" for label in next(iter(methods.values())).labels]
    return _table(("method", "label", *_CLASS_HEADINGS, *taken_for), rows, words={0, 1})


def _thresholds(methods: dict[str, MethodScores]) -> Table:
    rows = (
        (name, f"{found.threshold:g}", found.recall, found.precision)
        for name, scores in methods.items()
        if (found := scores.threshold)
    )
    return _table(("method", "threshold", "recall", "precision"), rows, words={0})


def _mistakes(scores: MethodScores) -> Table:
    rows = (
        (each.label, each.predicted, each.probability, _quoted(each.text))
        for each in scores.mistakes[:_MISTAKES]
    )
    return _table(("label", "predicted", "probability", "comment"), rows, words={0, 1, 3})


def _targets(evaluation: Evaluation) -> Table:
    names = [f"{method}: probability_{evaluation.positive}" for method in evaluation.methods]
    rows = (
        (number, row["label"], *(row[name] for name in names), _quoted(row["text"]))
        for number, row in enumerate(evaluation.predictions(), 1)
    )
    return _table(
        ("target", "label", *evaluation.methods, "comment"), rows, words={1, len(names) + 2}
    )


def _topics(topics: TopicScores) -> Table:
    rows = ((topic, *scores) for topic, scores in topics.each.items())
    return _table(("topic", *_CLASS_HEADINGS), rows, words={0})


def _ratings(ratings: dict[str, RatingScores]) -> Table:
    rows = ((aspect, *scores) for aspect, scores in ratings.items())
    return _table(("aspect", "macro F1", "MSE", "comments"), rows, words={0})


def _table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, words: set[int]) -> Table:
    """The columns numbered in `words` are set to the left, and figures to the right."""
    table = Table(box=None, pad_edge=False, collapse_padding=True, header_style="underline")
    for number, heading in enumerate(headings):
        justify = "left" if number in words else "right"
        table.add_column(Text(one_line(heading)), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in rows:
        table.add_row(*(Text(_cell(cell)) for cell in row))
    return table


def _cell(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.3f}"
    return "-" if cell is None else f"{cell:,}" if isinstance(cell, int) else one_line(str(cell))


def _quoted(text: str) -> str:
    line = one_line(text)
    return line if len(line) <= _QUOTED else f"{line[: _QUOTED - 3]}..."
