"""Typed access to untrusted JSON. A value of the wrong shape raises `CertificateError`."""

from typing import Any, TypeAlias, TypeVar

from pgmsym.errors import CertificateError

T = TypeVar("T")
Json: TypeAlias = "str | int | bool | list[Json] | dict[str, Json] | None"
Unchecked = Any  # JSON whose shape has not been looked at.


def typed(data: object, kind: type[T], what: str) -> T:
    """Require this exact type, since ``True`` is an ``int`` and a string is iterable."""
    if type(data) is not kind:
        raise CertificateError(f"{what} must be of type {kind.__name__}, not {type(data).__name__}")
    return data


def members(data: object, what: str, *keys: str, **optional: object) -> list[Unchecked]:
    """List an object's values, in the order asked. An unknown key might change its meaning."""
    given = typed(data, dict, what)
    if tuple(given) != keys and not (set(keys) <= given.keys() <= {*keys, *optional}):
        raise CertificateError(f"{what} must have the keys {', '.join([*keys, *optional])}")
    return [given[key] for key in keys] + [given.get(key, x) for key, x in optional.items()]


def names(data: object, what: str) -> tuple[str, ...]:
    """Read a list of distinct strings."""
    found = tuple([typed(name, str, what) for name in typed(data, list, what)])
    if len(set(found)) < len(found):
        raise CertificateError(f"a name is repeated in {what}")
    return found


def position(data: object, size: int, what: str) -> int:
    """Read an index into a list of this size."""
    if not 0 <= (index := typed(data, int, what)) < size:
        raise CertificateError(f"{what} is out of range")
    return index
