"""Gradient descent, stopped early by the loss on held-out reviews."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from graphnlp._plumbing.arrays import Ints
from graphnlp._plumbing.progress import Progress
from graphnlp.aspects.network.encoding import Reviews
from graphnlp.aspects.network.model import RATINGS, AttentionNetwork, best_device, rating_loss

_LONGEST = 250
"""Training reads this many tokens of a review. Rating reads them all."""
_LEARNING_RATE, _WEIGHT_DECAY, _GRADIENT_NORM = 0.004, 0.05, 2.0
_PATIENCE = 2


@dataclass(frozen=True)
class Examples:
    reviews: Reviews
    ratings: Ints
    """A row for each review and a column for each aspect, with 0 for a missing rating."""
    training: Ints
    validation: Ints


def fit(
    network: AttentionNetwork, examples: Examples, *, epochs: int, seed: int, progress: Progress
) -> list[float]:
    """Leave `network` as it was after its best epoch, and return each epoch's validation loss.

    What is judged and kept is a moving average of the weights, which steadies a high learning rate.
    """
    device, random = best_device(), np.random.default_rng(seed)
    ratings = torch.as_tensor(examples.ratings, dtype=torch.long, device=device)
    _start_from_base_rates(network.to(device), ratings[examples.training])
    size = int(np.clip(len(examples.training) // 100, 8, 64))
    steps = -(-len(examples.training) // size)
    moving = get_ema_multi_avg_fn(1 - 2 / (steps + 1))  # type: ignore[no-untyped-call]
    average = AveragedModel(network, multi_avg_fn=moving)
    optimiser = torch.optim.AdamW(
        network.parameters(), _LEARNING_RATE, weight_decay=_WEIGHT_DECAY, fused=True
    )
    losses: list[float] = []
    for epoch in range(epochs):
        for step, rows in enumerate(_shuffled_batches(examples, steps, random)):
            progress(f"Epoch {epoch + 1} of at most {epochs}", step, steps)
            output = network(examples.reviews.batch(rows, device, longest=_LONGEST))
            optimiser.zero_grad()
            torch.autograd.backward(rating_loss(output.logits, ratings[rows]) / len(rows))
            torch.nn.utils.clip_grad_norm_(network.parameters(), _GRADIENT_NORM)
            optimiser.step()
            average.update_parameters(network)
        losses.append(_validation_loss(average.eval(), examples, ratings))
        since_best = epoch - np.argmin(losses)
        if since_best == 0:
            best = deepcopy(average.module.state_dict())
        elif since_best == _PATIENCE:
            break
    network.eval().load_state_dict(best)
    return losses


@torch.no_grad()
def _start_from_base_rates(network: AttentionNetwork, ratings: torch.Tensor) -> None:
    counts = torch.nn.functional.one_hot(ratings, 1 + RATINGS).sum(dim=0)[:, 1:] + 1
    network.output.bias.copy_((counts / counts.sum(dim=1, keepdim=True)).log())


def _shuffled_batches(
    examples: Examples, count: int, random: np.random.Generator
) -> Iterator[Ints]:
    """Reviews of about the same length go together, so that little time is spent on padding."""
    rows = examples.training
    roughly = examples.reviews.lengths[rows] * random.uniform(0.9, 1.1, len(rows))
    batches = np.array_split(rows[roughly.argsort()], count)
    return (batches[index] for index in random.permutation(count))


@torch.no_grad()
def _validation_loss(network: torch.nn.Module, examples: Examples, ratings: torch.Tensor) -> float:
    """The mean cross-entropy of a rating."""
    reviews = examples.reviews
    total = sum(
        rating_loss(network(reviews.batch(rows, ratings.device)).logits, ratings[rows]).item()
        for rows in reviews.by_length(examples.validation)
    )
    return total / int(np.count_nonzero(examples.ratings[examples.validation]))
