"""A Bloom filter of the steps that lead to a phrase, which spares the server most misses."""

import numpy as np

from graphnlp._plumbing.arrays import Bools, Ints

_BITS_A_STEP, _MOST_BITS = 16, 1 << 26
_MULTIPLIERS = np.array([[0x9E3779B97F4A7C15], [0xC2B2AE3D27D4EB4F]], np.uint64)


def filter_of(steps: Ints) -> Ints:
    bits = np.zeros(min(_BITS_A_STEP * (len(steps) + 1), _MOST_BITS), np.bool_)
    bits[_places(steps, len(bits))] = True
    return np.packbits(bits, bitorder="little")


def may_hold(step_filter: Ints, steps: Ints) -> Bools:
    """True for every step of the filter, and for about one in seventy of the others."""
    places = _places(steps, 8 * len(step_filter))
    held: Bools = (step_filter[places >> 3] >> (places & 7) & 1).all(axis=0)
    return held


def _places(steps: Ints, size: int) -> Ints:
    mixed = steps.astype(np.uint64) * _MULTIPLIERS[0]
    hashes = (mixed ^ mixed >> 32) * _MULTIPLIERS >> 32
    return np.asarray(hashes.view(np.int64) * size >> 32)
