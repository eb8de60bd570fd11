"""Writing an evaluation to files: its scores, predictions, plots, working and prompt."""

import sys
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

import pyarrow as pa

from graphnlp._plumbing.output import STANDARD_STREAM, output_file, refuse_overwriting
from graphnlp.errors import InputError
from graphnlp.evaluation.results import Evaluation, Row
from graphnlp.evaluation.working import working_page, working_rows
from graphnlp.tables.archives import WEB_PAGES
from graphnlp.tables.writing import write_table


@dataclass(frozen=True, kw_only=True)
class Outputs:
    scores: str | None = None
    predictions: str | None = None
    plot: str | None = None
    working: str | None = None
    prompt: str | None = None

    @property
    def prints(self) -> bool:
        return STANDARD_STREAM in astuple(self)

    def check(self, inputs: Sequence[object]) -> None:
        """Refuse, before any work, a file that would replace an input or another output."""
        targets = [target for target in astuple(self) if target is not None]
        if len({Path(target).expanduser().resolve() for target in targets}) < len(targets):
            raise InputError("Give each file to write a different name.")
        for target in set(targets) - {STANDARD_STREAM}:
            refuse_overwriting(target, inputs)
        if self.plot is not None:
            from graphnlp.evaluation.plots import check_plot_name

            check_plot_name(self.plot)

    def save(self, evaluation: Evaluation) -> None:
        if self.scores is not None:
            _write_rows(evaluation.scores(), self.scores)
        if self.predictions is not None:
            _write_rows(evaluation.predictions(), self.predictions)
        if self.prompt is not None:
            _write_text(evaluation.prompt(), self.prompt)
        if self.working is not None and self.working.lower().endswith(tuple(WEB_PAGES)):
            _write_text(working_page(evaluation), self.working)
        elif self.working is not None:
            _write_rows(working_rows(evaluation), self.working)
        if self.plot is not None:
            from graphnlp.evaluation.plots import save_plots

            save_plots(evaluation, self.plot)


def _write_rows(rows: list[Row], target: str) -> None:
    headings = dict.fromkeys(heading for row in rows for heading in row)
    write_table(pa.table({name: [row.get(name) for row in rows] for name in headings}), target)


def _write_text(text: str, target: str) -> None:
    if target == STANDARD_STREAM:
        sys.stdout.write(text)
        return
    with output_file(target) as file:
        file.write(text.encode())
