"""Writing an evaluation's scores, predictions and plots to files."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from graphnlp.errors import InputError
from graphnlp.evaluation.results import Evaluation, Row
from graphnlp.tables.reading import STANDARD_STREAM, Source
from graphnlp.tables.writing import refuse_overwriting, table_writer


def check_targets(
    *, scores: str | None, predictions: str | None, plot: str | None, inputs: Sequence[Source]
) -> None:
    """Refuse, before any work is done, a file that would replace an input or another output."""
    targets = [target for target in (scores, predictions, plot) if target is not None]
    if len({Path(target).expanduser().resolve() for target in targets}) < len(targets):
        raise InputError("Give --output, --predictions and --plot different names.")
    for target in set(targets) - {STANDARD_STREAM}:
        refuse_overwriting(Path(target).expanduser(), inputs)
    if plot is not None:
        from graphnlp.evaluation.plots import check_plot_name

        check_plot_name(plot)


def save(
    evaluation: Evaluation,
    *,
    scores: str | None = None,
    predictions: str | None = None,
    plot: str | None = None,
) -> None:
    if scores is not None:
        _write(evaluation.scores(), scores)
    if predictions is not None:
        _write(evaluation.predictions(), predictions)
    if plot is not None:
        from graphnlp.evaluation.plots import save_plots

        save_plots(evaluation, plot)


def _write(rows: list[Row], target: str) -> None:
    headings = dict.fromkeys(heading for row in rows for heading in row)
    with table_writer(target, inputs=[]) as writer:
        writer.write(pa.table({name: [row.get(name) for row in rows] for name in headings}))
