"""Finding themes in unlabelled comments: each is the words that go with a few first ones."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Bools, Floats, Ints
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.errors import InputError
from graphnlp.model.word_space import MOST_COMMENTS, WordSpace
from graphnlp.text.settings import TextSettings, text_settings
from graphnlp.text.word_lists import shipped

Term = tuple[int, ...]
"""A word, or two in a row."""

_SUPPORT = 5
"""A keyword is in at least this many reviews."""
_COMMONNESS = 0.06
"""What a keyword gains in relatedness for being e times as common."""
_FEWEST_COMMENTS, _MOST_TERMS = 3, 6
_SAME_THEME = 0.85
_PAIR_SHARE = 0.15
"""Two words are a term if they stand together in this share of the rarer one's comments."""
_OTHERS = 0.1
"""What a comment counts for in choosing themes, where a complaint counts for 1."""


@dataclass(frozen=True)
class FoundTheme:
    words: list[str]
    """The first is the one that it grew from."""
    phrases: list[str]
    """The commonest in which its comments use them."""
    comments: Ints


def discover_keywords(
    reviews: Sequence[str],
    aspects: Mapping[str, Sequence[str]],
    *,
    top: int = 10,
    progress: Progress = unseen,
    **settings: Any,
) -> dict[str, list[str]]:
    """The `top` words of each aspect. `aspects` gives each name any hints of its meaning.

    A word goes only to the aspect that it is most related to.
    """
    progress("Finding themes", 0, None)
    sample = np.random.default_rng(0).permutation(len(reviews))[:MOST_COMMENTS]
    space = WordSpace([reviews[row] for row in sample], text_settings(**settings), _SUPPORT)
    scores = np.array([_keyword_scores(space, name, hints) for name, hints in aspects.items()])
    scores[scores < scores.max(axis=0)] = -np.inf
    return {
        name: [space.spelling(w) for w in np.argsort(-own, stable=True)[:top] if own[w] > -np.inf]
        for name, own in zip(aspects, scores, strict=True)
    }


def _keyword_scores(space: WordSpace, name: str, hints: Sequence[str]) -> Floats:
    usable = (space.frequencies >= _SUPPORT).nonzero()[0]
    phrases = space.reader.phrases([name.replace("_", " "), *hints])
    seeds = np.intersect1d([word for phrase in phrases for word in phrase], usable).astype(int)
    if not len(seeds):
        raise InputError(
            f"Fewer than {_SUPPORT} reviews mention '{name}': give more reviews, or words that "
            f'reviewers use for it, as in --aspect "{name}=WORD,WORD".'
        )
    scores = np.full(space.size, -np.inf)
    related = space.relatedness(seeds[:, None].tolist())[usable]
    scores[usable] = related + _COMMONNESS * np.log(space.frequencies[usable])
    scores[seeds] = np.inf
    return scores


def discover_themes(
    texts: Sequence[str], wanted: Bools, complaints: Bools, settings: TextSettings
) -> Iterator[FoundTheme]:
    """Those of the `wanted` texts, the most pressing first. The rest show what words mean.

    A theme starts from the term that is commonest in the wanted texts and most their own.
    """
    space = WordSpace(texts, settings)
    holders = _terms(space, settings)
    weights = np.where(complaints, 1, _OTHERS)
    left = {term: rows for term, rows in holders.items() if wanted[rows].sum() >= 2}
    unclaimed = wanted.copy()

    def claim(term: Term) -> float:
        rows = left[term]
        return float((weights[rows] @ unclaimed[rows]) * np.sqrt(wanted[rows].mean()))

    while starts := [
        t
        for t, rows in left.items()
        if unclaimed[rows].sum() >= _FEWEST_COMMENTS and not space.is_opinion[list(t)].all()
    ]:
        terms = _grown(space, max(starts, key=claim), list(left))
        rows = np.unique(np.concatenate([left[term] for term in terms]))
        unclaimed[rows] = False
        alone = {term[0] for term in terms if len(term) == 1}
        left = {t: each for t, each in left.items() if t not in terms and alone.isdisjoint(t)}
        yield FoundTheme([_spelling(space, term) for term in terms], [], rows[wanted[rows]])


def _terms(space: WordSpace, settings: TextSettings) -> dict[Term, Ints]:
    """The words and pairs that could name a subject, each with the comments that hold it."""
    broad = space.reader.phrases(shipped("vague-words")["not alone"] if settings.english else [])
    tokens, broad_words = space.tokens, {phrase[0] for phrase in broad}
    usable = space.is_content & space.is_specific[tokens.words]
    owners = np.arange(len(tokens.texts)).repeat(np.diff(tokens.offsets))
    holders: dict[Term, dict[int, None]] = {}
    for length, starts in (1, usable), (2, usable[:-1] & usable[1:]):
        places = np.flatnonzero(starts)
        words = (tokens.words[places + step].tolist() for step in range(length))
        for term, owner in zip(zip(*words, strict=True), owners[places].tolist(), strict=True):
            holders.setdefault(term, {})[owner] = None

    def is_subject(term: Term) -> bool:
        if len(term) == 1:
            return term[0] not in broad_words
        is_fixed = len(holders[term]) >= _PAIR_SHARE * space.frequencies[list(term)].min()
        return is_fixed and not space.is_opinion[list(term)].any()

    return {
        term: np.array(list(rows))
        for term, rows in holders.items()
        if len(rows) >= _FEWEST_COMMENTS and is_subject(term)
    }


def _grown(space: WordSpace, first: Term, candidates: list[Term]) -> list[Term]:
    """Each term joins by its relatedness to those before it."""
    terms = [first]
    while len(terms) < _MOST_TERMS:
        scores, taken = space.relatedness(terms), {word for term in terms for word in term}
        words = [term[0] for term in candidates if len(term) == 1 and term[0] not in taken]
        if not words or scores[nearest := words[scores[words].argmax()]] < _SAME_THEME:
            break
        terms.append((nearest,))
    return terms


def _spelling(space: WordSpace, term: Term) -> str:
    """As it is most often written."""
    words, forms = space.tokens.words, space.tokens.forms
    starts = np.flatnonzero(words == term[0])
    starts = starts[words[starts + len(term) - 1] == term[-1]]
    written = Counter(tuple(forms[start : start + len(term)]) for start in starts)
    return " ".join(space.reader.forms[form] for form in written.most_common(1)[0][0])
