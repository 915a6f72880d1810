"""Thousands of parameter draws at once, in floating point. This tests; it never proves."""

from pgmsym.numeric.queries import draw, prob
from pgmsym.numeric.sampling import sample

__all__ = ["draw", "prob", "sample"]
