"""Reading a user's dictionary of abbreviations or synonyms."""

from graphnlp.errors import InputError
from graphnlp.tables.reading import Source, read_table

_HEADINGS = ["written", "meaning"]


def read_dictionary(source: Source) -> dict[str, str]:
    table = read_table(source)
    headings = [heading.strip().casefold() for heading in table.data.column_names]
    if not set(_HEADINGS) <= set(headings):
        raise InputError(
            f"{table.name} needs the headings {' and '.join(_HEADINGS)} in its first row."
        )
    columns = (table.strings(headings.index(heading)).to_pylist() for heading in _HEADINGS)
    entries: dict[str, str] = {}
    for row, *cells in zip(table.rows, *columns, strict=True):
        written, meaning = (" ".join(cell.casefold().split()) for cell in cells)
        if not (written and meaning):
            raise InputError(f"{table.name}, row {row} needs both a word and its meaning.")
        if entries.setdefault(written, meaning) != meaning:
            raise InputError(f"{table.name}, row {row} gives a word a second meaning. Keep one.")
    return entries
