"""What a method is, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp.errors import GraphNLPError
from graphnlp.graph.heads import Head
from graphnlp.graph.snapshot import Snapshot
from graphnlp.methods.batch import Batch
from graphnlp.text.texts import Texts
from graphnlp.text.tokens import Tokens
from graphnlp.text.units import Units

QUOTES = 3
"""How many findings a table's `evidence` column quotes."""
BETWEEN_QUOTES = " | "

Range = tuple[int, int]
"""A first token and a last one."""


class Finding(NamedTuple):
    """Something in a comment that moved its verdict."""

    ranges: Sequence[Range]
    contribution: float
    """To the log-odds of the chosen class against its rival."""
    source: str
    """A phrase, a negation, grammar, a combination, a lesson, a keyword, or lexicon."""
    counts: Ints | None = None
    """The training comments that hold it, by label."""
    totals: Ints | None = None
    """What the counts are out of, if not all the training comments."""
    path: Sequence[tuple[Range, Ints]] = ()
    """The phrases from the root to the one whose counts these are, each with its own."""
    note: str = ""
    """What grammar did to it."""

    def quote(self, tokens: Tokens) -> str:
        return ", ".join(tokens.typed(*tokens_range) for tokens_range in self.ranges)


class Reasons(NamedTuple):
    findings: list[Finding]
    """The deciding one first."""
    prior: float = 0.0
    """The log-odds before any finding."""
    table: Sequence[dict[str, Any]] = ()
    """The working, for a student to check by hand."""
    paragraph: str = ""


class Scores(ABC):
    """A method's view of every unit in a batch."""

    def __init__(self, batch: Batch, units: Units, head: Head, log_odds: Floats) -> None:
        self.batch, self.units, self.head = batch, units, head
        self.log_odds = log_odds
        """By unit, then class. They are finite, and only their differences matter."""
        self.judged: Ints = np.zeros(0, np.int64)
        """The units that it could judge even if the graph knows none of their words."""
        self.unusable: Ints = np.zeros(0, np.int64)
        """The units for which a chat model's reply gave no verdict."""

    def ranking(self, log_odds: Floats) -> Floats:
        """What the classes are ranked by. Here, a tie goes to the commonest label."""
        return np.add(log_odds, 1e-9 * np.log1p(self.batch.totals))

    @abstractmethod
    def reasons(self, unit: int, chosen: int, rival: int) -> Reasons:
        """Why a unit is of the `chosen` class rather than its `rival`."""

    def quotes(self, chosen: Ints, rivals: Ints) -> Texts:
        """For each unit, its strongest findings as they were typed."""
        pairs = enumerate(zip(chosen.tolist(), rivals.tolist(), strict=True))
        return Texts.of([self.quote(unit, *pair) for unit, pair in pairs])

    def quote(self, unit: int, chosen: int, rival: int) -> str:
        findings = self.reasons(unit, chosen, rival).findings[:QUOTES]
        quoted = findings[:1] + [finding for finding in findings[1:] if finding.contribution > 0]
        return BETWEEN_QUOTES.join(finding.quote(self.batch.tokens) for finding in quoted)


@dataclass(frozen=True, kw_only=True)
class Method(ABC):
    """A method's fields are its options."""

    counts_in: ClassVar[Literal["phrases", "comments"] | None] = None
    """Where it counts labelled comments, if it does: at phrases' nodes, or among the comments."""
    needs_longest_matches: ClassVar[bool] = False
    """Whether even a bare prediction needs the whole walk, with its counts."""
    finds_mixed: ClassVar[bool] = True
    """Whether a review's clauses are judged too, to see if they disagree."""

    @abstractmethod
    def score(self, batch: Batch, units: Units, head: Head) -> Scores:
        """`head` is the graph's labels, except that `weighted` is also given topics and ratings."""

    def check(self, graph: Snapshot) -> None:
        """Raise if the graph lacks what this method counts."""
        if self.counts_in == "comments":
            graph.require_comments("This method")
        lacking = [label for label, total in graph.header.totals.items() if not total]
        if self.counts_in and lacking and len(graph.header.totals) - len(lacking) < 2:
            raise GraphNLPError(
                "This method counts labelled comments, and the graph has none labelled "
                f"{' or '.join(lacking)}. Use the default method, or add some with "
                "`graphnlp train FILE --add`."
            )

    def user_words(self) -> Sequence[str]:
        """Words of the user's that must be read as spelt, though the graph may lack them."""
        return ()
