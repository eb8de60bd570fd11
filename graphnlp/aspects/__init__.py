"""Aspects of a review: their keywords, and a neural network that rates each one."""
