"""Writing an evaluation's scores, predictions and plots to files."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa

from graphnlp._plumbing.output import STANDARD_STREAM, refuse_overwriting
from graphnlp.errors import InputError
from graphnlp.evaluation.results import Evaluation, Row
from graphnlp.tables.writing import write_table


def check_targets(
    *, scores: str | None, predictions: str | None, plot: str | None, inputs: Sequence[object]
) -> None:
    """Refuse, before any work is done, a file that would replace an input or another output."""
    targets = [target for target in (scores, predictions, plot) if target is not None]
    if len({Path(target).expanduser().resolve() for target in targets}) < len(targets):
        raise InputError("Give --output, --predictions and --plot different names.")
    for target in set(targets) - {STANDARD_STREAM}:
        refuse_overwriting(target, inputs)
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
    write_table(pa.table({name: [row.get(name) for row in rows] for name in headings}), target)
