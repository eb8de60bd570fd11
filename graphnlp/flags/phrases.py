"""Finding the classes of phrases that data/flags/phrases.txt lists."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from graphnlp._plumbing.arrays import Array, Bools, Ints
from graphnlp._plumbing.interning import Interner
from graphnlp._plumbing.intrinsics import bit_count
from graphnlp._plumbing.jit import kernel
from graphnlp.flags.names import FLAGS
from graphnlp.graph.snapshot import Sections
from graphnlp.text.cleaning import MARKS
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.reader import Reader
from graphnlp.text.tokens import Tokens
from graphnlp.text.vocabulary import BOUNDARY_WORD, UNKNOWN
from graphnlp.text.word_lists import WordLists, spelt_out

HARMLESS, DENIAL, THANKS = range(len(FLAGS), len(FLAGS) + 3)
"""The classes before these are the flags' own. Those after DENIAL have weights."""
_FLAGS_OWN, _FILLER = (1 << len(FLAGS)) - 1, -1


class Matched(NamedTuple):
    """Tokens without fillers or repeats, and the phrases among them in order of their ends."""

    tokens: Ints
    words: Ints
    """A word of a harmless phrase, or of a flag's own that is denied, is UNKNOWN."""
    classes: Ints
    starts: Ints
    stops: Ints
    denied: Bools


@dataclass(frozen=True)
class PhraseClasses:
    aliases: Ints
    """For each word, and then for any other, the word that it matches as."""
    phrases: PhraseSet
    classes: Ints
    """For each phrase, a bit for each class that lists it."""

    @classmethod
    def compiled(cls, lists: WordLists, reader: Reader) -> Self:
        """The reader's words grow by those of the lists."""
        spelt = {name: [p for e in lists[name] for p in spelt_out(e)] for name in lists}
        typed = sorted({word for phrases in spelt.values() for p in phrases for word in p} - MARKS)
        numbers = dict(zip(typed, reader.phrases(typed), strict=True))
        numbers |= {mark: reader.words.number_all([mark]) for mark in sorted(MARKS)}
        read = {
            name: [[n for word in phrase for n in numbers[word]] for phrase in phrases]
            for name, phrases in spelt.items()
        }
        aliases = np.append(np.arange(len(reader.words)), UNKNOWN).astype(np.int32)
        for words in read.pop("same"):
            aliases[words] = words[0]
        aliases[np.concatenate(read.pop("filler"))] = _FILLER

        classes: dict[tuple[int, ...], int] = {}
        for number, name in enumerate(
            dict.fromkeys([*FLAGS, "harmless", "denial", "thanks", *read])
        ):
            for words in read.get(name, ()):
                if phrase := tuple(_plain(np.array(words), aliases)[1].tolist()):
                    classes[phrase] = classes.get(phrase, 0) | 1 << number
        return cls(aliases, PhraseSet(list(classes)), np.array(list(classes.values())))

    @classmethod
    def stored(cls, sections: Sections) -> Self:
        phrases = PhraseSet([])
        phrases.trie = Interner(sections["steps"], sections["slots/steps"])
        phrases.endings = sections["endings"]
        return cls(sections["aliases"], phrases, sections["classes"])

    def sections(self) -> dict[str, Array]:
        return {
            "aliases": self.aliases,
            "steps": self.phrases.trie.keys,
            "slots/steps": self.phrases.trie.slots,
            "endings": self.phrases.endings,
            "classes": self.classes,
        }

    def find(self, tokens: Tokens) -> Matched:
        kept, words = _plain(tokens.words, self.aliases)
        phrases, starts, stops = self.phrases.find(words)
        classes, denied = self.classes[phrases], np.zeros(len(words) + 1, np.bool_)
        denied[stops[classes >> DENIAL & 1 == 1]] = True

        def blanked(chosen: Bools) -> Bools:
            """Blank these phrases' words, and tell which phrases have lost an end."""
            _blank(starts[chosen], stops[chosen], words)
            return np.asarray((words[starts] == UNKNOWN) | (words[stops - 1] == UNKNOWN))

        classes[blanked(classes >> HARMLESS & 1 == 1)] = 0
        withdrawn = denied[starts] & (classes & _FLAGS_OWN != 0)
        classes[blanked(withdrawn)] &= _FLAGS_OWN  # "why not end it" outlasts "not end it all"
        classes &= ~(1 << DENIAL) * ~withdrawn
        found = np.empty((3, np.bitwise_count(classes).sum()), np.int64)
        count = _each_class(classes, starts, stops, np.zeros(64, np.int64), found)
        classes, starts, stops = found[:, np.argsort(found[2, :count], stable=True)]
        return Matched(kept, words, classes, starts, stops, denied[starts])


def _plain(words: Ints, aliases: Ints) -> tuple[Ints, Ints]:
    """Which words are neither fillers nor repeats, and what they match as."""
    kept, plain = np.empty(len(words), np.int64), np.empty(len(words), np.int32)
    count = _without_fillers(words, aliases, kept, plain)
    return kept[:count], plain[:count]


@kernel
def _without_fillers(words: Ints, aliases: Ints, kept: Ints, plain: Ints) -> int:
    count, previous = 0, _FILLER
    for i in range(len(words)):
        word = aliases[min(words[i], len(aliases) - 1)]
        kept[count], plain[count] = i, word
        if word != _FILLER and (word != previous or word <= BOUNDARY_WORD):
            count, previous = count + 1, word
    return count


@kernel
def _blank(starts: Ints, stops: Ints, words: Ints) -> None:
    for phrase in range(len(starts)):
        for i in range(starts[phrase], stops[phrase]):
            if words[i] != BOUNDARY_WORD:
                words[i] = UNKNOWN


@kernel
def _each_class(classes: Ints, starts: Ints, stops: Ints, reached: Ints, found: Ints) -> int:
    """A match for each class of each phrase, unless it lies within another of that class."""
    count = 0
    for phrase in range(len(classes)):
        bits = classes[phrase]
        while bits:
            number = bit_count((bits & -bits) - 1)
            bits &= bits - 1
            if stops[phrase] > reached[number]:
                reached[number] = stops[phrase]
                found[0, count], found[1, count] = number, starts[phrase]
                found[2, count] = stops[phrase]
                count += 1
    return count
