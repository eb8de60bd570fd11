"""Scoring methods on comments that they have not seen."""
