"""Reading the training comments, and settling the vocabulary."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Array, Bools, Growing, Ints, offsets_of
from graphnlp._plumbing.interning import renumber
from graphnlp._plumbing.threads import streamed
from graphnlp.graph.counting import count_comments
from graphnlp.graph.snapshot import Snapshot
from graphnlp.text.reader import Reader
from graphnlp.text.settings import TextSettings
from graphnlp.text.texts import Texts, blocks
from graphnlp.text.tokens import Tokens
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import NEGATIVE_WORD, POSITIVE_WORD, STAND_INS, Vocabulary

_BLOCK_BYTES, _BYTES_A_TOKEN = 1 << 19, 4
_FREQUENT = 2
"""A misspelling is read only as a form that this many comments have."""


class Reading(NamedTuple):
    answered: Bools
    """Which comments say something. The rest of this covers only those."""
    tokens: Tokens
    cues: Ints
    vocabulary: Vocabulary
    form_words: Ints
    pieces: Ints
    """As a `Reader` takes them."""

    def spelt(self) -> tuple[Tokens, list[str]]:
        """The tokens and forms. One too rare to keep is its word's commonest, or else the word."""
        tokens, words, forms = self.tokens, self.vocabulary.words, self.vocabulary.forms
        if tokens.forms.all():
            return tokens, forms
        usual = len(forms) + np.arange(len(words), dtype=np.int32)
        usual[self.form_words[::-1]] = np.arange(len(forms))[::-1]
        known = np.where(tokens.forms, tokens.forms, usual[tokens.words])
        return replace(tokens, forms=known), forms + words


def read_comments(
    texts: Texts,
    cues: list[tuple[list[str], Ints]],
    settings: TextSettings,
    general: list[str],
    *,
    support: int,
    inherited: Snapshot | None,
) -> Reading:
    """`cues` are each cue column's distinct names, and each comment's place among them.

    A word is kept if `support` comments have it, or if it is `general` or inherited.
    """
    reader = Reader(settings, Vocabulary(), parse=lambda tokens: tokens)
    answered, offsets, words, forms, flags = _read_all(reader, texts)
    cue_words = np.array([np.array(reader.words.number_all(names))[at] for names, at in cues])
    cue_words = cue_words[:, answered]
    always = reader.read(Texts.of(general))

    theirs = inherited.vocabulary if inherited else Vocabulary()
    their_words = np.array(reader.words.number_all(theirs.words))
    their_forms = np.array(reader.forms.number_all([f for f in theirs.forms if f not in STAND_INS]))

    word_counts = count_comments(words, offsets, len(reader.words))
    word_counts += np.bincount(cue_words.ravel(), minlength=len(reader.words))
    form_counts = count_comments(forms, offsets, len(reader.forms))
    for counts in word_counts, form_counts:
        counts[counts < support] = 0
    kept_words, new_words = _ranked(
        reader.words, word_counts, np.r_[always.words, their_words], Vocabulary().words
    )
    kept_forms, new_forms = _ranked(
        reader.forms, form_counts, np.r_[always.forms, their_forms], Vocabulary().forms
    )
    frequent = kept_forms[len(Vocabulary().forms) :][: (form_counts[2:] >= _FREQUENT).sum()]

    renumber(words, new_words)
    renumber(forms, new_forms)
    form_words = np.zeros(len(kept_forms), np.int32)
    if inherited:
        roots = their_words[inherited.sections["form_words"][: len(their_forms)]]
        form_words[new_forms[their_forms]] = new_words[roots]
    form_words[new_forms[always.forms]] = new_words[always.words]
    form_words[forms] = words
    form_words[0] = 0
    pieces = reader.plain_pieces(kept_forms, new_words, new_forms)
    nowhere = np.empty(0, np.int32)  # training quotes nothing, so it keeps no offsets into text
    return Reading(
        answered,
        Tokens(texts, offsets, words, forms, flags, nowhere, nowhere),
        new_words[cue_words],
        Vocabulary(
            kept_words, kept_forms + STAND_INS, list(dict.fromkeys(frequent + theirs.frequent))
        ),
        np.append(form_words, np.array([POSITIVE_WORD, NEGATIVE_WORD], np.int32)),
        pieces,
    )


def _read_all(reader: Reader, texts: Texts) -> tuple[Bools, Ints, Ints, Ints, Ints]:
    def read(rows: slice) -> tuple[Array, ...]:
        tokens = reader.read(texts.part(rows))
        answered, sizes = ~reader.blank(tokens, Units.of(tokens)), np.diff(tokens.offsets)
        kept = answered.repeat(sizes)
        columns = (column[kept] for column in (tokens.words, tokens.forms, tokens.flags))
        return answered, sizes[answered], *columns

    columns = [Growing(dtype, len(texts)) for dtype in (np.bool_, np.int64)]
    columns += [Growing(np.int32, len(texts.data) // _BYTES_A_TOKEN) for _ in range(3)]
    for parts in streamed(read, blocks(texts.offsets, _BLOCK_BYTES), None):
        for column, part in zip(columns, parts, strict=True):
            column.extend(part)
    answered, sizes, words, forms, flags = (column.array() for column in columns)
    return answered, offsets_of(sizes), words, forms, flags


def _ranked(
    names: list[str], counts: Ints, general: Ints, reserved: list[str]
) -> tuple[list[str], Ints]:
    """The names to keep, commonest first, and each old number's new one."""
    keep = counts > 0
    keep[general] = True
    keep[: len(reserved)] = False
    alphabetical = np.array(sorted(np.flatnonzero(keep).tolist(), key=names.__getitem__), np.int64)
    order = [
        *range(len(reserved)),
        *alphabetical[np.argsort(-counts[alphabetical], stable=True)].tolist(),
    ]
    numbers = np.zeros(len(names), np.int32)
    numbers[order] = np.arange(len(order))
    return [names[number] for number in order], numbers
