"""What became of the rows that a command read."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import SupportsInt


@dataclass(frozen=True)
class RowCounts:
    read: int = 0
    set_aside: Mapping[str, int] = field(default_factory=dict)
    """How many answers were not used, by reason."""
    further: int = 0
    """The answers in text columns after the first."""

    @property
    def used(self) -> int:
        return self.read + self.further - sum(self.set_aside.values())

    def setting_aside(self, reason: str, count: SupportsInt) -> "RowCounts":
        """These counts, with `count` of the used answers set aside as well."""
        return self + RowCounts(0, {reason: int(count)})

    def of_column(self, number: int) -> "RowCounts":
        """As the counts of one text column, numbered from 0. Only the first counts its rows."""
        return RowCounts(0, self.set_aside, self.read) if number else self

    def __add__(self, other: "RowCounts") -> "RowCounts":
        reasons = Counter(self.set_aside) + Counter(other.set_aside)
        return RowCounts(self.read + other.read, dict(reasons), self.further + other.further)

    def __str__(self) -> str:
        answers = f"; of their {self.read + self.further:,} answers" if self.further else ""
        aside = sum(self.set_aside.values())
        line = f"{self.read:,} read{answers}, {self.used:,} used, {aside:,} set aside"
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in self.set_aside.items())
        return f"{line} ({reasons})" if reasons else line
