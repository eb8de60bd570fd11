"""Masking what most plainly identifies someone: addresses, long numbers, names after a title."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from graphnlp.text.dictionary import not_english
from graphnlp.text.english import NEGATORS, STOP_WORDS

PLACEHOLDER = re.compile(r"\[(?:e-mail|number|name)\]")

_EMAIL = re.compile(r"(?<![\w.+'’%-])[\w.+'’%-]+ ?[@＠] ?[\w-]*[^\W\d][\w-]*(?:\.[\w-]+)+")
_NUMBER = re.compile(
    r"""(?<![\w/-]) (?:[^\W\d_]+[/-]?)? \d{5,} [\w/-]* (?:[ .-]\d{3,})*       # RX-123456
      | (?:\(?\+|\()? (?<!\d) \d (?:[\s()\u2010-\u2015-]{0,3}\d){6,}          # 943 476 5919
      | \+? (?<!\d) \d{1,4} (?:[./]\d{3,}){2,} | (?<!\d) \d\d (?:\.\d\d){4}   # 555.010.0199
      | \b (?=(?:[^\W\d]*\d){5}) (?=\d*[^\W\d]) \w{7,}                        # AB12C345""",
    re.VERBOSE,
)
_CALLED_A_NUMBER = re.compile(
    r"\b(?:mrn|nhs|ref|reference|id|number|ext|extension|(?:hospital|patient|record) no)\b"
    r"[\s.:#]{0,3}(?:(?:is|was) )?((?!111\b|999\b)[a-z]{0,4}[/-]?\d{3,}[\w/-]*)",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(?:(?P<short>drs?|mrs?|ms|mx|prof|rev|sr)\b\.?|(?:doctor|professor|miss|mister|sir|dame"
    r"|nurse|sister|matron|midwife|consultant|surgeon|physio|paramedic|hca)\b)",
    re.IGNORECASE,
)
_WORD = re.compile(r"(?:\s{1,3}|(?<=\.))([^\W\d_]+(?:[-'’](?!s\b)[^\W\d_]+)*)(\.?)")
_DETERMINER = re.compile(r"\b(?:the|an?|my|our|his|her|their|your|one|any|no|every) $", re.I)
_NOT_NAMES = (STOP_WORDS | NEGATORS) - {"may", "will"}
_PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "el", "la", "le", "van", "von"}
_LONGEST_NAME = 5


class Mask(NamedTuple):
    start: int
    end: int
    placeholder: str


def masks_in(text: str) -> list[Mask]:
    """In order of their starts. They may overlap."""
    found = list(_names(text))
    if "@" in text or "＠" in text:
        found += [Mask(*match.span(), "[e-mail]") for match in _EMAIL.finditer(text)]
    if re.search(r"\d\d", text):
        found += [Mask(*match.span(), "[number]") for match in _NUMBER.finditer(text)]
        found += [Mask(*match.span(1), "[number]") for match in _CALLED_A_NUMBER.finditer(text)]
    return sorted(found, key=lambda mask: (mask.start, -mask.end))


def masked(text: str) -> str:
    return masked_part(text, masks_in(text), 0, len(text))


def masked_part(text: str, masks: list[Mask], start: int, end: int) -> str:
    """A stretch of a text. A name is masked there even if its title lies outside the stretch."""
    pieces: list[str] = []
    done = start
    for mask in masks:
        if mask.end > done and mask.start < end:
            if mask.start >= done or not pieces:
                pieces += [text[done : mask.start], mask.placeholder]
            done = mask.end
    return "".join([*pieces, text[done:end]])


def _names(text: str) -> Iterator[Mask]:
    """Each name after a title, and its words wherever else the text repeats them."""
    repeatable = set()
    for title in _TITLE.finditer(text):
        if words := _name_after(title):
            yield Mask(words[0].start(1), words[-1].end(1), "[name]")
            repeatable |= {word[1] for word in words if len(word[1]) > 2}
    if repeatable:
        for word in re.finditer(r"[^\W\d_]+(?:[-'’](?!s\b)[^\W\d_]+)*", text):
            if word[0] in repeatable or (word[0].title() in repeatable and not _tag(word[0])):
                yield Mask(*word.span(), "[name]")


def _name_after(title: re.Match[str]) -> list[re.Match[str]]:
    text, at = title.string, title.end()
    # "dr brown" is a name, though "the dr surgery", "MS symptoms" and "nurse training" are not.
    determined = _DETERMINER.search(text, max(title.start() - 6, 0), title.start())
    formal = title["short"] not in (None, "MS") and not determined
    if text.startswith((":", ","), at):
        # After a break, only a word that is nothing but a name is one: "The nurse, Priya, was…"
        at += 1
        if not (word := _WORD.match(text, at)) or word[1].islower() or _tag(word[1]):
            return []
    words: list[re.Match[str]] = []
    while len(words) < _LONGEST_NAME and (word := _WORD.match(text, at)):
        initial = len(word[1]) == 1 and (word[1] not in "aiI" or bool(word[2]))
        leading = initial or word[1].lower() in _PARTICLES
        if not (leading or _is_name(word[1], formal=formal, shouted=title[0].isupper())):
            break
        words.append(word)
        at, formal = word.end() if initial else word.end(1), formal and leading
    return words


def _is_name(word: str, *, formal: bool, shouted: bool) -> bool:
    capitalised = word[0].isupper() and not (shouted and word.isupper())
    if re.split("['’]", word.lower())[0] in _NOT_NAMES:
        return formal and capitalised and word in ("He", "Do", "So", "An", "To")
    if _TITLE.fullmatch(word):
        return False
    tag = _tag(word)
    return capitalised or tag in ("", "FW", "NNP") or (formal and tag in ("NN", "NNS", "JJ"))


def _tag(word: str) -> str:
    """The part of speech of an ordinary English word, or "" if it is not one."""
    word = word.lower().replace("’", "'").removesuffix("n't")
    return _ordinary_words().get(word) or ("VBD" if _is_rare_verb(word) else "")


def _is_rare_verb(word: str) -> bool:
    """Such as "misdiagnosed", which the tagger lacks. "Mohammed" has no root in the dictionary."""
    root = re.fullmatch(r"(.{6,})(?:ed|ing)", word)
    return bool(root and not not_english([word]) and len(not_english([root[1], f"{root[1]}e"])) < 2)


@cache
def _ordinary_words() -> dict[str, str]:
    """From TextBlob's tagger, whose file is read because importing it takes seconds."""
    package = find_spec("textblob")
    assert package is not None
    lexicon = Path(str(package.origin)).parent / "en" / "en-lexicon.txt"
    entries = map(str.split, lexicon.read_text("utf-8").splitlines())
    return {entry[0]: entry[1] for entry in entries if len(entry) > 1 and entry[0].islower()}
