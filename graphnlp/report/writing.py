"""Writing a report's files, and over nothing that matters."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from graphnlp._plumbing.output import Target, output_file, refuse_overwriting
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.errors import InputError
from graphnlp.report.about import advice
from graphnlp.report.answers import read_answers
from graphnlp.report.findings import Findings
from graphnlp.report.labels import followed_label
from graphnlp.report.listing import Listing
from graphnlp.report.outline import Outline, Request
from graphnlp.report.page import page
from graphnlp.report.sheets import sheets
from graphnlp.report.workbook import is_untouched_report, write_workbook
from graphnlp.tables.row_counts import RowCounts


@dataclass(frozen=True)
class Written:
    paths: list[Path]
    row_counts: RowCounts
    notes: list[str]
    """For whoever asked for the report."""


class Report:
    """One that has been worked out, and can be written anywhere."""

    def __init__(self, request: Request, outline: Outline, progress: Progress = unseen) -> None:
        if request.policy.scope != "review":
            raise InputError("A report counts whole comments: leave out --scope.")
        positive = followed_label(request.classifier.graph.header, request.policy.positive)
        request = replace(request, policy=replace(request.policy, positive=positive))
        progress("Classifying", 0, None)
        self.findings = Findings(request, outline, read_answers(request, outline), positive)
        progress("Writing the report", 0, None)
        self._listing = Listing(self.findings) if outline.comments else None

    def write_page(self, file: BinaryIO, *, workbook: str) -> None:
        """`workbook` is the name of the file that will lie beside it."""
        file.write(page(self.findings, self._listing, workbook=workbook).encode())

    def write_workbook(self, file: BinaryIO) -> None:
        write_workbook(sheets(self.findings, self._listing), self.findings.outline.title, file)


def write_report(
    request: Request, target: Target, outline: Outline, *, progress: Progress = unseen
) -> Written:
    """Write NAME.html and a workbook beside it, or NAME.xlsx alone."""
    paths = _paths(Path(target).expanduser(), request)
    report = Report(request, outline, progress)
    with output_file(paths[0]) as first:
        if len(paths) == 1:
            report.write_workbook(first)
        else:
            report.write_page(first, workbook=paths[1].name)
            with output_file(paths[1]) as second:
                report.write_workbook(second)
    return Written(paths, report.findings.answers.row_counts, list(advice(report.findings)))


def _paths(target: Path, request: Request) -> list[Path]:
    sources = [file.source for file in request.files]
    named = [Path(each).resolve() for each in sources if isinstance(each, str | os.PathLike)]
    if not sources:
        raise InputError("There is nothing to report: name at least one file.")
    if twice := [path for path in named if named.count(path) > 1]:
        raise InputError(f"{twice[0].name} is named twice, and would count twice: name it once.")
    refuse_overwriting(target, sources)
    if target.suffix.lower() == ".xlsx":
        return [target]
    if target.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Cannot write a report to {target}: end its name with .html or .xlsx.")
    beside = [target.with_name(f"{target.stem}{ending}.xlsx") for ending in ("", "-report")]
    for workbook in beside:
        if not workbook.exists() or is_untouched_report(workbook):
            refuse_overwriting(workbook, sources)
            return [target, workbook]
    raise InputError(
        f"The workbook would replace {' or '.join(map(str, beside))}, which hold other work: "
        "choose another name for the output."
    )
