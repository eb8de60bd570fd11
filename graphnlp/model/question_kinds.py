"""Matching a corpus's questions with its base's, by their wording or else by their answers."""

from collections.abc import Mapping

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.questions import Questions
from graphnlp.graph.walking import parts_of
from graphnlp.model.vocabulary import Reading
from graphnlp.tables.questions import kind_given, kind_of
from graphnlp.text.vocabulary import cue_name

_MOST_COPIED, _FEWEST_ANSWERS = 12, 20
_CLEAR_LEAD = 0.03
"""In the mean log ratio of a word."""
_SMOOTHING = 1_000
"""How many words of answers to any question stand beside those to one in particular."""


def kinds_by_answers(
    base: PhraseGraph, reading: Reading, given: Mapping[str, str]
) -> dict[str, str]:
    """For each question whose wording does not tell, the kind that best explains its answers."""
    theirs = {kind: base.questions.of_kind(kind) for kind in base.questions.kinds.values() if kind}
    if not theirs:
        return {}
    words, tokens = reading.vocabulary.words, reading.tokens
    their_words = {word: number for number, word in enumerate(base.vocabulary.words)}
    numbers = np.array([their_words.get(word, 0) for word in words])
    ratios = np.array(
        [_log_ratios(base, their_words[cue_name("question", q)]) for q in theirs.values()]
    )
    asked, found = reading.cues[0].repeat(np.diff(tokens.offsets)), {}
    for question in _own(reading):
        cue = words.index(cue_name("question", question))
        told = kind_given(question, given) or kind_of(question)
        if not told and np.count_nonzero(reading.cues[0] == cue) >= _FEWEST_ANSWERS:
            scores = ratios[:, numbers[tokens.words[asked == cue]]].mean(axis=1)
            runner_up, best = np.sort([0, *scores])[-2:]
            clear = best - runner_up > _CLEAR_LEAD
            found[question] = list(theirs)[scores.argmax()] if clear else "why"
    return found


def counterparts(base: PhraseGraph, reading: Reading, kinds: Mapping[str, str]) -> dict[str, str]:
    """The base's question for each of the corpus's commonest, if it has one of that kind."""
    own = [question for question in _own(reading) if question not in base.questions.kinds]
    taken = {question: base.questions.taken(question, kinds).question for question in own}
    return {question: theirs for question, theirs in taken.items() if theirs}


def _own(reading: Reading) -> list[str]:
    cues = [reading.vocabulary.words[cue] for cue in np.unique(reading.cues[0])]
    return list(Questions("\n".join(cues), {}).kinds)[:_MOST_COPIED]


def _log_ratios(base: PhraseGraph, cue: int) -> Floats:
    """Each word's share of the answers to one question, over its share of all answers."""
    counts: Ints = base.counts.sum(axis=1)
    parents, words = parts_of(base.steps)
    overall = counts[: base.word_nodes.words] + 1.0
    overall /= overall.sum()
    own = np.bincount(
        words[parents == cue], counts[len(base.word_nodes) :][parents == cue], len(overall)
    )
    ratios: Floats = np.log((own + _SMOOTHING * overall) / (own.sum() + _SMOOTHING) / overall)
    return np.where(counts[: len(overall)] >= _FEWEST_ANSWERS, ratios, 0)
