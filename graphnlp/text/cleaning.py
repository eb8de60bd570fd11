"""From a piece of text to its lower-case words and marks, each with its place in the piece."""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

import regex

BOUNDARY = "."
"""The token that opens and closes every sentence."""

_GARBLED = regex.compile("Ã¢â‚¬â„¢|â€™")
"""An apostrophe in UTF-8 that earlier programs took for Windows-1252, twice or once."""
_MANGLED = regex.compile(r"(?<=[a-z]n)(?:\\?'+|\?+|\ufffd+)(?=t\b)|\\'", regex.IGNORECASE)
"""What else an export makes of an apostrophe."""
_ESCAPED_BREAK = regex.compile(r"_x000[9ad]_|\\[nrt]", regex.IGNORECASE)
_CHARACTER = regex.compile(
    rf"&(?:amp;)*#?\w{{2,8}};|(?P<apostrophe>{_GARBLED.pattern.lower()}|{_MANGLED.pattern})|{_ESCAPED_BREAK.pattern}|\X",
    regex.IGNORECASE,
)
_ESCAPES = regex.compile(r"[&\\_]|n(?:\?|'')")
_INVISIBLE = regex.compile(r"[\p{Cf}\p{Variation_Selector}\p{Emoji_Modifier}]")
_FRACTION = regex.compile(r"(\d)\N{FRACTION SLASH}")
_LOOKALIKES = str.maketrans("’‘ʼ´`′。、،؛؟।–—―‐‑", "''''''.,,;?.,,,--")
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_LETTERS = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}]][[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}]]*"
_TOKEN = regex.compile(
    rf"""
      </?(?:br|p|div|span|em|strong|li|ul|ol|b|i|u)(?:/?>|$)    # formatting
    | (?:https?://|www\.)\S+ | [\w.]+@\w+(?:\.\w+)+             # addresses
    | (?<=\w)-(?=\w)                                            # a hyphen
    | (?P<number> \d+(?:[.,:/]\d+)+ | \d+(?=(?:hrs?|mins?|wks?|[ap]m)\b) )
    | (?P<tag> \#\p{{L}}{{3,}} ) | (?P<starred> \p{{L}}+\*+[\p{{L}}*]* | \d\*+(?!\d) )
    | (?P<initials> \b(?:\p{{L}}\.)+\p{{L}}\b )
    | (?P<word> {_LETTERS}(?:'{_LETTERS})* (?:(?<=\b\w)&\w\b)?
              | [{_UNSPACED}]\p{{M}}* | \p{{Extended_Pictographic}} | & )
    | (?P<face> [:;]-?[()](?![^\s.,:!?()-]) )
    | (?P<mark> [.,;:!?-] )
    """,
    regex.VERBOSE | regex.VERSION1,
)
_CLEAN_TOKEN = re.compile(r"[a-z]++(?:'[a-z]++)*+|[0-9]++")
_READ_AS = {"-": ",", ")": "🙂", "(": "🙁"}
"""A dash or a face, by its last character."""
MARKS = frozenset(".,;:!?")


def words_in(piece: str) -> list[tuple[str, int, int]]:
    """Each word or mark with its start and end, in bytes of UTF-8."""
    if _CLEAN_TOKEN.fullmatch(piece):
        return [(piece, 0, len(piece))]
    cleaned, starts, ends = _cleaned(piece)
    found = []
    for match in _TOKEN.finditer(cleaned):
        if kind := match.lastgroup:
            start, end = match.span()
            word = cleaned[start:end].replace(".", "") if kind == "initials" else cleaned[start:end]
            found.append((_READ_AS.get(word[-1], word), starts[start], ends[end - 1]))
    return found


def is_one_word(text: str) -> bool:
    """Whether a lower-case text is a single word that cleaning leaves as it is."""
    return "'" not in text and [word for word, _, _ in words_in(text)] == [text]


def plain(text: str) -> str:
    """A text in lower case, without what does not show, and with one form of each character."""
    typed = html.unescape(regex.sub("&(amp;)+", "&", text))
    typed = _ESCAPED_BREAK.sub(" ", _MANGLED.sub("'", _GARBLED.sub("'", typed)))
    visible = _INVISIBLE.sub("", typed).translate(_LOOKALIKES)
    folded = unicodedata.normalize("NFKC", visible).casefold()
    return _FRACTION.sub(r" \1/", folded)  # "2½" is not 21/2


_plain_character = lru_cache(4096)(plain)


def _cleaned(piece: str) -> tuple[str, Sequence[int], Sequence[int]]:
    """The piece in plain lower-case characters, and the bytes that each one came from."""
    if piece.isascii() and not _ESCAPES.search(piece):
        return piece.lower().replace("`", "'"), range(len(piece)), range(1, len(piece) + 1)
    found = list(_CHARACTER.finditer(piece))
    typed = [match[0] for match in found]
    bounds = [0, *accumulate(len(character.encode()) for character in typed)]
    cleaned = ["'" if match.lastgroup else _plain_character(match[0]) for match in found]
    sources = [index for index, characters in enumerate(cleaned) for _ in characters]
    return "".join(cleaned), [bounds[i] for i in sources], [bounds[i + 1] for i in sources]
