"""The words and pairs of words in some comments that could name a subject."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp.model.word_space import FEWEST_COMMENTS, WordSpace
from graphnlp.text.settings import TextSettings
from graphnlp.text.tokens import MARK
from graphnlp.text.word_lists import shipped
from graphnlp.verdicts.topic_hints import topic_words

Term = tuple[int, ...]
"""A word, or two in a row."""

_PAIR_SHARE = 0.15
"""Two words are a term if they stand together in this share of the rarer one's comments."""
_NOUN_SHARE = 0.4
"""How often a noun follows "the", "my" or the like."""
_MOST_PHRASES, _LONGEST_PHRASE = 5, 3


class Uses(NamedTuple):
    comments: Ints
    starts: Ints
    """Among the tokens."""
    as_subject: float
    """From 0 to 1: how surely it is a noun, or one of the starter's words for a topic."""


def terms_in(space: WordSpace, settings: TextSettings) -> dict[Term, Uses]:
    broad, openers = (
        {phrase[0] for phrase in space.reader.phrases(shipped("vague-words")[name])}
        for name in ("not alone", "before a noun")
    )
    topical = set(map(tuple, space.reader.phrases(topic_words(settings))))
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
        if len(places) >= FEWEST_COMMENTS:
            starts = np.array(places)
            comments = np.unique(space.owners[starts])
            share = (opens[starts - 1] | opens[starts]).sum() / (len(starts) + 1)
            if len(comments) >= FEWEST_COMMENTS and is_subject(term, len(comments)):
                as_noun = min(share / _NOUN_SHARE, 1) * ~space.is_opinion[term[0]]
                is_sure = term in topical or not settings.english
                terms[term] = Uses(comments, starts, 1 if is_sure else as_noun)
    return terms


def spelling(space: WordSpace, starts: Ints, length: int) -> str:
    """How the tokens at these places are most often written."""
    written = Counter(tuple(space.tokens.forms[start : start + length]) for start in starts)
    return " ".join(space.reader.forms[form] for form in written.most_common(1)[0][0])


def phrases_around(space: WordSpace, places: Ints) -> dict[str, int]:
    """The commonest that hold these tokens, with their counts. No two have two words in common."""
    tokens = space.tokens
    specific, marks = space.is_specific[tokens.words], tokens.are(MARK)
    opens, closes = tokens.is_content & specific, space.is_content & specific
    found: dict[Term, set[int]] = defaultdict(set)
    for place in places.tolist():
        for length in range(2, _LONGEST_PHRASE + 1):
            for start in range(max(place - length + 1, 0), place + 1):
                run = slice(start, start + length)
                if not marks[run].any() and opens[start] and closes[run.stop - 1]:
                    found[tuple(tokens.words[run].tolist())].add(start)
    counts = {phrase: len(set(space.owners[list(starts)])) for phrase, starts in found.items()}
    chosen: list[Term] = []
    for phrase in sorted(found, key=lambda phrase: (-counts[phrase], -len(phrase))):
        if counts[phrase] > 1 and not any(len({*phrase} & {*other}) > 1 for other in chosen):
            chosen.append(phrase)
        if len(chosen) == _MOST_PHRASES:
            break
    return {spelling(space, np.sort(list(found[each])), len(each)): counts[each] for each in chosen}
