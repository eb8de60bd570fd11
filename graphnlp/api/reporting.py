"""Writing the board's report."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import TYPE_CHECKING, Any

from graphnlp._plumbing.output import Target, refuse_overwriting
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.api.checking import Checking
from graphnlp.tables.columns import Headings
from graphnlp.verdicts.policy import policy_for

if TYPE_CHECKING:
    from graphnlp.report.writing import Written
    from graphnlp.tables.reading import Source


class Reporting(Checking):
    def report(
        self,
        source: "Source | Sequence[Source]",
        output: Target,
        *,
        text: Headings = None,
        context: str | None = None,
        sheet: str | None = None,
        encoding: str | None = None,
        progress: Progress = unseen,
        **options: Any,
    ) -> "Written":
        """Write NAME.html and a workbook beside it, or NAME.xlsx alone, on one table or several.

        `options` are `date`, `date_order`, `by`, `score`, `title`, `min_group`, `comments` and
        `mask`, as on the command line, and the choices of `classify`.
        """
        from graphnlp.report.outline import Outline, Request
        from graphnlp.report.writing import write_report
        from graphnlp.tables.reading import listed

        refuse_overwriting(output, self.store.files)
        asked = {field.name for field in fields(Outline)} & options.keys()
        outline = Outline(**{name: options.pop(name) for name in asked})
        sources = listed(source, sheet=sheet, encoding=encoding)
        files = [self.comment_file(each, text, context) for each in sources]
        policy = policy_for(**options)
        checked = self.checked()
        written = self.using(
            lambda c: write_report(
                Request(c, files, policy, checked), output, outline, progress=progress
            ),
            policy,
        )
        questions = {question for file in files for question in file.questions}
        return replace(
            written, notes=[*self.about_questions(questions, policy.kinds), *written.notes]
        )
