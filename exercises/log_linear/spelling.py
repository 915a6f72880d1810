"""Assignments, weights and vectors, as text in the notation."""

from collections.abc import Iterable
from fractions import Fraction


def assignment(names: Iterable[str], states: Iterable[int]) -> str:
    """A state for each variable, as in ``A=0, B=1``."""
    return ", ".join(f"{name}={state}" for name, state in zip(names, states, strict=True))


def log_weights(labels: Iterable[str], ratios: Iterable[Fraction]) -> dict[str, str]:
    """Each label's weight, as the logarithm of its ratio."""
    return {label: f"log({ratio})" for label, ratio in zip(labels, ratios, strict=True)}


def vector(values: Iterable[object]) -> str:
    return f"({', '.join(map(str, values))})"
