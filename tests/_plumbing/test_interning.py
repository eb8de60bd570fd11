import numpy as np
import pytest

from graphnlp._plumbing import jit
from graphnlp._plumbing.interning import Interner


@pytest.mark.parametrize("size", [0, 1, 300, jit.LONG_INPUT * 3])
def test_keys_are_numbered_as_a_dict_would_number_them(size):
    keys = np.random.default_rng(0).integers(0, 1 << 63, size // 2 + 1).repeat(2)[:size]
    numbers = {}
    expected = [numbers.setdefault(key, len(numbers) + 1) for key in keys.tolist()]
    interner = Interner.of()
    added = [interner.add(part) for part in np.array_split(keys, 3)]
    assert np.concatenate(added).tolist() == expected
    assert interner.find(keys).tolist() == expected
    assert not interner.find(keys ^ 1).any()
