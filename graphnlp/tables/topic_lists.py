"""The many ways in which tools put several topics in one cell."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import pairwise

from graphnlp.tables.values import value_key

BRACKETED = re.compile(r"[\[{].*[\]}]|c?\(\s*(['\"].*)?\)", re.S)
QUOTED = re.compile(r"""(?:'((?:\\.|[^'\\])*+)'|"((?:\\.|[^"\\])*+)")(\s*:)?""", re.S)
LINE_OR_HASH = re.compile(r"[\r\n]+|(?<=[^\s#])#(?=[^\s#])")


def joined_by_bars(cells: Collection[str]) -> dict[str, str]:
    """What each cell of a column lists. The whole column shows how its topics are joined."""
    lists = {cell: _bracketed(cell.strip()) for cell in cells if BRACKETED.fullmatch(cell.strip())}
    if lists or any("|" in cell for cell in cells):
        return {cell: "|".join(lists.get(cell, [cell])) for cell in cells}
    if _is_separator(";", cells):
        return {cell: cell.replace(";", "|") for cell in cells}
    if any(LINE_OR_HASH.search(cell.strip()) for cell in cells):
        return {cell: LINE_OR_HASH.sub("|", cell) for cell in cells}
    if _is_separator(",", cells):
        return _split_at_commas(cells)
    return {cell: cell for cell in cells}


def _bracketed(cell: str) -> list[str]:
    """The names in a list as JSON, Python, numpy, R or PostgreSQL writes it."""
    try:
        names = _names_in(json.loads(cell))
    except ValueError, RecursionError:
        strings = [single or double for single, double, key in QUOTED.findall(cell) if not key]
        bare = QUOTED.sub("", cell[cell.startswith("c") + 1 : -1]).split(",")
        names = [re.sub(r"\\(.)", r"\1", string) for string in strings]
        names += [name for name in bare if re.search(r"\w", name)]
    return [name.replace("|", "/") for name in names]


def _names_in(value: object) -> list[str]:
    """Of `["Food"]`, `{"choices": ["Food"]}` or `{"Food": true, "Parking": false}`."""
    if isinstance(value, list):
        return [name for item in value for name in _names_in(item)]
    if isinstance(value, dict):
        chosen = [key if isinstance(v, int | float) else v for key, v in value.items() if v]
        return _names_in(chosen)
    return [] if value is None else [str(value)]


def _is_separator(mark: str, cells: Iterable[str]) -> bool:
    """It may be part of a name, so something that it joins must also stand alone."""
    lists = [_keys(cell, mark) for cell in cells]
    alone = {keys[0] for keys in lists if len(keys) == 1}
    return any(not alone.isdisjoint(keys) for keys in lists if len(keys) > 1)


def _split_at_commas(cells: Collection[str]) -> dict[str, str]:
    """But not inside a name: between parts that are never apart, or as in `Food, drink`."""
    after, before = defaultdict(set), defaultdict(set)
    for cell in cells:
        for left, right in pairwise(["", *_keys(cell, ","), ""]):
            after[left].add(right)
            before[right].add(left)

    def split(cell: str) -> str:
        parts = _parts(cell, ",")
        joined, capital = "".join(parts[:1]), cell.lstrip()[:1].isupper()
        for pair in pairwise(parts):
            left, right = map(value_key, pair)
            never_apart = after[left] == {right} and before[right] == {left}
            runs_on = capital and pair[1].lstrip()[:1].islower() and "" not in before[right]
            joined += ("," if never_apart or runs_on else "|") + pair[1]
        return joined

    return {cell: split(cell) for cell in cells}


def _parts(cell: str, mark: str) -> list[str]:
    return [part for part in cell.split(mark) if value_key(part)]


def _keys(cell: str, mark: str) -> list[str]:
    return list(map(value_key, _parts(cell, mark)))
