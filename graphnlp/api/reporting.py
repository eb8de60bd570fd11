"""Writing the board's report."""

from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

from graphnlp._plumbing.output import Target, refuse_overwriting
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.api.classifying import Classifying
from graphnlp.tables.columns import Headings
from graphnlp.verdicts.policy import policy_for

if TYPE_CHECKING:
    from graphnlp.report.writing import Written
    from graphnlp.tables.reading import Source


class Reporting(Classifying):
    def report(
        self,
        source: "Source",
        output: Target,
        *,
        text: Headings = None,
        context: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        progress: Progress = unseen,
        **options: Any,
    ) -> "Written":
        """Write NAME.html and a workbook beside it, or NAME.xlsx alone.

        `options` are the fields of `Outline`, such as `by`, and the choices of `classify`.
        """
        from graphnlp.report.comments import Request
        from graphnlp.report.outline import Outline
        from graphnlp.report.writing import write_report

        refuse_overwriting(output, self.store.files)
        asked = {field.name for field in fields(Outline)} & options.keys()
        outline = Outline(**{name: options.pop(name) for name in asked})
        file = self.comment_file(source, text, context, sheet=sheet, encoding=encoding)
        policy = policy_for(**options)
        written = self.using(
            lambda c: write_report(Request(c, file, policy), output, outline, progress=progress),
            policy,
        )
        return replace(written, notes=[*self.about_questions(file.questions), *written.notes])
