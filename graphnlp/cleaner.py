"""Cleaning a comment or a file, as a graph would or as text settings say."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import pyarrow as pa

from graphnlp.api import Graph
from graphnlp.columns import Columns
from graphnlp.files import Target, by_column
from graphnlp.progress import Progress, unseen
from graphnlp.tables.account import Account
from graphnlp.tables.arrays import from_strings
from graphnlp.tables.corpus import texts_of
from graphnlp.tables.reading import Source, stream_table
from graphnlp.tables.writing import table_writer, with_results
from graphnlp.text.settings import TextSettings
from graphnlp.text.steps import Steps, steps_of
from graphnlp.text.texts import Texts
from graphnlp.text.vocabulary import Vocabulary


@dataclass(frozen=True)
class Cleaner:
    settings: TextSettings
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    as_spelt: Sequence[str] = ()
    remembered: Columns = field(default_factory=Columns)

    @classmethod
    def of(cls, graph: Graph) -> Self:
        """One that reads text as this graph does, spelling included."""
        return graph.store.read(
            lambda snapshot: cls(
                snapshot.header.settings,
                snapshot.vocabulary,
                [lesson.text for lesson in snapshot.lessons],
                snapshot.header.columns,
            )
        )

    def steps(self, text: str) -> Steps:
        return self._steps(Texts.of([text]))[0]

    def clean_file(
        self,
        source: Source,
        target: Target,
        *,
        text: Sequence[str] = (),
        sheet: str | None = None,
        every_step: bool = False,
        progress: Progress = unseen,
    ) -> Account:
        """Write every row with its text `cleaned`, and if asked a column for each earlier step."""
        account = Account()
        with table_writer(target, inputs=[source]) as writer:
            for table in stream_table(source, sheet=sheet, keep_blank_rows=True):
                results = {}
                for texts, _, heading in texts_of(table, Columns(text=(*text,)), self.remembered):
                    rows = self._steps(Texts.from_arrow(texts))
                    results[heading] = _columns(rows, every_step)
                    missing = sum(row.missing_data is None for row in rows)
                    account += Account(len(rows)).setting_aside("no-comment", missing)
                writer.write(with_results(table.data, by_column(results)))
                progress("Cleaning", account.read, None)
        return account

    def _steps(self, texts: Texts) -> list[Steps]:
        return steps_of(texts, self.settings, self.vocabulary, as_spelt=self.as_spelt)


def _columns(rows: list[Steps], every_step: bool) -> pa.Table:
    headings = list(enumerate([*Steps._fields[:-1], "cleaned"]))
    return pa.table(
        {
            heading: from_strings(row[step] or "" for row in rows)
            for step, heading in (headings if every_step else headings[-1:])
        }
    )
