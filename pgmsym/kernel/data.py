"""Typed access to untrusted JSON."""

from typing import Any, TypeVar

from pgmsym.errors import CertificateError

T = TypeVar("T")
Json = Any


def typed(data: Json, kind: type[T], what: str) -> T:
    """The exact type is asked for, since ``True`` is an ``int`` and a string is iterable."""
    if type(data) is not kind:
        raise CertificateError(f"{what} must be of type {kind.__name__}, not {type(data).__name__}")
    return data


def fields(data: Json, what: str, *keys: str, **optional: Json) -> list[Json]:
    """An object's values, in the order asked. An unknown key might change its meaning."""
    given = typed(data, dict, what).keys()
    if tuple(given) != keys and not (set(keys) <= given <= {*keys, *optional}):
        raise CertificateError(f"{what} must have the keys {', '.join([*keys, *optional])}")
    return [data[key] for key in keys] + [data.get(key, value) for key, value in optional.items()]


def names(data: Json, what: str) -> tuple[str, ...]:
    found = tuple([typed(name, str, what) for name in typed(data, list, what)])
    if len(set(found)) < len(found):
        raise CertificateError(f"a name is repeated in {what}")
    return found


def assignment(data: Json, what: str) -> dict[str, str]:
    """Variables with the labels of their states."""
    pairs = typed(data, dict, what).items()
    return {typed(name, str, what): typed(label, str, what) for name, label in pairs}


def position(data: Json, size: int, what: str) -> int:
    if not 0 <= typed(data, int, what) < size:
        raise CertificateError(f"{what} is out of range")
    return int(data)
