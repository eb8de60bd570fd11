"""What a workbook of verdicts has beyond its table, so that it can be corrected and taught back."""

from collections.abc import Collection
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from graphnlp.graph.header import Header
from graphnlp.tables.columns import ORIGINAL
from graphnlp.tables.sheet_layout import Choices
from graphnlp.tables.sheets import READ_TODAY
from graphnlp.tables.workbook_writing import WorkbookDesign
from graphnlp.verdicts.review.result_cells import editable
from graphnlp.verdicts.urgent import urgent_rows

_DIGITS = 3
_MOST_BETWEEN = 6
_LISTS = "predicted_topics", "flags"


def for_verdicts(header: Header, comments: Collection[str] = ()) -> WorkbookDesign:
    """`comments` are the headings of the columns that were classified."""
    known = editable(header)

    def choices(headings: list[str]) -> dict[str, Choices]:
        found = _results(headings, known).items()
        return {heading: Choices(known[name], name not in _LISTS) for heading, name in found}

    extracts = {READ_TODAY: urgent_rows} if header.settings.english else {}
    folded = partial(_in_the_way, comments=comments, names=known)
    return WorkbookDesign(partial(_with_originals, names=known), choices, extracts, folded)


def for_labelling(header: Header) -> WorkbookDesign:
    """For a table with a blank `label` to fill in."""
    design = for_verdicts(header)
    labels = {"label": Choices(header.labels)}
    return WorkbookDesign(design.prepared, lambda headings: {**design.choices(headings), **labels})


def _in_the_way(headings: list[str], comments: Collection[str], names: Collection[str]) -> range:
    """The columns between the comments and their results, if they push the two a screen apart."""
    end = min(map(headings.index, _results(headings, [*names, "status"])), default=0)
    start = max((i + 1 for i, each in enumerate(headings[:end]) if each in comments), default=end)
    return range(start, end) if end - start > _MOST_BETWEEN else range(0)


def _with_originals(batch: pa.Table, names: Collection[str]) -> pa.Table:
    """The copies lie among the results, so that no sort can leave them behind."""
    headings = batch.column_names
    for heading in _results(headings, ["probability"]):
        if pa.types.is_floating(batch[heading].type):
            rounded = pc.round(batch[heading].cast(pa.float64()), _DIGITS)
            batch = batch.set_column(headings.index(heading), heading, rounded)
    place = max(map(headings.index, _results(headings, ["status"])), default=0)
    for heading in reversed(_results(headings, names)):
        batch = batch.add_column(place, ORIGINAL + heading, batch[heading])
    return batch


def _results(headings: list[str], names: Collection[str]) -> dict[str, str]:
    """The headings of the results with these names, each with its name."""
    prefixes = [each.removesuffix("evidence") for each in headings if each.endswith("evidence")]
    prefixes = [prefix for prefix in prefixes if f"{prefix}status" in headings]
    return {p + name: name for p in prefixes for name in names if p + name in headings}
