"""One version of a graph in a database, and the range of ids that it owns."""

import secrets
from dataclasses import dataclass
from typing import Self

from graphnlp.graph.walking import MOST_NODES, WORD_BITS

_SLOTS = (1 << 63 - WORD_BITS) // MOST_NODES
"""As many as leave a step, which is an id and a word, within a signed 64-bit integer."""


@dataclass(frozen=True)
class Version:
    slot: int
    version: str
    """A slot is used again once it has been swept. This token is not."""

    @classmethod
    def random(cls) -> Self:
        """Never slot 0, whose steps are small enough to be on a stranger's edges."""
        return cls(1 + secrets.randbelow(_SLOTS - 1), secrets.token_hex(8))

    @property
    def first(self) -> int:
        """What is added to a node's, comment's or label's number to give its `graphnlp_id`."""
        return self.slot * MOST_NODES

    @property
    def ids(self) -> dict[str, int]:
        return {"first": self.first, "stop": self.first + MOST_NODES}
