"""Finding themes in unlabelled comments: each is the words that go with a few first ones."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from graphnlp._plumbing.arrays import Bools, Floats, Ints
from graphnlp._plumbing.progress import Progress, unseen
from graphnlp.aspects.terms import Term, Uses, phrases_around, spelling, terms_in
from graphnlp.errors import InputError
from graphnlp.model.word_space import FEWEST_COMMENTS, MOST_COMMENTS, WordSpace
from graphnlp.text.settings import TextSettings, text_settings
from graphnlp.verdicts.topic_hints import hints_for

_SUPPORT = 5
"""A keyword is in at least this many reviews."""
_COMMONNESS = 0.04
"""What a keyword gains in relatedness for being e times as common."""
_MOST_TERMS = 6
_SAME_THEME, _NO_SUBJECT, _LIKELY_SUBJECT = 0.9, 0.4, 0.5
_OTHERS = 0.1
"""What a comment counts for in choosing themes, where a complaint counts for 1."""


@dataclass(frozen=True)
class FoundTheme:
    name: str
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
    scores[usable] = _affinity(space, seeds[:, None].tolist())[usable]
    scores[seeds] = np.inf
    return scores


def discover_themes(
    texts: Sequence[str], wanted: Bools, complaints: Bools, settings: TextSettings
) -> Iterator[FoundTheme]:
    """Those of the `wanted` texts, the most pressing first. The others show what words mean.

    A theme starts from the noun that is commonest in wanted texts which have no theme yet, and
    that is most the wanted texts' own. No word is in two themes.
    """
    space = WordSpace(texts, settings)
    left = {t: use for t, use in terms_in(space, settings).items() if wanted[use.comments].any()}
    weights, unclaimed = np.where(complaints, 1, _OTHERS), wanted.copy()

    def claim(term: Term) -> float:
        rows, _, as_subject = left[term]
        if unclaimed[rows].sum() < FEWEST_COMMENTS or as_subject < _LIKELY_SUBJECT:
            return 0
        return float(weights[rows] @ unclaimed[rows] * as_subject * np.sqrt(wanted[rows].mean()))

    while left and claim(first := max(left, key=claim)):
        terms = _grown(space, first, left, hints_for(_spelt(space, [first]), settings))
        starts = np.concatenate([left[term].starts for term in terms])
        rows = np.unique(np.concatenate([left[term].comments for term in terms]))
        words = [spelling(space, left[term].starts, len(term)) for term in terms]
        phrases = phrases_around(space, starts[wanted[space.owners[starts]]])
        rows = rows[wanted[rows]]
        name = next((each for each, uses in phrases.items() if 2 * uses > len(rows)), words[0])
        yield FoundTheme(name, words, list(phrases) or words, rows)
        unclaimed[rows] = False
        taken = {word for term in terms for word in term if (word,) in left}
        left = {t: use for t, use in left.items() if t not in terms and taken.isdisjoint(t)}


def _grown(
    space: WordSpace, first: Term, candidates: Mapping[Term, Uses], hints: Mapping[str, float]
) -> list[Term]:
    """The first term, and the words that are related both to it and to the theme so far."""
    terms, to_first = [first], _affinity(space, [first], hints)
    words = [term[0] for term in candidates if len(term) == 1]
    to_first[words] -= [_NO_SUBJECT * (1 - candidates[word,].as_subject) for word in words]
    while len(terms) < _MOST_TERMS:
        words = [word for word in words if not any(word in term for term in terms)]
        scores = (to_first + _affinity(space, terms, hints))[words] / 2
        if scores.max(initial=0) < _SAME_THEME:
            break
        terms.append((words[scores.argmax()],))
    return terms


def _affinity(
    space: WordSpace, terms: Sequence[Sequence[int]], hints: Mapping[str, float] | None = None
) -> Floats:
    """Relatedness, with an edge to common words, of which more is known."""
    relatedness = space.relatedness(_spelt(space, terms), hints)[space.usual_forms]
    return np.asarray(relatedness + _COMMONNESS * np.log1p(space.frequencies))


def _spelt(space: WordSpace, terms: Sequence[Sequence[int]]) -> list[str]:
    return [" ".join(map(space.spelling, term)) for term in terms]
