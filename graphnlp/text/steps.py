"""Comments after each of the nine classic steps of preparing text.

The reader takes every step in one pass. To show them one by one, the same texts are read three
times, each time with more of the settings switched on.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp.text.reader import Reader
from graphnlp.text.settings import TextSettings
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import BOUNDARY, STOP_WORD, Tokens
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import Vocabulary
from graphnlp.text.wordnet import commonest_synonym


class Steps(NamedTuple):
    """Each holds the outcome of its own step and of all those before it."""

    cleaning: str
    tokens: str
    lower_case: str
    stop_words: str
    roots: str
    special_characters: str
    missing_data: str | None
    """None, here and after, for a comment that is blank or a placeholder."""
    spelling: str | None
    same_meaning: str | None


def steps_of(
    texts: Texts, settings: TextSettings, vocabulary: Vocabulary, *, as_spelt: Sequence[str] = ()
) -> list[Steps]:
    """Misspellings are read as words of `vocabulary`, unless they are in `as_spelt`."""
    literal = replace(settings, synonyms={}, wordnet=False)
    bare = Reader(replace(literal, abbreviations={}), Vocabulary())
    tokens = bare.read(texts)
    # Having a thesaurus entry keeps a word from being respelt, even before the entry is applied.
    listed = [*settings.synonyms, *settings.synonyms.values()]
    listed += [form for form in bare.forms if settings.wordnet and commonest_synonym(form) != form]
    respelling = Reader(literal, vocabulary, as_spelt=[*as_spelt, *listed])
    full = Reader(settings, vocabulary, as_spelt=as_spelt)
    final = full.read(texts)
    blank = full.blank(final, Units.of(final)).tolist()

    typed = _was_typed(tokens)
    kept = typed & ~tokens.are(STOP_WORD)
    content = _content(bare, tokens)
    always = (
        *_as_typed(tokens, typed),
        _joined(bare.forms, tokens.forms, tokens, typed),
        _joined(bare.forms, tokens.forms, tokens, kept),
        _joined(bare.words, tokens.words, tokens, kept),
        content,
    )
    if_present = content, _content(respelling, respelling.read(texts)), _content(full, final)
    present = ([None if b else t for t, b in zip(step, blank, strict=True)] for step in if_present)
    return list(map(Steps._make, zip(*always, *present, strict=True)))


def _was_typed(tokens: Tokens) -> Bools:
    """All but the boundaries that the reader adds: around a text, and after "!" or "?"."""
    added: Bools = tokens.starts == tokens.ends
    added[1:] |= (tokens.starts[1:] == tokens.starts[:-1]) & tokens.are(BOUNDARY)[1:]
    return ~added


def _as_typed(tokens: Tokens, typed: Bools) -> tuple[list[str], list[str]]:
    """Each text without what no token covers, and then with its tokens set apart."""
    cleaned, split = [], []
    for start, stop in pairwise(tokens.offsets.tolist()):
        own = start + np.flatnonzero(typed[start:stop])
        ends = tokens.ends[own].tolist()
        starts = map(max, tokens.starts[own].tolist(), [0, *ends])  # tokens can share characters
        spans = [span for span in zip(starts, ends, strict=True) if span[0] < span[1]]
        words = [tokens.texts.between(*span) for span in spans]
        gaps = ["", *(" " * int(left[1] < right[0]) for left, right in pairwise(spans))]
        cleaned.append("".join(map(str.__add__, gaps, words)))
        split.append(" | ".join(words))
    return cleaned, split


def _content(reader: Reader, tokens: Tokens) -> list[str]:
    return _joined(reader.words, tokens.words, tokens, tokens.is_content)


def _joined(names: list[str], numbers: Ints, tokens: Tokens, keep: Bools) -> list[str]:
    named, kept = [names[number] for number in numbers.tolist()], keep.tolist()
    bounds = pairwise(tokens.offsets.tolist())
    return [" ".join(compress(named[start:stop], kept[start:stop])) for start, stop in bounds]
