"""Reading a table from HTML, which survey portals often save under the name of a workbook."""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, cast

from graphnlp.errors import InputError
from graphnlp.tables.decoding import BLOCK
from graphnlp.tables.limits import check_length, check_span
from graphnlp.tables.sheets import Merge, Sheet, only_sheet, sheet_of, titles_called
from graphnlp.tables.table import Table

MARKUP = re.compile(r"<(!doctype|!--|\?xml|(html|head|meta|style|body|div|table|h\d)\b)", re.I)
LINE_BREAKS = {"br", "p", "div", "li"}
UNSEEN = {"script", "style"}
END = "end-of-file"
"""Our own last tag. A table that is still open there has lost its last rows."""
PAGE_END = re.compile(r"</html\b", re.I)
"""The older libxml2 in lxml's Windows wheels reads nothing after this tag, so it never sees one."""
SPACE = re.compile(r"[ \t\r\n\f]+")


def read_web_page(text: io.TextIOWrapper, name: str, wanted: str | None) -> Table:
    """Its tables are its sheets, by number. One of a single row is taken for a title."""
    from lxml.etree import HTMLParser

    check_length(text, name)
    parser = HTMLParser(target=cast(Any, page := _Page(name)), huge_tree=True)
    parser.feed("<html>")
    while block := text.read(BLOCK) + text.readline():
        parser.feed(PAGE_END.sub("</body", block))
    parser.feed(f"<{END}>")
    parser.close()
    found = [sheet for grid in page.grids if (sheet := grid.sheet())]
    if not found:
        raise InputError(f"{name} is a web page or XML with no table to read: save it as XLSX.")
    if not page.complete:
        raise InputError(f"{name} is cut short: export it again, or save it as XLSX.")
    found = [sheet for sheet in found if sheet.rows[sheet.header.end :]] or found
    sheets = {str(number): sheet for number, sheet in enumerate(found, 1)}
    if wanted is not None:
        sheets = {title: sheets[title] for title in titles_called(wanted, list(sheets), name)}
    return only_sheet(sheets, name).table(name)


@dataclass
class _Grid:
    """One table, as far as it has been read."""

    rows: list[dict[int, str]] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    latest: dict[int, Merge] = field(default_factory=dict)
    """The last cell to start in each column."""
    column: int = 0
    width: int = 0
    pieces: list[str] = field(default_factory=list)
    """The text of the current cell."""

    def start_row(self) -> None:
        self.rows.append({})
        self.column = 0

    def start_cell(self, height: int, width: int) -> None:
        if not self.rows:
            self.start_row()
        row = len(self.rows) - 1
        while (earlier := self.latest.get(self.column)) and earlier.bottom >= row:
            self.column = earlier.right + 1
        cell = Merge(row, self.column, row + height - 1, self.column + width - 1)
        self.latest[self.column], self.pieces = cell, []
        self.width = max(self.width, cell.right + 1)
        if height * width > 1:
            self.merges.append(cell)

    def end_cell(self) -> None:
        lines = (SPACE.sub(" ", line).strip() for line in "".join(self.pieces).split("\n"))
        self.rows[-1][self.column] = "\n".join(lines).strip()

    def sheet(self) -> Sheet | None:
        columns = range(max(self.latest, default=-1) + 1)
        return sheet_of([[row.get(i, "") for i in columns] for row in self.rows], self.merges)


@dataclass
class _Page:
    """Receives the parser's events, so that no tree is built."""

    name: str
    grids: list[_Grid] = field(default_factory=list)
    open_grids: list[_Grid] = field(default_factory=list)
    hidden: bool = False
    complete: bool = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.hidden = tag in UNSEEN
        self.complete = tag == END and not self.open_grids
        if tag == "table":
            self.grids.append(_Grid())
            self.open_grids.append(self.grids[-1])
        for grid in self.open_grids[-1:]:
            if tag == "tr":
                grid.start_row()
            elif tag in ("td", "th"):
                grid.start_cell(*(_span(attributes.get(way, "")) for way in ("rowspan", "colspan")))
            elif tag in LINE_BREAKS:
                grid.pieces.append("\n")
            check_span(len(grid.rows), grid.width, self.name)

    def data(self, text: str) -> None:
        if self.open_grids and not self.hidden:
            self.open_grids[-1].pieces.append(SPACE.sub(" ", text))

    def end(self, tag: str) -> None:
        self.hidden = False
        for grid in self.open_grids[-1:]:
            if tag == "table":
                self.open_grids.pop()
            elif tag in ("td", "th") and grid.rows:
                grid.end_cell()

    def close(self) -> None:
        """The parser calls it at the end."""


def _span(attribute: str) -> int:
    digits = re.match(r"\s*0*([0-9]{1,9})", attribute)
    return max(int(digits[1]), 1) if digits else 1
