"""Finding the table in a zip file."""

from pathlib import PurePosixPath
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from graphnlp.errors import InputError, SeveralSheetsError
from graphnlp.tables.headings import key, quoted
from graphnlp.tables.limits import check_bytes

ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
WORKBOOK_PARTS = {"[Content_Types].xml", "xl/workbook.xml", "mimetype"}
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
TABLES = (*WORKBOOKS, ".csv", ".tsv", ".txt", ".json", ".jsonl", ".ndjson", ".parquet")
WEB_PAGES = (".html", ".htm")
NOT_DATA = (".", "~$", "readme", "licen")
"""How the names of hidden files, Excel's locks and notes begin."""


def open_archive(file: IO[bytes], name: str) -> ZipFile:
    """A zip file or workbook that is safe to unpack."""
    archive = ZipFile(file)
    members = archive.infolist()
    check_bytes(sum(member.file_size for member in members), name)
    # Under the other methods, zipfile unpacks more than a member's stated size.
    if any(m.flag_bits & 1 or m.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for m in members):
        raise InputError(f"{name} has a password or unusual compression: unpack it first.")
    return archive


def is_workbook(archive: ZipFile) -> bool:
    return not WORKBOOK_PARTS.isdisjoint(archive.namelist())


def choose_member(archive: ZipFile, name: str, wanted: str | None) -> tuple[str, str | None]:
    """The table wanted, else the only one; and which of its sheets is wanted, if any."""
    tables = [member for member in archive.namelist() if _is_table(member)]
    if not tables:
        raise InputError(f"{name} holds no table: unpack it, and save the table as CSV or XLSX.")
    if wanted:
        for file, sheet in (wanted, ""), wanted.rpartition("/")[::2]:
            if len(found := _called(file, tables)) == 1:
                return found[0], sheet or None
    if len(tables) == 1 and (not wanted or tables[0].lower().endswith(WORKBOOKS)):
        return tables[0], wanted
    problem = f"has no one table '{wanted}'" if wanted else "has several tables"
    sheets = any(table.lower().endswith(WORKBOOKS) for table in tables)
    raise SeveralSheetsError(
        f"{name} {problem}: give --sheet one of {quoted(tables)}."
        + (" For a sheet of a workbook, write FILE/SHEET." if sheets else ""),
        tables,
    )


def _is_table(member: str) -> bool:
    name = PurePosixPath(member.lower()).name
    return member.lower().endswith(TABLES + WEB_PAGES) and not name.startswith(NOT_DATA)


def _called(wanted: str, tables: list[str]) -> list[str]:
    """By whole path, or else with the folder or the extension left out."""
    paths = {table: PurePosixPath(key(table)) for table in tables}
    near = [t for t, path in paths.items() if key(wanted) in (str(path), path.name, path.stem)]
    return [wanted] if wanted in tables else near
