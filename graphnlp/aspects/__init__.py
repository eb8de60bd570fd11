"""Aspects of a review: their keywords, and a neural network that rates each one."""

from graphnlp._plumbing.exports import lazy_exports

__getattr__ = lazy_exports(
    __name__,
    Rater="network.rater",
    discover_keywords="discovery",
    train_network="network.training",
)
