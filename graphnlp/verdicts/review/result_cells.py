"""The results in a classified file, which a person may have typed, as the graph spells them."""

import re
from collections.abc import Iterable, Sequence

import pyarrow as pa

from graphnlp.graph.header import Header
from graphnlp.tables.arrow import map_distinct
from graphnlp.tables.headings import cells_of, matching
from graphnlp.tables.table import Table
from graphnlp.tables.values import name_key, tidy, value_key
from graphnlp.verdicts.flagging import flag_names


def editable(header: Header) -> dict[str, list[str]]:
    """The columns of results in which a change is a correction, each with what it may hold."""
    columns = {"predicted": header.labels, "predicted_topics": header.topics}
    columns |= {f"predicted_{head.name}": head.classes for head in header.heads_of("rating")}
    columns["flags"] = flag_names(header, [])
    return {name: values for name, values in columns.items() if values}


def results_prefix(table: Table, header: Header, heading: str, *, alone: bool) -> str | None:
    """What the headings of a text column's results begin with, if the file has any."""
    prefixes, first = [f"{heading}: ", *[""] * alone], next(iter(editable(header)), "predicted")
    return next((prefix for prefix in prefixes if matching(table, prefix + first)), None)


def labels_in(table: Table, column: str, labels: Sequence[str]) -> pa.Array:
    """A cell that is neither blank nor a label is refused."""
    known = {value_key(label): label for label in ["", *labels]}
    cells = cells_of(table, column)
    for cell in cells.unique().to_pylist():
        if value_key(cell) not in known:
            remedy = f"Write {' or '.join(labels)}, or clear the cell."
            problem = f"the graph has no such label. {remedy}"
            raise table.cell_error(cells.to_pylist().index(cell), column, problem)
    return map_distinct(lambda cell: known[value_key(cell)], cells)


def names_in(cells: pa.Array, known: Iterable[str]) -> pa.Array:
    """Names joined by vertical bars, in the order of those known. Others follow, as typed.

    Commas and semicolons part names too, where a known name is among the parts but not the whole.
    """
    spellings = {name_key(name): name for name in known}

    def parted(typed: str) -> list[str]:
        parts = re.split(r"[,;\n]", typed)
        is_list = name_key(typed) not in spellings and any(name_key(p) in spellings for p in parts)
        return parts if is_list else [typed]

    def respelt(cell: str) -> str:
        names = [name for each in cell.split("|") for name in parted(each)]
        typed = {name_key(name): tidy(name) for name in names if tidy(name)}
        found = [name for key, name in spellings.items() if key in typed]
        return "|".join(found + [name for key, name in typed.items() if key not in spellings])

    return map_distinct(respelt, cells)


def listed(cell: str) -> list[str]:
    return cell.split("|") if cell else []
