"""Lessons: making them from corrections, and laying them over verdicts."""
