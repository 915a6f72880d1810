"""What every model shares that is a pattern for many networks."""

import gc
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from pgmsym.errors import InputError
from pgmsym.models.core.model import Model, Parametric
from pgmsym.notation.reading.claims import names_needed
from pgmsym.notation.reading.queries import parse_quantity

MAX_GROUND = 500_000  # Variables, or factors, of a network that is made from a template.


class Template(Parametric):
    """Each network that it makes shares its symbols."""

    _advice: str  # How to make a network of it, to follow the name of its class.

    def prob(self, text: str) -> Any:
        """Compute a probability in a model in time, unrolled as far as the query goes.

        Parameters
        ----------
        text : str
            A query whose variables have times, such as ``"X(2)=1 | X(0)=0"``.

        Returns
        -------
        sympy.Expr, Factor or Normal
            As the unrolled network gives it.

        Raises
        ------
        InputError
            If the template must first be grounded or linearized.

        Examples
        --------
        >>> import pgmsym as pg
        >>> pg.MarkovChain([[0, 1], [1, 0]]).prob("X(2)=0 | X(0)=0")
        1
        """
        return self._network_for(names_needed([parse_quantity(text)])).prob(text)

    def _network_for(self, names: Collection[str]) -> Model:
        raise InputError(f"This needs a network, not a {type(self).__name__}{self._advice}.")

    def __hash__(self) -> int:
        return hash(type(self))


def network_for(template: Template, names: Collection[str]) -> Model:
    """Unroll a template far enough to hold these variables."""
    return template._network_for(names)


def require_room(count: int, what: str) -> None:
    if count > MAX_GROUND:
        raise InputError(f"The network would have {count:,} {what}. The limit is {MAX_GROUND:,}.")


@contextmanager
def building() -> Iterator[None]:
    """Python's collector would keep walking a growing network, in which nothing is garbage."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
