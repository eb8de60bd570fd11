"""Prior odds and likelihood ratios, for the methods that multiply them."""

import math
from dataclasses import dataclass

import numpy as np

from graphnlp._plumbing.arrays import Floats
from graphnlp.errors import InputError
from graphnlp.methods.method import Method


@dataclass(frozen=True, kw_only=True)
class RatioMethod(Method):
    prior_odds: float = 1.0
    """Of the first label in alphabetical order (complaint, say) against each other one."""

    def __post_init__(self) -> None:
        if not 0 < self.prior_odds < math.inf:
            raise InputError("The prior odds must be a number above 0, such as 0.25.")

    def prior(self, labels: int) -> Floats:
        """Log-odds by label."""
        return np.array([math.log(self.prior_odds), *[0.0] * (labels - 1)])


def log_odds_of(ratios: Floats) -> Floats:
    """From each label's ratio against the rest. With two labels, their difference is ln LR."""
    return np.log(ratios) / (2 if ratios.shape[-1] == 2 else 1)


def strength_of(ratios: Floats) -> Floats:
    """abs(ln LR) with two labels; with more, ln LR of the label that a pattern most favours."""
    strengths: Floats = np.log(ratios).max(axis=-1).round(12)  # so that equal ratios tie
    return strengths
