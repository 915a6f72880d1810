"""The names of a variable in time: X now, X' one step later, and X(3) in an unrolled network."""

import re
from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from typing import Any

from pgmsym.errors import InputError
from pgmsym.logic.names import spell
from pgmsym.models.core.model import Model
from pgmsym.models.core.templates import Template, require_room
from pgmsym.notation.numbers import whole

_TIMED = re.compile(r"(.*)\((\d{1,18})\)", re.DOTALL)


def at(name: str, time: int) -> str:
    return f"{name}({time})"


class Process(Template):
    """A claim or a query names times, as in ``X(2)``. It is read in the unrolled network."""

    _advice = ": call its .unroll(steps) first"
    variables: tuple[str, ...]

    @abstractmethod
    def unroll(self, steps: int) -> Model:
        """The network on the times 0 to ``steps``."""

    def _network_for(self, names: Collection[str]) -> Model:
        for name in (v for v in names if v.rstrip("'") in self.variables):
            raise InputError(f"Give {spell(name)} a time, as in {at(name.rstrip(chr(39)), 0)}.")
        found = (_TIMED.fullmatch(name) for name in names)
        # With one step at least, the transition's limits on the symbols always count.
        return self.unroll(max([1, *(int(m[2]) for m in found if m and m[1] in self.variables)]))


def times(steps: int, variables: Sequence[str]) -> range:
    slices = whole(steps, "The number of steps", 0) + 1
    require_room(slices * len(variables), "variables")
    return range(slices)


def as_observations(observations: Iterable[Any]) -> Iterable[Any]:
    if isinstance(observations, str | Mapping | Set) or not isinstance(observations, Iterable):
        raise InputError(f"Give a list with an observation for each time, not {observations!r}.")
    return observations
