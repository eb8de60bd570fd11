"""The layers. In shapes, b is a review, t a token, k an aspect and m a keyword."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

RATINGS = 5
_ATTENTION_WIDTH, _KEYWORD_WIDTH, _FEATURE_WIDTH = 24, 8, 8
_DROPOUT = 0.3


class Batch(NamedTuple):
    words: Tensor
    """(b, t), padded at the end."""
    lengths: Tensor
    features: Tensor
    """(b, features): the number of each feature's value, or 0 for none."""


class Output(NamedTuple):
    logits: Tensor
    """(b, k, rating)."""
    attention: Tensor
    """(b, kind, k, t): self-attention, then guided attention if there are keywords."""


class PerAspect(nn.Module):
    """A linear layer for each aspect: (..., k, inputs) to (..., k, outputs)."""

    def __init__(self, aspects: int, inputs: int, outputs: int) -> None:
        super().__init__()
        bound = inputs**-0.5
        self.weight = nn.Parameter(torch.empty(aspects, inputs, outputs).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.zeros(aspects, outputs))

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.einsum("...ki,kio->...ko", inputs, self.weight) + self.bias


class BiGRU(nn.Module):
    """Reads each review backwards from its own end, so padding changes nothing without packing."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.forwards = nn.GRU(width, width, batch_first=True)
        self.backwards = nn.GRU(width, width, batch_first=True)

    def forward(self, embedded: Tensor, lengths: Tensor) -> Tensor:
        steps = torch.arange(embedded.shape[1], device=embedded.device)
        mirror = ((lengths[:, None] - 1 - steps) % len(steps))[..., None].expand_as(embedded)
        backwards = self.backwards(embedded.gather(1, mirror))[0].gather(1, mirror)
        return torch.cat([self.forwards(embedded)[0], backwards], dim=-1)


class SelfAttention(nn.Module):
    """Scores v_k . tanh(W_k h_t)."""

    def __init__(self, aspects: int, width: int) -> None:
        super().__init__()
        self.w = nn.Linear(width, aspects * _ATTENTION_WIDTH)
        self.v = nn.Parameter(torch.randn(aspects, _ATTENTION_WIDTH) / _ATTENTION_WIDTH)

    def forward(self, states: Tensor) -> Tensor:
        hidden: Tensor = self.w(states).tanh().unflatten(-1, self.v.shape)
        return (hidden * self.v).sum(dim=-1).mT


class GuidedAttention(nn.Module):
    """Scores q_k' G_k h_t, where q_k joins tanh(U_k E g_km) over the aspect's keywords g_km."""

    def __init__(self, keywords: list[list[int]], embedding_width: int, width: int) -> None:
        super().__init__()
        padded = nn.utils.rnn.pad_sequence(list(map(torch.tensor, keywords)))
        self.keywords = nn.Buffer(padded, persistent=False)  # (m, k), 0 after an aspect's last
        self.u = PerAspect(len(keywords), embedding_width, _KEYWORD_WIDTH)
        self.g = PerAspect(len(keywords), len(padded) * _KEYWORD_WIDTH, width)

    def forward(self, states: Tensor, embedding: nn.Embedding) -> Tensor:
        hidden = self.u(embedding(self.keywords)).tanh() * (self.keywords > 0)[..., None]
        return torch.einsum("kh,bth->bkt", self.g(hidden.transpose(0, 1).flatten(1)), states)


class AttentionNetwork(nn.Module):
    """With no `keywords` there is no guided attention, and with no `values` no feature encoder."""

    def __init__(
        self, *, words: int, aspects: int, keywords: list[list[int]], values: int, width: int
    ) -> None:
        super().__init__()
        self.embedding = nn.Embedding(words, width)
        self.embedding.weight.data /= 10
        self.encoder = BiGRU(width)
        self.own = SelfAttention(aspects, 2 * width)
        self.guided = GuidedAttention(keywords, width, 2 * width) if keywords else None
        self.features = None
        if values:
            self.features = nn.Embedding(1 + values, aspects * _FEATURE_WIDTH, padding_idx=0)
            nn.init.zeros_(self.features.weight)
        self.dropout = nn.Dropout(_DROPOUT)
        joined = 2 * width * (2 if keywords else 1) + (_FEATURE_WIDTH if values else 0)
        self.output = PerAspect(aspects, joined, RATINGS)

    def forward(self, batch: Batch) -> Output:
        states = self.encoder(self.dropout(self.embedding(batch.words)), batch.lengths)
        scores = [self.own(states)]
        if self.guided:
            scores.append(self.guided(states, self.embedding))
        padding = torch.arange(states.shape[1], device=states.device) >= batch.lengths[:, None]
        attention = torch.stack(scores, 1).masked_fill(padding[:, None, None], -torch.inf)
        attention = attention.softmax(dim=-1)
        parts = list(torch.einsum("bakt,bth->abkh", attention, states))
        if self.features:
            embedded = self.features(batch.features).sum(dim=1)
            parts.append(embedded.unflatten(-1, (-1, _FEATURE_WIDTH)))
        return Output(self.output(self.dropout(torch.cat(parts, dim=-1))), attention)


def rating_loss(logits: Tensor, ratings: Tensor) -> Tensor:
    """Cross-entropy, summed over reviews and aspects. A missing rating, 0, costs nothing."""
    return nn.functional.cross_entropy(logits.mT, ratings - 1, ignore_index=-1, reduction="sum")


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")
