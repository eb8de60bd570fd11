"""Telling a rare English word from a misspelling. data/README.md says where the list is from."""

from functools import cache
from itertools import compress

import numpy as np
from xxhash import xxh32_intdigest

from graphnlp._plumbing.arrays import Ints
from graphnlp._plumbing.resources import DATA


def not_english(forms: list[str]) -> list[str]:
    wanted, listed = digests(forms), _listed()
    places = np.searchsorted(listed[:-1], wanted)
    return list(compress(forms, (listed[places] != wanted).tolist()))


def digests(forms: list[str]) -> Ints:
    """The list is kept as these, in order, so that it is searched without being parsed."""
    return np.fromiter(map(xxh32_intdigest, map(str.encode, forms)), np.uint32, len(forms))


@cache
def _listed() -> Ints:
    listed: Ints = np.load(DATA / "dictionary.npy")
    return listed
