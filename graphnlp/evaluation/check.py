"""How right a graph is on a user's own comments, from a sample that they label blind."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import date
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from graphnlp._plumbing.arrays import Ints
from graphnlp._plumbing.home import home
from graphnlp._plumbing.intervals import wilson_interval
from graphnlp._plumbing.output import output_file


class Estimate(NamedTuple):
    """A share, with its 95% interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.0%} (95% interval: {self.low:.0%} to {self.high:.0%})"


@dataclass(frozen=True, kw_only=True)
class Population:
    """The comments that a sample was drawn from."""

    source: str
    version: str
    """The graph's."""
    predicted: dict[str, int]
    """How many it gave each label."""
    followed: str


@dataclass(frozen=True, kw_only=True)
class Check:
    population: Population
    day: str
    labelled: int
    blank: int
    accuracy: Estimate
    shares: dict[str, Estimate]
    """Each label's true share of the comments."""

    @classmethod
    def of(cls, population: Population, predicted: Sequence[str], given: Sequence[str]) -> Self:
        """From each sampled comment's label by the graph, and by the user or else ""."""
        labels = list(population.predicted)
        pairs = [
            (labels.index(p), labels.index(g)) for p, g in zip(predicted, given, strict=True) if g
        ]
        confusion = np.zeros((len(labels), len(labels)), np.int64)
        np.add.at(confusion, tuple(np.transpose(pairs)), 1)
        right = int(confusion.trace())
        return cls(
            population=population,
            day=date.today().isoformat(),
            labelled=len(pairs),
            blank=len(given) - len(pairs),
            accuracy=Estimate(right / len(pairs), *wilson_interval(right, len(pairs)).tolist()),
            shares=dict(zip(labels, _corrected(population, confusion), strict=True)),
        )

    @classmethod
    def recall(cls, version: str) -> Self | None:
        """The last of this version of a graph, on this account."""
        try:
            fields = json.loads(_path(version).read_bytes())
        except OSError, ValueError:
            return None
        return cls(
            population=Population(**fields.pop("population")),
            accuracy=Estimate(*fields.pop("accuracy")),
            shares={label: Estimate(*share) for label, share in fields.pop("shares").items()},
            **fields,
        )

    def remember(self) -> None:
        path = _path(self.population.version)
        with suppress(OSError):  # writing the file says what is wrong
            path.parent.mkdir(parents=True, exist_ok=True)
        with output_file(path) as file:
            file.write(json.dumps(asdict(self)).encode())

    def sentences(self) -> list[str]:
        source, predicted, label = (
            self.population.source,
            self.population.predicted,
            self.population.followed,
        )
        total = sum(predicted.values())
        return [
            f"In a blind check of {self.labelled:,} comments from {source} on {self.day}, "
            f"the graph's accuracy was {self.accuracy}.",
            f"Corrected for its errors, the share of {label} in that file's {total:,} comments is "
            f"{self.shares[label]}; the graph gives {predicted[label] / total:.0%}.",
        ]


def _corrected(population: Population, confusion: Ints) -> list[Estimate]:
    """Each label's share in the sample, weighted by how often the graph gives each verdict.

    The verdicts' Wilson intervals are combined by Zou and Donner's method. A verdict that the
    sample lacks is taken as it stands, and could be anything.
    """
    weights = np.array(list(population.predicted.values())) / sum(population.predicted.values())
    sizes = confusion.sum(axis=1, keepdims=True)
    shares = np.where(sizes, confusion / np.maximum(sizes, 1), np.eye(len(weights)))
    ends = np.where(sizes, wilson_interval(confusion, np.maximum(sizes, 1)), [[[0]], [[1]]])
    below, above = np.sqrt(weights**2 @ (ends - shares) ** 2)
    values = weights @ shares
    return list(
        map(Estimate._make, np.transpose([values, values - below, values + above]).tolist())
    )


def _path(version: str) -> Path:
    return home() / "checks" / f"{version}.json"
