"""Which words were read as something other than what was typed."""

from collections.abc import Iterator
from itertools import groupby

from graphnlp.text.cleaning import plain
from graphnlp.text.tokens import MARK, Tokens


def substitutions(
    tokens: Tokens, forms: list[str], first: int, last: int
) -> Iterator[tuple[str, str]]:
    """What was typed and what was read, from the first of two tokens to the last.

    A run may hold only part of what one word was read as: the "not" of "wasn't". All is given.
    """
    while first > 0 and _typed_together(tokens, first - 1):
        first -= 1
    while last + 1 < len(tokens) and _typed_together(tokens, last):
        last += 1
    words = (i for i in range(first, last + 1) if not tokens.flags[i] & MARK)
    for _, group in groupby(words, tokens.starts.__getitem__):
        same = list(group)
        typed = tokens.typed(same[0], same[-1])
        read = " ".join(forms[tokens.forms[i]] for i in same)
        if read != typed.lower() and read != plain(typed).replace("'", ""):
            yield typed, read


def _typed_together(tokens: Tokens, i: int) -> bool:
    """Whether token i and the next come from the same characters."""
    return bool(tokens.starts[i] == tokens.starts[i + 1] and tokens.ends[i] == tokens.ends[i + 1])
