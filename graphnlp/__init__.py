"""A text classifier that traces every verdict to phrases."""
