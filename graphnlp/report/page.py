"""The report as one HTML page that needs no network."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from graphnlp.methods.method import BETWEEN_QUOTES
from graphnlp.report import charts
from graphnlp.report.about import about, accuracy
from graphnlp.report.findings import Findings, records
from graphnlp.report.labels import FLAGS, URGENT
from graphnlp.report.listing import Listing
from graphnlp.report.periods import name_of
from graphnlp.report.pooling import NOT_GIVEN, OTHERS
from graphnlp.report.shares import UNCLEAR

LISTED_BYTES = 3_500_000
"""The page's room for the comments behind its numbers."""
_MOST_GROUPS = 60
_LISTED = (
    *("comment", "when", "period", "group", "label", "probability", "question", "score"),
    *("text", "evidence", "flags", "recent", "reason"),
)


def page(findings: Findings, listing: Listing | None, *, workbook: str) -> str:
    """`workbook` is the name of the file that lies beside the page."""
    templates = Environment(
        loader=PackageLoader("graphnlp.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    periods, groups = findings.periods, _most_notable(findings)
    templates.filters |= {"number": "{:,.0f}".format, "percent": _percent, "records": records}
    templates.globals |= {
        "found": findings,
        "outline": findings.outline,
        "positive": findings.positive,
        "listing": listing,
        "others": OTHERS,
        "flag_names": FLAGS,
        "span": lambda first, last: name_of(periods, first, last),
    }
    charted = findings.series[findings.series["group"].isin(groups["group"])]
    everyone = findings.series[findings.series["group"] == ""]
    return templates.get_template("page.html").render(
        about=about(findings),
        accuracy=accuracy(findings.request),
        periods=records(periods),
        latest=next(reversed(records(periods[periods["complete"]])), None),
        changes=records(findings.changes),
        groups=records(groups),
        trend=charts.control_charts(everyone, periods, ticks=6)[""] if findings.past else None,
        trends=charts.control_charts(charted, periods, ticks=3) if findings.past else {},
        funnel=len(groups) and charts.funnel(findings.groups, findings.overall["share"]),
        unclear=UNCLEAR,
        leftovers=(NOT_GIVEN, OTHERS),
        listed=listing and _listed(findings, listing),
        workbook=workbook,
    )


def _percent(share: float) -> str:
    """Whole per cents, but never 0% for some or 100% for not quite all."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def _most_notable(findings: Findings) -> pd.DataFrame:
    """The groups that the page has room for, in their usual order."""
    groups = findings.groups
    interest = 2 * groups["group"].isin(findings.changes["group"]) + (groups["standing"] != UNCLEAR)
    ranked = groups.assign(interest=interest).sort_values(["interest", "comments"], ascending=False)
    return groups[groups.index.isin(ranked.index[:_MOST_GROUPS])]


def _listed(findings: Findings, listing: Listing) -> dict[str, Any]:
    """The comments as JSON: all of them if they fit, or else the flagged and a random sample."""
    rows = listing.rows.assign(probability=listing.rows["probability"].round(2).fillna(0))
    topics = _lists(findings.comments.mentions[["topic", "label"]].itertuples(name=None))
    phrases = _lists((n, rise.phrase) for rise in findings.rising for n in rise.now + rise.before)
    shuffled = rows.iloc[np.random.default_rng(0).permutation(len(rows))]
    shuffled = shuffled.sort_values("flags", key=lambda flags: flags == "", kind="stable")
    listed, room = {}, LISTED_BYTES
    for index, number, *cells in shuffled[list(_LISTED)].itertuples(name=None):
        row = _json([number, *cells, topics.get(index, []), phrases.get(index, [])])
        if (room := room - len(row.encode()) - 1) < 0:
            break
        listed[number] = row
    settings = {
        "columns": [*_LISTED, "topics", "phrases"],
        "positive": findings.positive,
        "between": BETWEEN_QUOTES,
        "flagNames": FLAGS,
        "urgent": list(URGENT),
        "periods": findings.periods["period"].tolist(),
    }
    every = ",".join(listed[number] for number in sorted(listed))
    return {"count": len(listed), "json": Markup(f"[{_json(settings)},[{every}]]")}


def _json(value: object) -> str:
    return str(htmlsafe_json_dumps(value, ensure_ascii=False, separators=(",", ":")))


def _lists(rows: Iterable[tuple[Any, ...]]) -> dict[int, list[list[str]]]:
    """The rest of each row, under the comment's index that it starts with."""
    lists = defaultdict(list)
    for index, *rest in rows:
        lists[index].append(rest)
    return lists
