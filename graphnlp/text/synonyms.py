"""Reading a word or phrase as another that means the same, from the user's dictionary."""

import numpy as np

from graphnlp._plumbing.arrays import offsets_of
from graphnlp.text.phrase_set import PhraseSet
from graphnlp.text.tokens import Tokens


class Synonyms:
    def __init__(self, written: Tokens, meanings: Tokens) -> None:
        """Text i of `written` is to be read as text i of `meanings`."""
        phrases = np.split(written.words, written.offsets[1:-1])
        self._written = PhraseSet([phrase[1:-1].tolist() for phrase in phrases])
        self._meanings = meanings

    def replace(self, tokens: Tokens) -> Tokens:
        """Each token of a meaning keeps the offsets of all that it replaces."""
        entries, starts, stops = self._written.find_apart(tokens.words)
        if not len(entries):
            return tokens
        meanings = self._meanings
        copies = np.ones(len(tokens), np.int64)
        for start, stop in zip(starts.tolist(), stops.tolist(), strict=True):
            copies[start:stop] = 0
        copies[starts] = sizes = np.maximum(np.diff(meanings.offsets)[entries] - 2, 0)
        places = offsets_of(copies)
        words, forms, flags, token_starts, token_ends = (
            column.repeat(copies)
            for column in (tokens.words, tokens.forms, tokens.flags, tokens.starts, tokens.ends)
        )

        within = np.arange(sizes.sum()) - offsets_of(sizes)[:-1].repeat(sizes)
        new = places[starts].repeat(sizes) + within
        sources = meanings.offsets[entries].repeat(sizes) + 1 + within
        words[new], forms[new] = meanings.words[sources], meanings.forms[sources]
        flags[new] = meanings.flags[sources]
        token_ends[new] = tokens.ends[stops - 1].repeat(sizes)
        offsets = places[tokens.offsets]
        return Tokens(tokens.texts, offsets, words, forms, flags, token_starts, token_ends)
