"""The many ways in which people spell one label, topic or group."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from graphnlp.errors import InputError

_NAMES_OF_BLAME = "complaint", "concern", "negative", "neg", "criticism", "bad", "dissatisfied"
_NAMES_OF_PRAISE = "praise", "compliment", "positive", "pos", "good", "satisfied"
SPREADSHEET_ERRORS = {"#N/A", "#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!"}


def tidy(value: str) -> str:
    """A value without stray spaces, and a whole number without a decimal point or exponent.

    A spreadsheet's error is no value.
    """
    value = " ".join(unicodedata.normalize("NFKC", value).replace("\u200b", "").split())
    if value in SPREADSHEET_ERRORS:
        return ""
    if re.fullmatch(r"-?\d+([.,]0{1,2}|\.0+|(\.\d+)?[eE]\+?\d\d?)", value):
        with suppress(ValueError):
            return str(int(f"{float(value.replace(',', '.')):f}".removesuffix(".000000")))
    return value


def value_key(value: str) -> str:
    """What two spellings of one value have in common."""
    value = tidy(value).casefold().replace(" ", "").replace("’", "'").replace("\ufe0f", "")
    return value.rstrip(".") or value


def name_key(name: str) -> str:
    """The same for the name of a topic or a flag, whose words may be joined by hyphens."""
    return value_key(name).replace("-", "")


def commonest_spellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Each spelling's commonest equivalent. A tie goes to the shorter, then to lower case."""
    totals: Counter[str] = Counter()
    for spelling, count in counts.items():
        totals[tidy(spelling)] += count
    ranked = sorted(totals, key=lambda spelling: (totals[spelling], -len(spelling), spelling))
    best = {value_key(spelling): spelling for spelling in ranked}
    return {spelling: best[value_key(spelling)] for spelling in counts}


def split_words(words: str | Sequence[str]) -> list[str]:
    """A user's words and phrases, from a list or from one string with commas."""
    listed = re.split(r"[,;|\n]", words) if isinstance(words, str) else words
    return list(filter(None, (" ".join(word.split()) for word in listed)))


def index_of(name: str, names: Sequence[str], what: str) -> int:
    """Where `name` is among a graph's `names`, however it is spelt."""
    keys = list(map(value_key, names))
    if value_key(name) not in keys:
        raise InputError(f"The graph has no such {what}. It has: {', '.join(names) or 'none'}.")
    return keys.index(value_key(name))


def blaming_label(labels: list[str]) -> str | None:
    """The one that is called complaint, or the like."""
    return _first_named(labels, _NAMES_OF_BLAME)


def praising_label(labels: list[str]) -> str | None:
    return _first_named(labels, _NAMES_OF_PRAISE)


def _first_named(labels: list[str], names: Sequence[str]) -> str | None:
    known = {value_key(label).removesuffix("s"): label for label in labels}
    return next((known[n] for n in (name.removesuffix("s") for name in names) if n in known), None)
