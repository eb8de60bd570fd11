"""Masking whatever could identify someone. A word is shown only if it is known to be ordinary."""

import re
from collections.abc import Iterable, Iterator

from graphnlp.report.identifiers import Mask, identifiers_in
from graphnlp.report.names import PLACES, names_among
from graphnlp.report.words import Kind, Word, words_in

PLACEHOLDER = re.compile(r"\[(?:name|number|date|address|postcode|e-mail|link)\]")

_GENERAL = PLACES | {"the", "ward", "house", "dr"}
_PIECE = re.compile(r"[^\W\d_]+|\d+")
_LETTERS = re.compile(r"[^\W\d_]{2}")


class Masker:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        """`secrets` are names to hide however ordinary their words, such as "Eye Clinic"."""
        self._secrets = {wording for secret in secrets for wording in _wordings(secret)}
        self._longest = max(map(len, self._secrets), default=0)
        self._openings = {wording[0] for wording in self._secrets}

    def masks_in(self, text: str) -> list[Mask]:
        """In order of their starts. They may overlap."""
        found = [*identifiers_in(text), *self._secrets_in(text), *_names(words_in(text))]
        return sorted(found, key=lambda mask: (mask.start, -mask.end))

    def masked(self, text: str) -> str:
        return masked_part(text, self.masks_in(text), 0, len(text))

    def _secrets_in(self, text: str) -> Iterator[Mask]:
        folded = text.casefold()
        hinted = any(opening in folded for opening in self._openings)
        pieces = list(_PIECE.finditer(text)) if hinted else []
        forms = tuple(piece[0].casefold() for piece in pieces)
        for first in (at for at, form in enumerate(forms) if form in self._openings):
            for last in range(first, min(first + self._longest, len(forms))):
                if forms[first : last + 1] in self._secrets:
                    yield Mask(pieces[first].start(), pieces[last].end(), "[name]")


class Unmasked(Masker):
    def masks_in(self, text: str) -> list[Mask]:
        return []


def masked_part(text: str, masks: list[Mask], start: int, end: int) -> str:
    """A stretch of a text. A name is masked there even if its title lies outside the stretch."""
    pieces: list[str] = []
    done = start
    for mask in masks:
        if mask.end > done and mask.start < end:
            if mask.start >= done or not pieces:
                pieces += [text[done : mask.start], mask.placeholder]
            done = mask.end
    return "".join([*pieces, text[done:end]])


def _names(words: list[Word]) -> list[Mask]:
    """One mask for each run of hidden words."""
    masks: list[Mask] = []
    hidden = names_among(words)
    for at in sorted(hidden):
        word = words[at]
        if at - 1 in hidden and word.start - masks[-1].end <= 2 and not word.gap.strip(" .-"):
            masks[-1] = Mask(masks[-1].start, word.end, "[name]")
        else:
            masks.append(Mask(word.start, word.end, "[name]"))
    return masks


def _wordings(name: str) -> list[tuple[str, ...]]:
    """A name such as "Birch Eye Clinic" is also written "birch eye", and "birch"."""
    whole = tuple(_PIECE.findall(name.casefold()))
    short = tuple(piece for piece in whole if piece not in _GENERAL)
    rare = [(word.typed.casefold(),) for word in words_in(name) if word.kind != Kind.PLAIN]
    return [pieces for pieces in (whole, short, *rare) if _LETTERS.search(" ".join(pieces))]
