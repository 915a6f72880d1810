"""How the value of an expression in a chapter's text is written. This runs in the kernel."""

from fractions import Fraction
from typing import Any

import sympy

from pgmsym.models.core.typesetting import entry_latex


def written(value: Any, in_math: bool) -> str:
    if isinstance(value, int | sympy.Integer) and not isinstance(value, bool):
        return f"{int(value):,}".replace(",", "{,}" if in_math else ",")
    if isinstance(value, Fraction | sympy.Rational):
        return str(sympy.latex(sympy.Rational(value)) if in_math else value)
    if isinstance(value, sympy.Expr | sympy.MatrixBase):
        text = sympy.latex(value) if value.is_Matrix else entry_latex(value)
        return text if in_math else f"${text}$"
    return ", ".join(sorted(map(str, value))) if isinstance(value, set | frozenset) else str(value)
