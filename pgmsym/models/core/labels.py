"""Call a user's function on states, without letting text pass for a truth value or a number."""

from collections.abc import Callable, Sequence
from operator import ge, gt, le, lt
from typing import Any

from pgmsym.errors import InputError
from pgmsym.models.core.states import Row, States


def _ordered(compare: Callable[[Any, Any], bool]) -> Callable[["_Label", Any], bool]:
    def method(self: "_Label", other: Any) -> bool:
        found, own = compare(str(self), str(other) if isinstance(other, str) else other), self.own
        if other in own and found != compare(own.index(self), own.index(other)):
            raise InputError(
                f"It orders {str(self)!r} and {str(other)!r} by the alphabet, against the order "
                "of the states. Compare their positions in a list."
            )
        return found

    return method


class _Label(str):
    """A state that is text. To Python, "no" would be true, and "low" more than "high"."""

    own: Row

    def __bool__(self) -> bool:
        raise InputError(
            f"It takes the label {str(self)!r} for true or false. Compare it, as in x == 'yes'."
        )

    __lt__, __le__, __gt__, __ge__ = map(_ordered, (lt, le, gt, ge))


def call_on_states(
    function: Callable[..., Any], names: Sequence[str], row: Row, states: States, where: str
) -> Any:
    """Give the function's value at these states of these variables, or else say what it raised."""
    arguments = [_Label(state) if isinstance(state, str) else state for state in row]
    for name, argument in zip(names, arguments, strict=True):
        if isinstance(argument, _Label):
            argument.own = states[name]
    try:
        value = function(*arguments)
    except InputError as error:
        raise InputError(f"{where} cannot be used. {error}") from None
    except Exception as error:
        raise InputError(f"{where} raised {error!r}.") from error
    return str(value) if isinstance(value, _Label) else value
