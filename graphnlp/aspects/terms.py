"""The words and pairs of words in some comments that could name a subject."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp.model.word_space import WordSpace
from graphnlp.text.settings import TextSettings
from graphnlp.text.tokens import MARK
from graphnlp.text.word_lists import shipped

Term = tuple[int, ...]
"""A word, or two in a row."""

_FEWEST_COMMENTS = 3
_PAIR_SHARE = 0.15
"""Two words are a term if they stand together in this share of the rarer one's comments."""
_NOUN_SHARE = 0.4
"""How often a noun follows "the", "my" or the like."""
_MOST_PHRASES, _LONGEST_PHRASE = 5, 3


class Uses(NamedTuple):
    comments: Ints
    starts: Ints
    """Among the tokens."""
    as_noun: float
    """From 0 to 1. In another language than English, always 1."""


def terms_in(space: WordSpace, settings: TextSettings) -> dict[Term, Uses]:
    broad, openers = (
        {phrase[0] for phrase in space.reader.phrases(shipped("vague-words")[name])}
        for name in ("not alone", "before a noun")
    )
    words = space.tokens.words
    usable, opens = space.is_content & space.is_specific[words], np.isin(words, list(openers))
    found: dict[Term, list[int]] = defaultdict(list)
    for length, can_start in (1, usable), (2, usable[:-1] & usable[1:]):
        for start in np.flatnonzero(can_start).tolist():
            found[tuple(words[start : start + length].tolist())].append(start)

    def is_subject(term: Term, comments: int) -> bool:
        if len(term) == 1:
            return not (settings.english and term[0] in broad)
        is_fixed = comments >= _PAIR_SHARE * space.frequencies[list(term)].min()
        return is_fixed and not space.is_opinion[list(term)].any()

    terms = {}
    for term, places in found.items():
        if len(places) >= _FEWEST_COMMENTS:
            starts = np.array(places)
            comments = np.unique(space.owners[starts])
            share = (opens[starts - 1] | opens[starts]).sum() / (len(starts) + 1)
            if len(comments) >= _FEWEST_COMMENTS and is_subject(term, len(comments)):
                as_noun = min(share / _NOUN_SHARE, 1) if settings.english else 1
                terms[term] = Uses(comments, starts, as_noun)
    return terms


def spelling(space: WordSpace, starts: Ints, length: int) -> str:
    """How the tokens at these places are most often written."""
    written = Counter(tuple(space.tokens.forms[start : start + length]) for start in starts)
    return " ".join(space.reader.forms[form] for form in written.most_common(1)[0][0])


def phrases_around(space: WordSpace, places: Ints) -> dict[str, int]:
    """The commonest that hold these tokens, with their counts. Single words come last."""
    tokens = space.tokens
    telling, marks = tokens.is_content & space.is_specific[tokens.words], tokens.are(MARK)
    found: dict[Term, set[int]] = defaultdict(set)
    for place in places.tolist():
        for length in range(1, _LONGEST_PHRASE + 1):
            for start in range(max(place - length + 1, 0), place + 1):
                run = slice(start, start + length)
                if not marks[run].any() and telling[start] and telling[run.stop - 1]:
                    found[tuple(tokens.words[run].tolist())].add(start)
    repeated = [phrase for phrase, starts in found.items() if len(starts) > 1]
    repeated.sort(key=lambda phrase: (len(phrase) == 1, -len(found[phrase])))
    return {
        spelling(space, np.sort(list(found[phrase])), len(phrase)): len(found[phrase])
        for phrase in repeated[:_MOST_PHRASES]
    }
