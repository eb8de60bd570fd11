"""Classifying texts and files."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain
from threading import Lock
from typing import TYPE_CHECKING, Any

from graphnlp._plumbing.output import STANDARD_STREAM, Target, refuse_overwriting
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.api.base import GraphBase
from graphnlp.errors import InputError
from graphnlp.graph.inputs import Inputs, OneOrEach
from graphnlp.tables.columns import Headings, columns_named
from graphnlp.tables.questions import Kinds, kinds_given
from graphnlp.tables.row_counts import RowCounts
from graphnlp.verdicts.explaining import explain, explain_texts
from graphnlp.verdicts.policy import Policy, policy_for
from graphnlp.verdicts.predicting import predicted
from graphnlp.verdicts.verdict import Verdict

if TYPE_CHECKING:
    import pandas as pd

    from graphnlp.tables.reading import Source
    from graphnlp.verdicts.files import CommentFile, Results
    from graphnlp.verdicts.urgent import Urgent

Features = Mapping[str, OneOrEach] | None

_EXPLAINED_BYTES = 1 << 13


@dataclass(frozen=True)
class Classified:
    row_counts: RowCounts
    notes: list[str]
    """What whoever asked should know."""
    urgent: "Urgent | None"
    """The comments that need reading today. Only an English graph looks for them."""


class Classifying(GraphBase):
    """`context` is the survey question that a text answers. `choices` are those of `policy_for`."""

    def predict(
        self,
        texts: Iterable[str],
        context: OneOrEach = None,
        *,
        features: Features = None,
        threads: int | None = None,
        **choices: Any,
    ) -> list[str]:
        """Each text's label, or "" where it has none. A graph with only topics gives those."""
        return self.predicted(Inputs.of(texts, context, features), policy_for(**choices), threads)

    def predicted(self, inputs: Inputs, policy: Policy, threads: int | None = None) -> list[str]:
        """`predict`, for comments that have been read already."""
        if policy.scope != "review":
            raise InputError("predict gives one label a text. For another scope, call classify.")
        parts = self.using(
            lambda c: c.map(predicted, inputs, policy, evidence=False, threads=threads), policy
        )
        return list(chain.from_iterable(parts))

    def classify(
        self,
        texts: Iterable[str],
        context: OneOrEach = None,
        *,
        features: Features = None,
        details: bool = False,
        threads: int | None = None,
        **choices: Any,
    ) -> "pd.DataFrame":
        """A row for each text, or for each of its sentences or phrases, under the text's index.

        `details` adds every label's probability, and the label of each topic.
        """
        import pandas as pd

        inputs, policy = Inputs.of(texts, context, features), policy_for(**choices)
        table, _, rows = self.tabulate(inputs, policy, details=details, threads=threads)
        frame: pd.DataFrame = table.to_pandas(
            types_mapper=lambda t: pd.Int64Dtype() if t == "int64" else None
        )
        index = texts.index if isinstance(texts, pd.Series) else pd.RangeIndex(len(inputs))
        return frame.set_axis(index if rows is None else index[rows])

    def explain(
        self, text: str, context: str | None = None, *, features: Features = None, **choices: Any
    ) -> Verdict:
        """One text's verdict, with all its evidence."""
        inputs, policy = Inputs.of([text], context, features), policy_for(**choices)
        return self.using(lambda classifier: explain(classifier, inputs, policy), policy)

    def classify_file(
        self,
        source: "Source",
        output: Target = STANDARD_STREAM,
        *,
        text: Headings = None,
        context: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        doubtful: int | None = None,
        threads: int | None = None,
        progress: Progress = unseen,
        **choices: Any,
    ) -> Classified:
        """Write every row with its verdict, or only the `doubtful` comments most worth labelling.

        `context` is the column of questions, or the one question that every row answers.
        """
        from graphnlp.tables.writing import write_table
        from graphnlp.verdicts.files import write_with_results
        from graphnlp.verdicts.review.workbook import for_labelling, for_verdicts
        from graphnlp.verdicts.urgent import Urgent

        file = self.comment_file(source, text, context, sheet=sheet, encoding=encoding)
        policy = policy_for(**choices)
        refuse_overwriting(output, [source, *self.store.files, choices.get("keywords")])
        urgent, counting = Urgent() if self.header.settings.english else None, Lock()

        def work(inputs: Inputs) -> "Results":
            results = self.tabulate(inputs, policy, threads=1)
            if urgent:
                with counting:
                    urgent.add_all(results)
            return results

        if doubtful is None:
            counts = write_with_results(
                file,
                output,
                work,
                stage="Classifying",
                threads=threads,
                progress=progress,
                design=for_verdicts(self.header, file.headings),
            )
        elif self.labels and policy.scope == "review":
            from graphnlp.verdicts.review.doubtful import doubtful_in

            table, counts = doubtful_in(file, work, doubtful)
            write_table(table, output, design=for_labelling(self.header))
        else:
            raise InputError(
                "--doubtful ranks whole comments by their label, so it needs labels and no --scope."
            )
        return Classified(counts, self.about_file(file, policy), urgent)

    def explain_file(self, file: "CommentFile", **choices: Any) -> Iterator[Verdict]:
        policy = policy_for(**choices)
        for inputs in file.inputs():
            for part in map(inputs.part, inputs.blocks(_EXPLAINED_BYTES)):
                yield from self.using(partial(explain_texts, inputs=part, policy=policy), policy)

    def tabulate(
        self, inputs: Inputs, policy: Policy, *, details: bool = False, threads: int | None = None
    ) -> "Results":
        """`classify`, in Arrow."""
        from graphnlp.verdicts.tabulating import tabulate

        return self.using(
            lambda c: tabulate(c, inputs, policy, details=details, threads=threads), policy
        )

    def comment_file(
        self, source: "Source", text: Headings, context: str | None, **reading: str | None
    ) -> "CommentFile":
        """A table whose columns are those named, or else those that the graph was trained with."""
        from graphnlp.tables.reading import with_options
        from graphnlp.verdicts.files import CommentFile

        graph, named = self.store.snapshot(), columns_named(text=text, context=context)
        return CommentFile(
            with_options(source, **reading), named, graph.header.columns, graph.questions.knows
        )

    def about_file(self, file: "CommentFile", policy: Policy) -> list[str]:
        """What a user should know of a file that has been read."""
        from graphnlp.verdicts.unfamiliar import unfamiliarity

        unlike = self.using(lambda classifier: unfamiliarity(classifier, file.sample), policy)
        return [*unlike, *self.about_questions(file.questions, policy.kinds)]

    def about_questions(self, questions: Iterable[str], kind: Kinds = None) -> list[str]:
        """What a user should know of how these questions are taken."""
        return self.store.snapshot().questions.notes(questions, kinds_given(kind))
