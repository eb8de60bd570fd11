"""Whether a corpus's labels are sentiments, which decides whether grammar is applied."""

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp.tables.values import blaming_label
from graphnlp.text.tokens import Tokens
from graphnlp.text.vocabulary import NEGATIVE_WORD, POSITIVE_WORD

_MOST_GRADES, _FEWEST_COMMENTS, _CLEAR_GAP = 5, 20, 0.5


def worst_label(names: list[str], labels: Ints, tokens: Tokens, signs: Ints) -> str | None:
    """The label of blame, by its name or else by its comments' words. None if there is none."""
    if named := blaming_label(names):
        return named
    sizes = np.bincount(labels, minlength=len(names))[: len(names)]
    if not 2 <= len(names) <= _MOST_GRADES or sizes.sum() < _FEWEST_COMMENTS:
        return None
    values = (signs == POSITIVE_WORD).astype(np.int8) - (signs == NEGATIVE_WORD)
    tones = np.sign(np.add.reduceat(values[tokens.words], tokens.offsets[:-1], dtype=np.int32))
    means = np.bincount(labels, tones, len(names))[: len(names)] / sizes
    return names[int(means.argmin())] if np.ptp(means) >= _CLEAR_GAP else None
