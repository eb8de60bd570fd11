"""The flags that every English graph raises, and the names of users' own."""

from collections.abc import Iterable

from graphnlp.errors import InputError
from graphnlp.tables.values import name_key, tidy

URGENT = "self-harm", "safeguarding", "harm", "discrimination", "legal"
"""A comment with any of these needs reading today."""
FLAGS = *URGENT, "reply-wanted", "suggestion"

_LONGEST_NAME, _LIKE_A_SLIP = 40, 0.85


def flag_named(name: str, known: Iterable[str]) -> str:
    """A known flag as it is spelt, or else a new one in lower case, with hyphens for spaces."""
    from difflib import get_close_matches

    spellings = {name_key(flag): flag for flag in known}
    if name_key(name) in spellings:
        return spellings[name_key(name)]
    new = "-".join(tidy(name).casefold().split())
    if len(new) > _LONGEST_NAME or not new.replace("-", "").replace("_", "").isalnum():
        raise InputError(f"A flag's name is up to {_LONGEST_NAME} letters, digits and hyphens.")
    for near in get_close_matches(new, FLAGS, 1, _LIKE_A_SLIP):
        raise InputError(f"Did you mean the flag '{near}'? Give a new flag a name less like it.")
    return new
