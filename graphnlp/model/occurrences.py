"""Which training comments hold each content word."""

import numpy as np

from graphnlp._plumbing.arrays import Array, Ints, offsets_of
from graphnlp._plumbing.jit import kernel
from graphnlp.text.tokens import MARK, STOP_WORD, Tokens


def occurrence_sections(tokens: Tokens, count: int, words: int) -> dict[str, Array]:
    """For the first `count` comments. One pass measures each word's list, and the next fills it."""
    sizes, ends = np.zeros(count, np.int32), np.zeros(words, np.int64)
    read = tokens.words, tokens.flags, tokens.offsets, sizes
    _list(*read, np.zeros(words, np.int32), ends, np.empty(0, np.int32))
    offsets = offsets_of(ends)
    comments = np.empty(offsets[-1], np.int32)
    _list(*read, np.zeros(words, np.int32), offsets[:-1].copy(), comments)
    return {"occurrences": comments, "offsets/occurrences": offsets, "comment_sizes": sizes}


@kernel
def _list(
    words: Ints, flags: Ints, offsets: Ints, sizes: Ints, latest: Ints, ends: Ints, comments: Ints
) -> None:
    for comment in range(len(sizes)):
        sizes[comment] = 0
        for i in range(offsets[comment], offsets[comment + 1]):
            word = words[i]
            if not flags[i] & (MARK | STOP_WORD) and latest[word] <= comment:
                if len(comments):
                    comments[ends[word]] = comment
                latest[word] = comment + 1
                ends[word] += 1
                sizes[comment] += 1
