"""Cleaning a comment or a file, as a graph would or as text settings say."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import pyarrow as pa

from graphnlp._plumbing.output import Target
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.graph.inputs import Inputs
from graphnlp.graph.snapshot import Snapshot
from graphnlp.tables.arrow import from_strings
from graphnlp.tables.columns import Columns, Headings, columns_named
from graphnlp.tables.reading import Source, with_options
from graphnlp.tables.row_counts import RowCounts
from graphnlp.text.settings import TextSettings
from graphnlp.text.steps import Steps, steps_of
from graphnlp.text.texts import Texts
from graphnlp.text.vocabulary import Vocabulary
from graphnlp.verdicts.files import CommentFile, Results, write_with_results


@dataclass(frozen=True)
class Cleaner:
    settings: TextSettings
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    as_spelt: Sequence[str] = ()
    remembered: Columns = field(default_factory=Columns)

    @classmethod
    def of(cls, graph: Snapshot) -> Self:
        """One that reads text as this graph does, spelling included."""
        taught = [lesson.text for lesson in graph.lessons]
        return cls(graph.header.settings, graph.vocabulary, taught, graph.header.columns)

    def steps(self, text: str) -> Steps:
        return self._steps(Texts.of([text]))[0]

    def clean_file(
        self,
        source: Source,
        output: Target,
        *,
        text: Headings = None,
        every_step: bool = False,
        progress: Progress = unseen,
        **reading: str | None,
    ) -> RowCounts:
        """Write every row with its text `cleaned`, and if asked a column for each earlier step."""
        headings = list(enumerate([*Steps._fields[:-1], "cleaned"]))[0 if every_step else -1 :]

        def work(inputs: Inputs) -> Results:
            rows = self._steps(inputs.texts)
            columns = {name: from_strings(row[at] or "" for row in rows) for at, name in headings}
            blank = sum(row.missing_data is None for row in rows)
            return Results(
                pa.table(columns), RowCounts(len(rows)).setting_aside("no-comment", blank)
            )

        file = CommentFile(
            with_options(source, **reading), columns_named(text=text), self.remembered
        )
        return write_with_results(file, output, work, stage="Cleaning", progress=progress)

    def _steps(self, texts: Texts) -> list[Steps]:
        return steps_of(texts, self.settings, self.vocabulary, as_spelt=self.as_spelt)
