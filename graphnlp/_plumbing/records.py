"""Results as the dicts and lists that JSON holds."""

from typing import Any

import numpy as np

_SCALARS = str, int, float, type(None), np.generic
_COMMON, _SEQUENCES = frozenset(_SCALARS), (list, tuple)


def as_plain(value: Any) -> Any:
    """Like `dataclasses.asdict`, but several times quicker, and it keeps a named tuple's names."""
    if isinstance(value, _SCALARS):
        return value
    if hasattr(value, "_asdict"):
        value = value._asdict()
    elif isinstance(value, _SEQUENCES):
        return type(value)([v if type(v) in _COMMON else as_plain(v) for v in value])
    fields = value if isinstance(value, dict) else vars(value)
    return {name: v if type(v) in _COMMON else as_plain(v) for name, v in fields.items()}
