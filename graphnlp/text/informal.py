"""Words as people type them in haste or in anger: stretched, starred, or run together."""

import re
from itertools import product

from graphnlp.text.dictionary import not_english
from graphnlp.text.word_lists import shipped

_STRETCH = re.compile(r"([a-z])\1{2,}")
_SWEARING, _SHORT_WORDS = (shipped("informal")[name] for name in ("swearing", "short word"))
_LONGEST_WORD, _LONGEST_TAG, _MOST_STRETCHES = 16, 60, 4


def is_stretched(word: str) -> bool:
    return _STRETCH.search(word) is not None


def unstretched(word: str) -> str:
    """The English word that "baaaad" or "goooood" stands for, if there is one."""
    plain, stretched = _STRETCH.split(word)[::2], _STRETCH.findall(word)
    if len(stretched) > _MOST_STRETCHES or len(set(word)) == 1:
        return word
    spellings = [
        "".join(map(str.__add__, plain, [*letters, ""]))
        for letters in product(*((2 * letter, letter) for letter in stretched))
    ]
    if spellings[-1] in _SHORT_WORDS and spellings[0] != "too":
        return spellings[-1]
    unknown = not_english(spellings)
    return next((spelling for spelling in spellings if spelling not in unknown), spellings[0])


def unstarred(word: str) -> list[str]:
    """What "cr*p" or "5*" stands for. "Dr S****" is a hidden name, and stands for nothing."""
    if word[0].isdigit():
        return [word.rstrip("*"), "star"]
    if word.rstrip("*") == word or word.startswith(("f***", "sh*", "cr*")):
        exact, loose = word.replace("*", "."), re.sub(r"\*+", ".+", word)
        for pattern in exact, loose:
            if found := [w for w in _SWEARING if re.fullmatch(pattern, w)]:
                return found[:1]
    return word.replace("*", " ").split()


def hashtag_words(tag: str) -> list[str]:
    """The fewest English words that spell a tag, or else the tag."""
    if len(tag) > _LONGEST_TAG:
        return [tag]
    spans = [(a, b) for b in range(len(tag) + 1) for a in range(max(b - _LONGEST_WORD, 0), b)]
    unknown = set(not_english([tag[a:b] for a, b in spans]))
    best: dict[int, list[str]] = {0: []}
    for start, end in spans:
        word = tag[start:end]
        if start in best and (word in _SHORT_WORDS or (len(word) > 2 and word not in unknown)):
            ways = [best.get(end, [*tag, ""]), [*best[start], word]]
            best[end] = min(ways, key=lambda words: (len(words), -min(map(len, words))))
    return best.get(len(tag), [tag])
