"""A trained network with all that it needs to read reviews, and its file."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

import numpy as np
import safetensors.torch
import torch

from graphnlp._plumbing.arrays import Floats, Ints
from graphnlp._plumbing.output import Target, output_file
from graphnlp.aspects.network.encoding import Encoder, Reviews
from graphnlp.aspects.network.model import RATINGS, AttentionNetwork, best_device
from graphnlp.errors import InputError
from graphnlp.graph.inputs import Inputs, OneOrEach
from graphnlp.tables.columns import Columns
from graphnlp.text.settings import TextSettings
from graphnlp.text.vocabulary import Vocabulary

_METADATA = "graphnlp-network-1"
_UNREADABLE = safetensors.SafetensorError, OSError, KeyError, TypeError, ValueError, RuntimeError


@dataclass(frozen=True, kw_only=True)
class Blueprint:
    """Everything about a network but its weights."""

    encoder: Encoder
    text: list[str]
    """The headings of the reviews that it was trained on."""
    aspects: list[str]
    keywords: list[list[int]]
    width: int

    @property
    def columns(self) -> Columns:
        return Columns(text=tuple(self.text), features=tuple(self.encoder.features))

    def build(self) -> AttentionNetwork:
        return AttentionNetwork(
            words=len(self.encoder.vocabulary.words),
            aspects=len(self.aspects),
            keywords=self.keywords,
            values=len(self.encoder.values),
            width=self.width,
        )

    @classmethod
    def from_json(cls, text: str) -> Self:
        fields = json.loads(text)
        encoder = fields.pop("encoder")
        encoder["settings"] = TextSettings(**encoder["settings"])
        encoder["vocabulary"] = Vocabulary(**encoder["vocabulary"])
        return cls(encoder=Encoder(**encoder), **fields)


@dataclass(frozen=True)
class Ratings:
    probabilities: Floats
    """By review, aspect and rating. All 0 for a review that says nothing."""

    @property
    def expected(self) -> Floats:
        return self.probabilities @ np.arange(1, RATINGS + 1, dtype=np.float32)

    @property
    def predicted(self) -> Ints:
        """The whole rating with the least expected squared error, or 0 for none."""
        return self.expected.round().astype(np.int64)


@dataclass(frozen=True)
class Rater:
    """A trained network."""

    blueprint: Blueprint
    network: AttentionNetwork

    def rate(
        self, texts: Iterable[str], features: Mapping[str, OneOrEach] | None = None
    ) -> Ratings:
        """The `predicted` and `expected` ratings: a row for each text, a column an aspect."""
        return self.rate_inputs(Inputs.of(texts, features=features))

    @torch.no_grad()
    def rate_inputs(self, inputs: Inputs) -> Ratings:
        reviews = self.blueprint.encoder.encode(inputs)
        shape = len(reviews.blank), len(self.blueprint.aspects), RATINGS
        probabilities = np.zeros(shape, np.float32)
        for rows in reviews.by_length(np.flatnonzero(~reviews.blank)):
            logits = self.network(reviews.batch(rows, best_device())).logits
            probabilities[rows] = logits.softmax(dim=-1).cpu().numpy()
        return Ratings(probabilities)

    @torch.no_grad()
    def attention(self, reviews: Reviews, row: int) -> Floats:
        """One review's weights, by kind of attention, aspect and token."""
        output = self.network(reviews.batch(np.array([row]), best_device()))
        return np.asarray(output.attention[0].cpu())

    def to_bytes(self) -> bytes:
        metadata = {_METADATA: json.dumps(asdict(self.blueprint))}
        return safetensors.torch.save(self.network.state_dict(), metadata)

    def save(self, target: Target) -> None:
        """Write it in the safetensors format."""
        with output_file(target) as file:
            file.write(self.to_bytes())

    @classmethod
    def load(cls, source: Target) -> Self:
        """Read what `save` wrote."""
        if not (path := Path(source).expanduser()).is_file():
            raise InputError(f"There is no network at {path}: run graphnlp network train.")
        try:
            with safetensors.safe_open(path, "pt") as file:
                blueprint = Blueprint.from_json(file.metadata()[_METADATA])
            network = blueprint.build()
            network.load_state_dict(safetensors.torch.load_file(path))
        except _UNREADABLE as error:
            raise InputError(
                f"{path} cannot be read as a network: give a file from graphnlp network train."
            ) from error
        return cls(blueprint, network.to(best_device()).eval())
