"""The smallest loop, and the text of a Gibbs distribution."""

from collections.abc import Sequence

from pgmsym.logic.names import spell_all

from ..typeset import long_product

TRIANGLE = "A -- B -- C -- A"


def typeset_gibbs(scopes: Sequence[tuple[str, ...]]) -> str:
    """Display the normalized product of one factor for each scope."""
    factors = (f"f{i}({spell_all(scope)})" for i, scope in enumerate(scopes, 1))
    return long_product(["(1/Z)", *factors])
