"""One comment's verdict, with its evidence."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from graphnlp._plumbing.records import as_plain

Span = tuple[int, int]
"""A start and an end in characters, so that `text[start:end]` is what was typed."""
_WORTH_MARKING = 0.2
"""Evidence is highlighted if it is at least this share of the strongest."""


@dataclass(frozen=True)
class Ancestor:
    text: str
    counts: dict[str, int]
    lr: float | None


@dataclass(frozen=True, kw_only=True)
class Evidence:
    """Words that moved a score."""

    text: str
    """As typed."""
    spans: list[Span]
    """Each start and end in the comment, in characters."""
    source: str
    """What kind of pattern it is, such as `phrase`, `negation`, `lexicon` or `lesson`."""
    counts: dict[str, int]
    """The training comments that hold this pattern, by label."""
    lr: float | None
    """For the verdict's `lr_label`. None for what no training comment holds."""
    contribution: float
    """To the log-odds of the predicted class against its rival."""
    path: list[Ancestor]
    """From the first word to the pattern with these counts; or the word that grammar changed."""
    substitutions: dict[str, str]
    """What was typed, and what it was read as."""
    base_counts: dict[str, int] = field(default_factory=dict)
    """Those of the base's training comments that hold it, if the graph has a base."""
    note: str = ""
    """What grammar did, such as "negated by 'hardly'"."""

    @property
    def counted(self) -> str:
        """The words by which it can be looked up in the graph."""
        return self.path[-1].text if self.path else self.text


@dataclass(frozen=True, kw_only=True)
class Topic:
    """A topic that a comment raises."""

    topic: str
    probability: float
    label: str | None
    """The label of the clause that raised the topic, if the graph has labels."""
    evidence: list[Evidence]


@dataclass(frozen=True, kw_only=True)
class Rating:
    """The rating of one aspect."""

    predicted: int
    probabilities: dict[str, float]
    evidence: list[Evidence]
    """Each contribution is to the log-odds of the highest rating against the lowest."""


@dataclass(frozen=True, kw_only=True)
class Flag:
    """A reason to act on a comment."""

    flag: str
    urgent: bool
    """Whether it is one of those that need reading today."""
    evidence: list[Evidence]
    """The surest first. A contribution is in log-odds above the flag's threshold, or else 0."""


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """A comment's label, with its evidence. A notebook shows it with its highlights."""

    predicted: str | None = None
    """None, like the probability, unless the status is `ok` or `mixed`."""
    probability: float | None = None
    probabilities: dict[str, float] = field(default_factory=dict)
    evidence: list[Evidence] = field(default_factory=list)
    """The deciding pattern first."""
    rival: str | None = None
    """The runner-up."""
    prior: float | None = None
    log_odds: float | None = None
    """Of `predicted` against `rival`: the prior plus every contribution."""
    status: str
    """`ok`, `mixed`, `no-comment`, `no-evidence`, `other-language` or `unusable-reply`."""
    text: str
    span: Span
    lr_label: str | None = None
    """With two labels, always the first; with more, the predicted one."""
    table: list[dict[str, Any]] = field(default_factory=list)
    """The method's working, a row for each pattern or neighbour."""
    paragraph: str = ""
    """The same in words."""
    topics: list[Topic] = field(default_factory=list)
    ratings: dict[str, Rating] = field(default_factory=dict)
    flags: list[Flag] = field(default_factory=list)
    """A comment with no verdict can have them too."""
    units: list["Verdict"] = field(default_factory=list)
    """The verdict on each sentence or phrase, if that scope was asked for."""

    def to_dict(self) -> dict[str, Any]:
        """What `--json` prints."""
        return dict(as_plain(self))

    def highlights(self) -> list[tuple[str, bool | None]]:
        """The text in pieces: True for evidence for the label, False against, None otherwise."""
        sides: list[bool | None] = [None] * len(self.text)
        strongest = max((abs(evidence.contribution) for evidence in self.evidence), default=0)
        for evidence in reversed(self.evidence):
            if abs(evidence.contribution) >= _WORTH_MARKING * strongest:
                for start, end in evidence.spans:
                    for place in range(max(start, self.span[0]), min(end, self.span[1])):
                        sides[place - self.span[0]] = evidence.contribution >= 0
        runs = groupby(zip(self.text, sides, strict=True), key=lambda pair: pair[1])
        return [("".join(character for character, _ in run), side) for side, run in runs]

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        from graphnlp.verdicts.pages import render

        return render("verdicts/verdict.html", verdict=self)
