"""Showing how a graph reads text."""

from typing import TYPE_CHECKING, Any

from graphnlp._plumbing.output import Target, refuse_overwriting
from graphnlp.api.base import GraphBase
from graphnlp.tables.row_counts import RowCounts

if TYPE_CHECKING:
    from graphnlp.tables.reading import Source
    from graphnlp.text.steps import Steps


class Cleaning(GraphBase):
    def clean(self, text: str) -> "Steps":
        """A comment after each of the nine steps of cleaning."""
        from graphnlp.verdicts.cleaner import Cleaner

        return self.store.read(Cleaner.of).steps(text)

    def clean_file(self, source: "Source", output: Target, **options: Any) -> RowCounts:
        """Write every row with its text cleaned.

        `options` are `text`, `sheet`, `encoding` and `every_step`, for a column a step.
        """
        from graphnlp.verdicts.cleaner import Cleaner

        refuse_overwriting(output, self.store.files)
        return self.store.read(Cleaner.of).clean_file(source, output, **options)
