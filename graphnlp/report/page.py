"""The report as one HTML page that needs no network."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from graphnlp.methods.method import BETWEEN_QUOTES
from graphnlp.report import charts, shares
from graphnlp.report.findings import Findings
from graphnlp.report.pooling import OTHERS

LISTED_BYTES = 3_500_000
"""The page's room for the comments behind its numbers."""


def page(findings: Findings, *, workbook: str) -> str:
    """`workbook` is the name of the file that lies beside the page."""
    templates = Environment(
        loader=PackageLoader("graphnlp.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"number": "{:,}".format, "percent": _percent}
    comments, groups = findings.comments, findings.groups
    overall, positive = findings.overall["share"], comments.positive
    listed = _listed(findings)
    return templates.get_template("page.html").render(
        found=findings,
        outline=findings.outline,
        comments=comments,
        positive=positive,
        periods=findings.periods.to_dict("records"),
        groups=groups.to_dict("records") if len(groups) > 1 else [],
        unclear=shares.UNCLEAR,
        others=OTHERS,
        between_quotes=BETWEEN_QUOTES,
        trend=findings.change and Markup(charts.trend(findings.periods, overall, positive)),
        funnel=len(groups) > 1 and Markup(charts.funnel(groups, overall, positive)),
        listed=Markup(f"[{','.join(listed)}]"),
        listed_count=len(listed),
        workbook=workbook,
    )


def _percent(share: float) -> str:
    """Whole per cents, but never 0% for some or 100% for not quite all."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _listed(findings: Findings) -> list[str]:
    """The comments as JSON: all of them if they fit, or else a random sample."""
    judged = findings.comments.judged
    topics = _lists(findings.comments.mentions.itertuples(name=None))
    phrases = _lists((n, rise.phrase) for rise in findings.rising for n in rise.now + rise.before)
    shuffled = judged.iloc[np.random.default_rng(0).permutation(len(judged))]
    columns = ["period", "group", "label", "probability", "question", "text", "evidence"]
    listed, room = {}, LISTED_BYTES
    for number, period, group, label, sure, *words in shuffled[columns].itertuples(name=None):
        cells = [number, period, group, label, round(sure, 2), *words]
        cells += [topics.get(number, []), phrases.get(number, [])]
        row = htmlsafe_json_dumps(cells, ensure_ascii=False, separators=(",", ":"))
        if (room := room - len(row.encode()) - 1) < 0:
            break
        listed[number] = str(row)
    return [listed[number] for number in sorted(listed)]


def _lists(rows: Iterable[tuple[Any, ...]]) -> dict[int, list[list[str]]]:
    """The rest of each row, under the comment's number that it starts with."""
    lists = defaultdict(list)
    for number, *rest in rows:
        lists[number].append(rest)
    return lists
