"""Checking a graph on a user's own comments."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

from graphnlp._plumbing.output import Target, refuse_overwriting
from graphnlp.api.classifying import Classifying
from graphnlp.graph.inputs import Inputs
from graphnlp.tables.columns import Headings
from graphnlp.verdicts.policy import policy_for

if TYPE_CHECKING:
    import pyarrow as pa

    from graphnlp.evaluation.check import Check
    from graphnlp.tables.reading import Source


class Checking(Classifying):
    def blind_sample(
        self,
        source: "Source",
        output: Target | None = None,
        *,
        size: int = 50,
        seed: int = 0,
        text: Headings = None,
        context: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        **choices: Any,
    ) -> "pa.Table":
        """Comments drawn at random, with a blank `label` to fill in for `graphnlp.check`."""
        from graphnlp.evaluation.blind_sample import draw
        from graphnlp.tables.table import Table
        from graphnlp.tables.writing import write_table
        from graphnlp.verdicts.review.workbook import for_labelling

        def predict(inputs: Inputs) -> list[str]:
            return self.predicted(inputs, policy_for(**choices))

        file = self.comment_file(source, text, context, sheet=sheet, encoding=encoding)
        name = Path(source).name if isinstance(source, str | os.PathLike) else "the export"
        name = source.name if isinstance(source, Table) else name
        sample = draw(file.inputs(), predict, self.header, source=name, size=size, seed=seed)
        if output is not None:
            refuse_overwriting(output, [source, *self.store.files])
            write_table(sample, output, design=for_labelling(self.header))
        return sample

    def checked(self) -> str:
        """What the last check of this graph found, if there has been one."""
        from graphnlp.evaluation.check import Check

        check = Check.recall(self.header.version)
        return " ".join(check.sentences() if check else ())


def check(sample: "Source", **reading: str | None) -> "Check":
    """The accuracy and true shares that a labelled sample shows. Reports quote it from now on."""
    from graphnlp.evaluation.blind_sample import read
    from graphnlp.tables.reading import read_table, with_options

    checked = read(read_table(with_options(sample, **reading)))
    checked.remember()
    return checked
