"""A hash table that numbers 63-bit keys in order of arrival, a whole array at a time."""

from typing import Self

import numpy as np

from graphnlp._plumbing.arrays import Ints, with_room
from graphnlp._plumbing.intrinsics import AHEAD, mixed, prefetch, unsigned
from graphnlp._plumbing.jit import inline, kernel

_GROWING_SLOTS, _SETTLED_SLOTS = 2, 4
"""For each key, at least. A sparser table is quicker to search."""
_BURST = 1024


class Interner:
    """Numbers keys from 1; 0 stands for an absent key. One thread may add while others find."""

    def __init__(self, keys: Ints, slots: Ints) -> None:
        self._table = keys, slots  # one attribute, so that a reader sees a matching pair
        self._size = len(keys)

    @classmethod
    def of(cls, keys: Ints | None = None, *, slots: int = _SETTLED_SLOTS) -> Self:
        """A table of distinct `keys`, or an empty one, with at least so many `slots` for each."""
        numbered = np.concatenate([[-1], keys] if keys is not None else [[-1]], dtype=np.int64)
        return cls(numbered, _slots_for(numbered, slots * len(numbered)))

    def __len__(self) -> int:
        """One more than the largest number given out."""
        return self._size

    @property
    def keys(self) -> Ints:
        """Each number's key."""
        return self._table[0][: self._size]

    @property
    def slots(self) -> Ints:
        return self._table[1]

    def find(self, wanted: Ints, *, first: int = 1) -> Ints:
        """Each key's number, as if the numbering began at `first`."""
        numbers, crowded = np.empty(len(wanted), np.int32), np.empty(_BURST, np.uint32)
        _find(wanted, *self._table, first - 1, crowded, numbers)
        return numbers

    def add(self, wanted: Ints) -> Ints:
        """Each key's number, giving the next free ones to new keys."""
        numbers = np.empty(len(wanted), np.int32)
        done = 0
        while done < len(wanted):
            if self._size >= min(len(self._table[0]), len(self.slots) // 2):
                left = len(wanted) - done  # of a long array, most will be repeats
                keys = with_room(self.keys, self._size + max(min(left, 1 << 16), left // 4))
                self._table = keys, _slots_for(self.keys, _GROWING_SLOTS * len(keys))
            added, self._size = _add(wanted[done:], *self._table, self._size, numbers[done:])
            done += added
        return numbers


def _slots_for(keys: Ints, least: int) -> Ints:
    slots = np.zeros(1 << (least - 1).bit_length(), np.int32)
    _place(keys, slots)
    return slots


@inline
def _home(key: int) -> int:
    return mixed(key, key >> 29) >> 32


@inline
def _slot(key: int, keys: Ints, slots: Ints) -> int:
    """Where `key` is, or else where it would go."""
    slot = _home(key) & (len(slots) - 1)
    while slots[slot] != 0 and keys[slots[slot]] != key:
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@kernel
def _place(keys: Ints, slots: Ints) -> None:
    mask = len(slots) - 1
    for number in range(1, len(keys)):
        prefetch(slots, _home(keys[min(number + AHEAD, len(keys) - 1)]) & mask)
        slot = _home(keys[number]) & mask
        while slots[slot]:
            slot = (slot + 1) & mask
        slots[slot] = number


@kernel
def _find(wanted: Ints, keys: Ints, slots: Ints, shift: int, crowded: Ints, numbers: Ints) -> None:
    """Each loop asks memory for what the next will read, so that many reads overlap."""
    for start in range(0, len(wanted), _BURST):
        burst = range(unsigned(start), unsigned(min(start + _BURST, len(wanted))))
        for i in burst:
            numbers[i] = slot = _home(wanted[i]) & (len(slots) - 1)
            prefetch(slots, slot)
        for i in burst:
            numbers[i] = number = slots[unsigned(numbers[i])]
            prefetch(keys, number)
        for i in burst:
            number = numbers[i]
            numbers[i] = (number != 0) * (
                number + shift if keys[unsigned(number)] == wanted[i] else -1
            )
        count = 0
        for i in burst:
            crowded[unsigned(count)] = i
            count += numbers[i] < 0
        for i in crowded[:count]:
            number = slots[_slot(wanted[i], keys, slots)]
            numbers[i] = number + shift * (number != 0)


@kernel
def _add(wanted: Ints, keys: Ints, slots: Ints, size: int, numbers: Ints) -> tuple[int, int]:
    """Stops when the table is full; returns how many keys it took, and the new size."""
    room, mask, last = min(len(keys), len(slots) // 2), len(slots) - 1, len(wanted) - 1
    for i in range(len(wanted)):
        prefetch(slots, _home(wanted[min(i + AHEAD, last)]) & mask)
        prefetch(keys, slots[unsigned(_home(wanted[min(i + AHEAD // 2, last)]) & mask)])
        slot = _slot(wanted[i], keys, slots)
        if slots[slot] == 0:
            if size == room:
                return i, size
            keys[size] = wanted[i]
            slots[slot] = size
            size += 1
        numbers[i] = slots[slot]
    return len(wanted), size


@kernel
def renumber(numbers: Ints, new: Ints) -> None:
    """In place. Indexing in numpy would make two copies, one of them twice as wide."""
    for i in range(len(numbers)):
        numbers[i] = new[unsigned(numbers[i])]
