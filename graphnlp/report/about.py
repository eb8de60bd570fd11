"""Where a report's figures come from and what it hides; and what only the analyst need know."""

from collections.abc import Iterator

import numpy as np

from graphnlp.graph.description import description
from graphnlp.methods.registry import DEFAULT_METHOD, method_named
from graphnlp.report.findings import Findings
from graphnlp.report.outline import Outline, Request
from graphnlp.report.periods import name_of
from graphnlp.report.pooling import OTHERS


def about(findings: Findings) -> dict[str, str]:
    """For the report's readers."""
    answers, outline = findings.answers, findings.outline
    counts = answers.row_counts
    each = f", with {counts.read + counts.further:,} answers" if counts.further else ""
    facts = {
        "Source": f"{', '.join(answers.files)}: {counts.read:,} responses{each}. "
        f"Shares are of the {counts.used:,} comments that have a label.",
        "Dates": about_dates(findings),
        "Labels": _provenance(findings),
        "Changes": "Everyone, each group, each topic and each topic within a group is compared "
        "with its own past. If nothing had changed, about one report in twenty would still show a "
        "change. One that a different mix of groups or questions explains is not shown. A small "
        "group can change without it showing, and no test allows for wrong labels or for who "
        "chose to respond." * bool(findings.past),
        "Small groups": _hiding(outline.min_group),
        "Comments": contents(outline),
    }
    return {heading: detail for heading, detail in facts.items() if detail}


def contents(outline: Outline) -> str:
    """Whether it is safe to send."""
    if not outline.comments:
        phrases = "masked" if outline.mask else "not masked, and may hold names"
        return f"This report holds no comments. Questions and frequent phrases are {phrases}."
    if not outline.mask:
        return "This report holds comments that are not masked, and may identify people."
    return (
        "This report holds comments. Addresses, dates and numbers are masked, and [name] stands "
        "for a name or any unfamiliar word. Masking is not complete, and events can identify "
        "someone: read the comments before sharing."
    )


def about_dates(findings: Findings) -> str:
    judged, periods = findings.comments.judged, findings.comments.periods
    notes = []
    if not periods["complete"].all():
        partial = name_of(periods, findings.comments.latest + 1, -1)
        notes.append(f"The figures for {partial} look incomplete, so they are not compared.")
    undated = int(judged["day"].isna().sum()) if findings.outline.date else 0
    if undated:
        notes.append(f"Comments without a date ({undated:,}) count in the totals, but in no month.")
    notes.append(findings.answers.about_dates)
    if few := int((judged["day"].notna() & (judged["when"] < 0)).sum()):
        notes.append(
            f"The last comments ({few:,}) are too few for a month, and count only in the totals."
        )
    return " ".join(filter(None, notes))


def advice(findings: Findings) -> Iterator[str]:
    """For whoever asked for the report."""
    outline, rows = findings.outline, findings.answers.rows
    yield f"The report follows the label '{findings.positive}'."
    if findings.answers.from_file:
        yield "Labels in the column 'predicted' are used as they stand."
    if findings.answers.score and not outline.score:
        yield f"The survey's own score is taken from '{findings.answers.score}'."
    if not outline.date and findings.comments.periods.empty:
        yield "Give --date the column of dates, to see what changed."
    if dates := about_dates(findings):
        yield dates
    if findings.answers.about_dates and not outline.date_order:
        yield "Give --date-order to read the dates that could be either."
    if ahead := int((rows["day"] > np.datetime64("today") + np.timedelta64(1, "D")).sum()):
        yield f"Comments dated in the future ({ahead:,}) are reported as dated: check their years."
    if len(findings.answers.files) > 1:
        dated = rows[rows["day"].notna() & (rows["label"] != "")]
        first = dated.groupby(["day", "group", "question", "text"])["file"].transform("min")
        if again := int((dated["file"] != first).sum()):
            yield f"Some comments ({again:,}) are in two files, and count twice."
    for group in findings.comments.absorbed:
        yield f"'{group}' is in '{OTHERS}', which would otherwise give a smaller group away."
    yield contents(outline)


def accuracy(request: Request) -> str:
    """How often the labels are right."""
    policy, header = request.policy, request.classifier.graph.header
    if policy.method != method_named(DEFAULT_METHOD) or policy.threshold is not None:
        return "Their accuracy with the method or threshold chosen here is unchecked."
    if request.checked:
        return request.checked
    held_out = description(request.classifier.graph)["held_out"]
    if not held_out or header.exported:
        return "Their accuracy on these comments is unchecked."
    return (
        f"They were right for {held_out['accuracy']:.0%} of {held_out['comments']:,} comments "
        "held out of training. Their accuracy on these comments is unchecked."
    )


def _provenance(findings: Findings) -> str:
    header = findings.request.classifier.graph.header
    given = "Labels already in a file, which people may have corrected, are used as they stand. "
    return (
        f"{given * findings.answers.from_file}The labels are predicted by graphnlp, with graph "
        f"version {header.version}, trained on {header.comments:,} comments. "
        f"{accuracy(findings.request)}"
    )


def _hiding(least: int) -> str:
    if least <= 1:
        return "None are hidden."
    return (
        f"Groups, months, questions and scores with fewer than {least} responses are pooled with "
        f"others. Topics and phrases with fewer than {least} are left out."
    )
