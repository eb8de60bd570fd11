"""The one path from texts to tokens, for training and classifying alike."""

import threading
from collections.abc import Callable, Iterable, Sequence
from itertools import compress

import numpy as np

from graphnlp._plumbing.arrays import Bools, Ints, offsets_of, runs, with_room
from graphnlp._plumbing.interning import Interner
from graphnlp._plumbing.intrinsics import AHEAD, prefetch, unsigned
from graphnlp._plumbing.jit import inline, kernel
from graphnlp.text import english
from graphnlp.text.numbering import Numberer
from graphnlp.text.scanning import Pieces, run_together, scan, scan_finely
from graphnlp.text.settings import TextSettings
from graphnlp.text.synonyms import Synonyms
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import BOUNDARY, MARK, RESPELT, TITLE, Tokens, without_grammar
from graphnlp.text.units import Units
from graphnlp.text.vocabulary import BOUNDARY_WORD, Vocabulary

_WORD, _FORM, _FLAGS, _START, _END, _HASH = range(6)
_LOWER_A = ord("a")
_LONGEST_PLACEHOLDER = max(len(text.split()) for text in english.PLACEHOLDERS)


class Reader:
    """Cleans each distinct piece once, in Python, and remembers it. Threads may share a reader."""

    def __init__(
        self,
        settings: TextSettings,
        vocabulary: Vocabulary,
        *,
        as_spelt: Iterable[str] = (),
        parse: Callable[[Tokens], Tokens] = without_grammar,
        known: Ints | None = None,
    ) -> None:
        """The words of `as_spelt` are never respelt, though the vocabulary may lack them.

        `known` is what `plain_pieces` gave for this vocabulary. Those need no cleaning.
        """
        self._known = known if known is not None and known.size else np.full((_HASH + 1, 1), -1)
        self._parse: Callable[[Tokens], Tokens] = lambda tokens: tokens
        self._numberer = Numberer(settings, vocabulary)
        self.words, self.forms = self._numberer.words, self._numberer.forms
        self._pieces = Interner.of()
        self._first_entries = np.zeros(2, np.uint32)  # piece p has entries from [p] up to [p + 1]
        self._entries = np.zeros((0, 5), np.int32)
        self._learning = threading.RLock()

        self._synonyms = None
        if phrases := settings.phrases:
            sides = phrases.keys(), phrases.values()
            self._synonyms = Synonyms(*(self.read(Texts.of(list(side))) for side in sides))
        placeholders = self.read(Texts.of(english.PLACEHOLDERS))
        hashes = Units.of(placeholders).fingerprints(placeholders, _LONGEST_PLACEHOLDER)
        # np.unique would import numpy.ma, which a single comment waits for.
        self._blanks = Interner.of(np.array(sorted({0, *hashes.tolist()})))
        self.read(Texts.of(list(as_spelt)))
        self._numberer.start_respelling()
        self._parse = parse

    @property
    def remembered(self) -> int:
        """How many distinct pieces have been read."""
        return len(self._pieces)

    def read(self, texts: Texts, pieces: Pieces | None = None) -> Tokens:
        """`pieces` are those of the texts, if they have been scanned already."""
        pieces = pieces or scan(texts)
        tokens = self._assembled(texts, pieces, self._numbered(pieces))
        if self._synonyms:
            tokens = self._synonyms.replace(tokens)
        return self._parse(tokens)

    def phrases(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's word numbers, without the boundaries around it."""
        tokens = self.read(Texts.of(texts))
        bounds = zip(tokens.offsets[:-1] + 1, tokens.offsets[1:] - 1, strict=True)
        return [tokens.words[start:stop].tolist() for start, stop in bounds]

    def blank(self, tokens: Tokens, units: Units) -> Bools:
        """Which units say nothing: they have no words, or are a survey tool's placeholder."""
        return self._blanks.find(units.fingerprints(tokens, _LONGEST_PLACEHOLDER)) > 0

    def plain_pieces(self, forms: list[str], new_words: Ints, new_forms: Ints) -> Ints:
        """Those of these forms that are read as they stand, in a vocabulary's numbers.

        Each has a column, in order of hash: its entry, and then its hash.
        """
        pieces = scan(Texts.of([form for form in forms if form.isalpha() and form.isascii()]))
        numbers = self._numbered(pieces)
        firsts, stops = self._first_entries[numbers], self._first_entries[numbers + 1]
        table = np.vstack([self._entries.take(firsts, axis=0, mode="clip").T, pieces.hashes])
        for row, new in (_WORD, new_words), (_FORM, new_forms):
            table[row] = np.append(new, 0).take(table[row], mode="clip")
        table = table[:, (stops == firsts + 1) & (table[_WORD] > 0) & (table[_FORM] > 0)]
        return np.ascontiguousarray(table[:, np.argsort(table[_HASH])])

    def _numbered(self, pieces: Pieces) -> Ints:
        numbers = self._pieces.find(pieces.hashes)
        if not numbers.all():
            unread = np.flatnonzero(numbers == 0)
            with self._learning:
                self._learn(pieces, unread)
            numbers[unread] = self._pieces.find(pieces.hashes[unread])
        return numbers

    def _learn(self, pieces: Pieces, unread: Ints) -> None:
        """From the graph's table; or else from their parts; or else by cleaning them."""
        distinct, places = Interner.of(), np.empty(len(unread) + 1, np.int64)
        places[distinct.add(pieces.hashes[unread])] = unread
        hashes, places = distinct.keys[1:], places[1 : len(distinct)]
        stored = self._known.take(np.searchsorted(self._known[_HASH], hashes), axis=1, mode="clip")
        plain = stored[_HASH] == hashes
        self._remember(hashes[plain], np.ones(plain.sum(), np.int64), stored[:_HASH, plain].T)

        hashes, places = hashes[~plain], places[~plain]
        if not len(places):
            return
        spans = pieces.lower, pieces.starts[places], pieces.ends[places]
        typed = bytes(Texts.joining(*spans, np.array([len(places)]), " ").data).split(b" ")
        compound = run_together(typed)
        if not compound.all():
            others = b" ".join(compress(typed, (~compound).tolist())).decode(errors="replace")
            self._remember(hashes[~compound], *self._numberer.number(others.split(" ")))
        if compound.any():
            compounds = Texts.of(list(map(bytes.decode, compress(typed, compound.tolist()))))
            self._remember(hashes[compound], *self._entries_by_parts(compounds))

    def _entries_by_parts(self, compounds: Texts) -> tuple[Ints, Ints]:
        parts = scan_finely(compounds)
        numbers = self._numbered(parts)
        firsts = self._first_entries[numbers].astype(np.int64)
        sizes = self._first_entries[numbers + 1] - firsts
        entries = self._entries[runs(firsts, sizes)]
        shifts = parts.starts - compounds.offsets[:-1].repeat(np.diff(parts.offsets))
        entries[:, _START:] += shifts.repeat(sizes)[:, None]
        return np.diff(offsets_of(sizes)[parts.offsets]), entries

    def _remember(self, hashes: Ints, sizes: Ints, entries: Ints) -> None:
        """Entries go in before their pieces do, because other threads read without the lock."""
        new = self._pieces.find(hashes) == 0  # another thread may have got here first
        known = len(self._pieces)
        bounds = self._first_entries[known] + offsets_of(sizes[new])
        self._entries = with_room(self._entries, bounds[-1])
        self._entries[bounds[0] : bounds[-1]] = entries[new.repeat(sizes)]
        self._first_entries = with_room(self._first_entries, known + len(bounds))
        self._first_entries[known : known + len(bounds)] = bounds
        self._pieces.add(hashes[new])

    def _assembled(self, texts: Texts, pieces: Pieces, numbers: Ints) -> Tokens:
        first_entries, entries = self._first_entries, self._entries
        most = int(_count_entries(numbers, first_entries)) + 2 * len(texts)
        columns = np.empty((5, most), np.int32)
        offsets = np.zeros(len(texts) + 1, np.int64)
        _assemble(
            numbers,
            pieces.starts,
            pieces.offsets,
            texts.offsets,
            texts.data,
            self._numberer.name,
            first_entries,
            entries,
            columns,
            offsets,
        )
        return Tokens(texts, offsets, *columns[:, : offsets[-1]])


@kernel
def _count_entries(pieces: Ints, first_entries: Ints) -> int:
    count = 0
    for piece in pieces:
        count += first_entries[unsigned(piece + 1)] - first_entries[unsigned(piece)]
    return count


@inline
def _is_name(data: Ints, start: int, previous: int) -> bool:
    """Whether a word follows a title, or has a capital in mid-sentence."""
    capitalised = data[start] < _LOWER_A <= data[start + 1]
    return previous & TITLE != 0 or (capitalised and not previous & BOUNDARY)


@kernel
def _assemble(
    pieces: Ints,
    piece_starts: Ints,
    piece_offsets: Ints,
    text_offsets: Ints,
    data: Ints,
    name: Ints,
    first_entries: Ints,
    entries: Ints,
    out: Ints,
    offsets: Ints,
) -> None:
    """Lay the pieces' tokens end to end, between boundaries, without marks that say nothing."""
    n = 0
    for text in range(len(offsets) - 1):
        out[_WORD, n] = out[_FORM, n] = BOUNDARY_WORD
        out[_FLAGS, n] = previous = MARK | BOUNDARY
        out[_START, n] = out[_END, n] = text_offsets[text]
        n += 1
        for i in range(piece_offsets[text], piece_offsets[text + 1]):
            ahead = pieces[unsigned(min(i + AHEAD, len(pieces) - 1))]
            prefetch(entries, 5 * first_entries[unsigned(ahead)])
            piece, start = pieces[unsigned(i)], piece_starts[unsigned(i)]
            for entry in range(first_entries[unsigned(piece)], first_entries[unsigned(piece + 1)]):
                at, flags = unsigned(n), entries[entry, _FLAGS]
                out[_WORD, at], out[_FORM, at] = entries[entry, _WORD], entries[entry, _FORM]
                out[_FLAGS, at] = flags
                out[_START, at] = start + entries[entry, _START]
                out[_END, at] = start + entries[entry, _END]
                if flags & RESPELT and _is_name(data, out[_START, at], previous):
                    out[_WORD, at], out[_FORM, at], out[_FLAGS, at] = name[0], name[1], 0
                silent_after = (TITLE | BOUNDARY if flags & BOUNDARY else MARK) * (flags & MARK)
                kept = previous & silent_after == 0
                previous = flags if kept else previous
                n += kept
        if not previous & BOUNDARY:
            out[_WORD, n] = out[_FORM, n] = BOUNDARY_WORD
            out[_FLAGS, n] = MARK | BOUNDARY
            out[_START, n] = out[_END, n] = out[_END, n - 1]
            n += 1
        offsets[text + 1] = n
