"""The equations of a linear Gaussian network, in LaTeX."""

from fractions import Fraction
from typing import Any

from ..typeset import latex


def signed(text: str) -> str:
    """Write the addition of a negative term as a subtraction."""
    return text.replace("+ -", "- ")


def bracket(value: Fraction | int) -> str:
    """A number in LaTeX, bracketed if it is negative."""
    return rf"\left({latex(value)}\right)" if value < 0 else latex(value)


def linear_sum(*terms: tuple[Any, str]) -> str:
    """A sum of coefficients times names, in the order given, in LaTeX."""
    parts = (
        {1: "", -1: "-"}.get(k, k if isinstance(k, str) else latex(k)) + name for k, name in terms
    )
    return signed(" + ".join(parts))
