"""Word lists that are kept as data, in classes. A graph stores those that its weights depend on."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product

from graphnlp._plumbing.resources import DATA

WordLists = Mapping[str, list[str]]
"""Each class's entries. In an entry, (a|b) is a choice, and (a|) may be left out."""

_INNERMOST = re.compile(r"\(([^()]*)\)")


@cache
def shipped(name: str) -> dict[str, list[str]]:
    lists: dict[str, list[str]] = {}
    for line in (DATA / f"{name}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            entries = lists[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            entries += map(str.strip, line.split(";"))
    return lists


def spelt_out(entry: str) -> list[list[str]]:
    """Every run of words that an entry stands for."""
    choices: list[list[str]] = []

    def expand(text: str) -> Iterator[str]:
        parts = text.split("\0")
        options = [choices[int(part)] if n % 2 else [part] for n, part in enumerate(parts)]
        return map("".join, product(*options))

    def set_aside(choice: re.Match[str]) -> str:
        choices.append([text for option in choice[1].split("|") for text in expand(option)])
        return f"\0{len(choices) - 1}\0"

    while "(" in entry:
        entry = _INNERMOST.sub(set_aside, entry)
    return [text.split() for text in expand(entry)]
