"""Giving a new graph its base's nodes, under its own numbers."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pyarrow.compute as pc

from graphnlp._plumbing.arrays import Ints
from graphnlp.graph.phrase_graph import PhraseGraph
from graphnlp.graph.walking import WORD_BITS, Kind, WordNodes, parts_of
from graphnlp.tables.arrow import from_numpy
from graphnlp.text.texts import Texts
from graphnlp.text.vocabulary import NEGATIVE_WORD, POSITIVE_WORD, Vocabulary, cue_name


class Inheritance(NamedTuple):
    """The inherited nodes come straight after the words' own."""

    base: PhraseGraph
    steps: Ints
    kinds: Ints
    sources: Ints
    """For each of the words' nodes and the inherited ones, the base's node, or 0."""
    numbers: Ints
    """For each of the base's nodes, the new one, or 0."""

    def named(self, names: Texts, lengths: Ints, suffixes: Ints) -> tuple[Texts, Ints, Ints]:
        """As `name_phrases` gives them, with the base's for phrases that no comment holds."""
        sources = np.pad(self.sources, (0, len(names) - len(self.sources)))
        theirs = self.base.names.to_arrow().take(from_numpy(sources))
        their_lengths = np.asarray(pc.count_substring(theirs, " ")) + 1
        borrowed = (lengths == 0) & (np.diff(self.base.names.offsets)[sources] > 0)
        return (
            Texts.from_arrow(pc.if_else(from_numpy(borrowed), theirs, names.to_arrow())),
            np.where(borrowed, their_lengths, lengths),
            np.where(borrowed, self.numbers[self.base.suffixes[sources]], suffixes),
        )


def inherit(
    base: PhraseGraph, vocabulary: Vocabulary, words: WordNodes, questions: Mapping[str, str]
) -> Inheritance:
    """The nodes that have weights. Each of `questions` gets a copy of a base question's."""
    word_numbers = _numbers(base.vocabulary.words, vocabulary.words)
    forms = words.first_form + _numbers(base.vocabulary.forms, vocabulary.forms)
    own = np.r_[word_numbers, words.words + word_numbers, forms, words.forms + forms]
    sources = np.zeros(len(words), np.int64)
    sources[own] = np.arange(len(own))
    numbers = np.pad(own, (0, len(base.steps)))
    kinds = kinds_of(base)
    parents, last_words = (np.pad(part, (len(own), 0)) for part in parts_of(base.steps))
    steps: list[Ints] = []
    taken: list[Ints] = []

    def graft(nodes: Ints, numbers: Ints) -> None:
        numbers[nodes] = len(words) + sum(map(len, taken)) + np.arange(len(nodes))
        steps.append(numbers[parents[nodes]] << WORD_BITS | word_numbers[last_words[nodes]])
        taken.append(nodes)

    graft(np.flatnonzero((parents > 0) & (kinds != Kind.LONGER)), numbers)
    for question, theirs in questions.items():
        cue = vocabulary.words.index(cue_name("question", question))
        their_cue = base.vocabulary.words.index(cue_name("question", theirs))
        copies = numbers.copy()
        copies[their_cue], sources[cue] = cue, their_cue
        graft(np.flatnonzero((parents == their_cue) | (parents[parents] == their_cue)), copies)
    nodes = np.concatenate(taken)
    sources = np.r_[sources, nodes]
    return Inheritance(base, np.concatenate(steps), kinds[nodes], sources, numbers.astype(np.int32))


def kinds_of(graph: PhraseGraph) -> Ints:
    """Of the nodes that steps lead to, which follow from the steps. The others get 0."""
    first, (parents, words) = len(graph.word_nodes), parts_of(graph.steps)
    questions = [
        n for n, word in enumerate(graph.vocabulary.words) if word.startswith("(question:")
    ]
    signs = [POSITIVE_WORD, NEGATIVE_WORD]
    kinds = np.zeros(first + len(parents), np.int8)
    kinds[first:] = np.select(
        [
            parents >= first,
            np.isin(parents, questions),
            np.isin(parents, signs),
            np.isin(words, signs),
        ],
        [Kind.LONGER, Kind.QUESTION_WORD, Kind.AFTER_SIGN, Kind.BEFORE_SIGN],
        Kind.PAIR,
    )
    for shorter, longer in (Kind.PAIR, Kind.TRIPLE), (Kind.QUESTION_WORD, Kind.QUESTION_PAIR):
        kinds[first:][kinds[parents] == shorter] = longer
    return kinds


def _numbers(names: list[str], among: list[str]) -> Ints:
    numbers = {name: number for number, name in enumerate(among)}
    return np.array([numbers[name] for name in names], np.int64)
