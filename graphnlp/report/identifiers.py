"""Identifiers that have a shape: addresses, long numbers, postcodes and dates."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphnlp.text.english import STOP_WORDS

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
_LINK = re.compile(r"(?:https?://|\bwww\.|(?<!\S)@(?=[^\W\d]))\S*[\w/]", re.IGNORECASE)
_POSTCODE = re.compile(
    r"""\b [a-z]{1,2} \d[a-z\d]? \s{0,2} \d (?!am|pm|st|nd|rd|th|hr) [a-z]{2} \b   # NG7 2UH
      | (?-i: \b [A-Z]{1,2} \d[A-Z\d]? \s{0,2} \d[A-Z]{2} \b )                     # LS1 4ST
      | \b [a-z]\d[a-z] \s? \d[a-z]\d \b                                           # K1A 0B1""",
    re.VERBOSE | re.IGNORECASE,
)

_NO_STREET = "|".join([*sorted(STOP_WORDS), "(?:min|minute|hour|hr|mile|day|week|time)s?"])
_STREET_NAME = rf"(?: (?!(?:{_NO_STREET})\b) [^\W\d_][\w'’.-]{{0,30}} \s{{1,2}} ){{1,3}}"
_STREETS = "road|rd|street|avenue|ave|lane|crescent|terrace|grove|mews|boulevard|blvd"
_ALSO_STREETS = "st|drive|close|court|place|way|gardens|square|hill|row|view|parade"
_ADDRESS = re.compile(
    rf"""\b (?:flat|apartment) \s \d+[a-z]? \b
       | \b \d{{1,5}}[a-z]? ,?\s{{1,2}} {_STREET_NAME}
            (?: {_STREETS} | {_ALSO_STREETS} | (?-i:Park|Walk|Green|Rise|House) ) \b""",
    re.VERBOSE | re.IGNORECASE,
)
_STREET = re.compile(
    rf"\b(?:(?!(?i:{_NO_STREET})\b)[A-Z][a-z'’]+ ){{1,3}}(?:{_STREETS.title()}|Drive|Close)\b"
)

_DAY = r"[0-3]?\d (?:st|nd|rd|th)?"
_MONTH = r"""(?: jan(?:uary)? | feb(?:ruary)? | mar(?:ch)? | apr(?:il)? | may(?!\s(?:be|have|not)\b)
    | june? | july? | aug(?:ust)? | (?:sept?|nov|dec)(?:ember)? | oct(?:ober)? )"""
_YEAR = r"(?: (?:19|20)\d\d | ['’]?\d\d )"
_DATE = re.compile(
    rf"""(?<![\d.:]) (?: [0-3]?\d ([/.-]) [0-3]?\d \1 {_YEAR} | \d{{4}} [/.-] \d\d? [/.-] \d\d? ) \b
       | \b {_DAY} [\s/.-]? (?:of\s)? {_MONTH} (?: ,?[\s/.-]? {_YEAR} )? \b
       | \b {_MONTH} \.?\s (?:the\s)? {_DAY} (?: ,?\s {_YEAR} )? \b""",
    re.VERBOSE | re.IGNORECASE,
)
_BIRTH = re.compile(
    r"\b(?:born|d\.?o\.?b|birth(?:day|date)?)\b[\s.:-]{0,3}(?:(?:on|in|is|was) )?"
    r"(\d\d?(?:[ /.-]+\d{1,4}){2}|\d\d?/\d{1,4}|\d{4,8}|(?:[a-z]+,?[ -]){1,5}(?:19|20)\d\d)\b",
    re.IGNORECASE,
)


class Mask(NamedTuple):
    start: int
    end: int
    placeholder: str


_SHAPES = (
    (re.compile(r"[@＠]"), _EMAIL, 0, "[e-mail]"),
    (re.compile(r"@|://|\.(?<=[wW]{3}\.)"), _LINK, 0, "[link]"),
    (re.compile(f" (?:{_STREETS.title()}|Drive|Close)"), _STREET, 0, "[address]"),
    (re.compile(r"\d"), _DATE, 0, "[date]"),
    (re.compile(r"\d(?:\d{3}|[ /.-]+\d)"), _BIRTH, 1, "[date]"),
    (re.compile(r"\d"), _ADDRESS, 0, "[address]"),
    (re.compile(r"\d(?<=[^\W\d]\d)"), _POSTCODE, 0, "[postcode]"),
    (re.compile(r"\A(?:\D*+\d){5}"), _NUMBER, 0, "[number]"),
    (re.compile(r"\d{3}"), _CALLED_A_NUMBER, 1, "[number]"),
)
"""Each starts with a clue: a far quicker test, which any text with a match passes."""


def identifiers_in(text: str) -> Iterator[Mask]:
    """They may overlap."""
    for clue, pattern, group, placeholder in _SHAPES:
        if clue.search(text):
            yield from (Mask(*match.span(group), placeholder) for match in pattern.finditer(text))
