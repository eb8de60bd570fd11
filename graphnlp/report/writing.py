"""Writing a report's files, and over nothing that matters."""

from dataclasses import dataclass, replace
from pathlib import Path

from graphnlp._plumbing.output import Target, output_file, refuse_overwriting
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.errors import InputError
from graphnlp.report.comments import Request, positive_label, read_comments
from graphnlp.report.findings import Findings
from graphnlp.report.outline import Outline
from graphnlp.report.page import page
from graphnlp.report.workbook import is_untouched_report, write_workbook
from graphnlp.tables.row_counts import RowCounts


@dataclass(frozen=True)
class Written:
    paths: list[Path]
    row_counts: RowCounts
    notes: list[str]
    """For whoever asked for the report."""


def write_report(
    request: Request, target: Target, outline: Outline, *, progress: Progress = unseen
) -> Written:
    """Write NAME.html and a workbook beside it, or NAME.xlsx alone."""
    paths = _paths(Path(target).expanduser(), request)
    if request.policy.scope != "review":
        raise InputError("A report counts whole comments: leave out --scope.")
    positive = positive_label(request.classifier.graph.header.labels, request.policy.positive)
    request = replace(request, policy=replace(request.policy, positive=positive))
    progress("Classifying", 0, None)
    comments = read_comments(request, outline, positive)
    findings = Findings(request, outline, comments)
    progress("Writing the report", 0, None)
    with output_file(paths[0]) as first:
        if len(paths) == 1:
            write_workbook(findings, first)
        else:
            first.write(page(findings, workbook=paths[1].name).encode())
            with output_file(paths[1]) as second:
                write_workbook(findings, second)
    notes = [f"The report follows the label '{positive}'.", comments.about_dates, *comments.advice]
    return Written(paths, comments.row_counts, list(filter(None, notes)))


def _paths(target: Path, request: Request) -> list[Path]:
    refuse_overwriting(target, [request.file.source])
    if target.suffix.lower() == ".xlsx":
        return [target]
    if target.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"Cannot write a report to {target}: end its name with .html or .xlsx.")
    beside = [target.with_name(f"{target.stem}{ending}.xlsx") for ending in ("", "-report")]
    for workbook in beside:
        if not workbook.exists() or is_untouched_report(workbook):
            refuse_overwriting(workbook, [request.file.source])
            return [target, workbook]
    raise InputError(
        f"The workbook would replace {' or '.join(map(str, beside))}, which hold other work: "
        "choose another name for the output."
    )
