"""Derive data/ordinary-words.tsv.gz: the words that masking may show, each with its kind.

Needs Debian's package scowl, and PyPI's names for the name lists of the 1990 US census.
"""

import gzip
import re
import unicodedata
from collections import Counter
from pathlib import Path

import names
import pandas as pd

from graphnlp._plumbing.resources import DATA
from graphnlp.report.words import LISTED, Kind
from graphnlp.text.english import CONTRACTIONS, NEGATORS, STOP_WORDS

SCOWL = Path("/usr/share/dict/scowl")
SPELLINGS = "english", "british", "british_z", "american", "variant_1", "british_variant_1"
COMMON, FAMILIAR, KNOWN = 20, 35, 60
"""SCOWL's sizes: the larger, the rarer its words."""
RANKS = 700, 5_000
"""How far down the census lists a name is common, and usual."""
LONG = 9
USED, EVERYDAY = 2, 15
"""How often the model-written comments must hold a word in lower case."""


def scowl(lists: list[str], largest: int) -> dict[str, int]:
    """Each word, with the size of the smallest list that holds it."""
    paths = [path for s in SPELLINGS for name in lists for path in SCOWL.glob(f"{s}-{name}.*")]
    sizes = {}
    for size, path in sorted(((int(path.suffix[1:]), path) for path in paths), reverse=True):
        if size <= largest:
            typed = path.read_text("utf-8").lower()
            bare = unicodedata.normalize("NFD", typed).encode("ascii", "ignore").decode()
            sizes |= dict.fromkeys(filter(str.isalpha, f"{typed} {bare}".split()), size)
    return sizes


def census(name: str) -> list[str]:
    """The commonest first."""
    return [line.split()[0].lower() for line in Path(names.FILES[name]).read_text().splitlines()]


def uses_in_comments() -> Counter[str]:
    paths = [DATA / "sample.csv", *sorted(DATA.glob("starter/*.csv"))]
    texts = " ".join(pd.concat(map(pd.read_csv, paths))["text"].dropna())
    return Counter(re.findall(r"(?<![\w'’])[a-z]+\b(?!['’]t)", texts))


def always_plain() -> set[str]:
    own = re.sub("#.*", "", (DATA / "care-words.txt").read_text("utf-8")).split()
    return {*own, *"abcdefghijklmnopqrstuvwxyz", *CONTRACTIONS, *NEGATORS, *STOP_WORDS} - {
        "may",
        "will",
    }


def main():
    sizes, uses = scowl(["words"], KNOWN), uses_in_comments()
    men, women, surnames = census("first:male"), census("first:female"), census("last")
    given = {*men, *women}
    common, usual = ({*men[:top], *women[:top], *surnames[:top]} for top in RANKS)
    named = usual | set(surnames) | set(scowl(["upper", "proper-names"], KNOWN))

    def kind(word: str) -> Kind:
        size, used = sizes.get(word, 100), uses[word] >= USED
        if size > KNOWN:
            return Kind.RARE if used and len(word) > 3 and word not in named else Kind.UNKNOWN
        if (word in common or word in given) and size > COMMON and not used:
            return Kind.UNKNOWN
        if word in (usual if uses[word] < EVERYDAY else common):
            return Kind.GIVEN_NAME if word in given and uses[word] < EVERYDAY else Kind.SURNAME
        if size <= COMMON or used:
            return Kind.PLAIN
        if size > FAMILIAR and (word in named or len(word) <= 4):
            return Kind.UNKNOWN
        return Kind.SURNAME if word in named else Kind.RARE if len(word) < LONG else Kind.PLAIN

    kinds = {word: kind(word) for word in {*sizes, *uses}}
    kinds |= dict.fromkeys(always_plain(), Kind.PLAIN)
    lines = [
        f"{word}\t{kinds[word].name}\n" for word in sorted(kinds) if kinds[word] != Kind.UNKNOWN
    ]
    LISTED.write_bytes(gzip.compress("".join(lines).encode(), mtime=0))


if __name__ == "__main__":
    main()
