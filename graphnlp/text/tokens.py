"""A batch of comments as one stream of tokens."""

from dataclasses import dataclass

from graphnlp._plumbing.arrays import Bools, Ints
from graphnlp._plumbing.jit import kernel
from graphnlp._plumbing.threads import lazy
from graphnlp.text.texts import Texts

# What a word is.
MARK, BOUNDARY, STOP_WORD, NEGATOR, CONTRAST, CONJUNCTION, TITLE, AND = (1 << n for n in range(8))
# What its place in the sentence makes it.
NEGATED, CONCEDED = 1 << 8, 1 << 9

_NEGATION_REACH = 5


@dataclass(frozen=True)
class Tokens:
    """Every sentence lies between two boundary tokens, and a comment shares none with the next."""

    texts: Texts
    offsets: Ints
    """Text i has the tokens from `offsets[i]` up to `offsets[i + 1]`."""
    words: Ints
    forms: Ints
    flags: Ints
    starts: Ints
    """Where each token was typed, in bytes of `texts.data`."""
    ends: Ints

    def __len__(self) -> int:
        return len(self.words)

    def are(self, flags: int) -> Bools:
        """Which tokens have any of these flags."""
        flagged: Bools = self.flags & flags != 0
        return flagged

    @lazy
    def is_content(self) -> Bools:
        return ~self.are(MARK | STOP_WORD)

    def typed(self, first: int, last: int) -> str:
        """The characters from the first of two tokens to the last, as they were typed."""
        return self.texts.between(self.starts[first], self.ends[last])

    def span(self, text: int, first: int, last: int) -> tuple[int, int]:
        """Where `typed(first, last)` lies in its text, in characters."""
        start = len(self.texts.between(self.texts.offsets[text], self.starts[first]))
        return start, start + len(self.typed(first, last))


@kernel
def mark_scopes(flags: Ints) -> None:
    """Flag the words that a negator covers, and those conceded before their sentence's "but"."""
    negation = unconceded = 0
    for i in range(len(flags)):
        flag = flags[i]
        if flag & (MARK | CONTRAST | CONJUNCTION):
            negation = 0
            if flag & CONTRAST:
                for before in range(unconceded, i):
                    flags[before] |= CONCEDED
            if flag & (BOUNDARY | CONTRAST):
                unconceded = i + 1
        elif flag & NEGATOR:
            negation = _NEGATION_REACH
        elif negation:
            flags[i] |= NEGATED
            negation -= 1
