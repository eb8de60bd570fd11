"""What became of the rows that a command read."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Account:
    read: int = 0
    """Rows read. A row counts once for each text column."""
    set_aside: Mapping[str, int] = field(default_factory=dict)
    """How many were not used, by reason."""

    @property
    def used(self) -> int:
        return self.read - sum(self.set_aside.values())

    def setting_aside(self, reason: str, count: int) -> "Account":
        """This account, with `count` of its used rows set aside as well."""
        return self + Account(0, {reason: int(count)})

    def __add__(self, other: "Account") -> "Account":
        reasons = Counter(self.set_aside) + Counter(other.set_aside)
        return Account(self.read + other.read, dict(reasons))

    def __str__(self) -> str:
        line = f"{self.read:,} read, {self.used:,} used, {self.read - self.used:,} set aside"
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in self.set_aside.items())
        return f"{line} ({reasons})" if reasons else line
