"""Results as the dicts and lists that JSON holds."""

from typing import Any

import numpy as np

_SCALARS = str, int, float, type(None), np.generic


def as_plain(value: Any) -> Any:
    """Like `dataclasses.asdict`, but several times quicker, and it keeps a named tuple's names."""
    if isinstance(value, _SCALARS):
        return value
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, list | tuple):
        return type(value)(map(as_plain, value))
    fields = value if isinstance(value, dict) else vars(value)
    return {name: as_plain(each) for name, each in fields.items()}
