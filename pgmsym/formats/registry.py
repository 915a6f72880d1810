"""How a value of a known class is stored: as its type, and the arguments that build it again."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from pgmsym.errors import CertificateError, InputError
from pgmsym.formats.codecs import Codec, Store
from pgmsym.jsondata import Unchecked, members, typed

MAX_DEPTH = 12  # Values inside values, such as a CPD in a network that is itself a CPD.


@dataclass(frozen=True)
class StoredFamily:
    kind: type
    codecs: Mapping[str, Codec]
    build: Callable[..., Any]  # Takes the parts by their names.

    def write(self, value: object, store: Store) -> dict[str, Unchecked]:
        return {
            key: codec.write(codec.getter(value) if codec.getter else getattr(value, key), store)
            for key, codec in self.codecs.items()
        }


@dataclass
class Registry:
    """A type in a file only picks a row of this table. Nothing is imported or run for it."""

    by_name: dict[str, StoredFamily] = field(default_factory=dict)

    def add(self, kind: type, build: Callable[..., Any] | None = None, /, **codecs: Codec) -> None:
        """By default the parts are the attributes of these names, and the class builds it."""
        self.by_name[kind.__name__] = StoredFamily(kind, codecs, build or kind)

    def holds(self, value: object) -> bool:
        """Say whether the value's own class has a row. That of a base class is not enough."""
        family = self.by_name.get(type(value).__name__)
        return family is not None and family.kind is type(value)

    def of(self, *kinds: type) -> Codec:
        """For a value of any of these classes."""

        def write(value: Any, store: Store) -> Unchecked:
            name = type(value).__name__
            if not self.holds(value):
                raise InputError(f"A {name} is not one of pgmsym's own, so cannot be saved.")
            with _inside(store):
                return {"type": name} | self.by_name[name].write(value, store)

        def read(data: Unchecked, store: Store) -> Any:
            name = typed(typed(data, dict, "a value").get("type"), str, "its type")
            family = self.by_name.get(name)
            if family is None or not issubclass(family.kind, kinds):
                wanted = " or ".join(kind.__name__ for kind in kinds[:3])
                raise CertificateError(f"the type {name[:40]!r} is not a kind of {wanted}")
            parts, given = {}, members(data, f"a {name}", "type", *family.codecs)[1:]
            with _inside(store):
                for (key, codec), x in zip(family.codecs.items(), given, strict=True):
                    try:
                        parts[key] = codec.read(x, store)
                    except CertificateError as error:
                        of = f" of {data['child']!s:.40}" if "child" in data else ""
                        raise CertificateError(f"{error}, in {key!r} of the {name}{of}") from None
            return family.build(**parts)

        return Codec(write, read)


@contextmanager
def _inside(store: Store) -> Iterator[None]:
    if store.depth >= MAX_DEPTH:
        raise InputError(f"Models and CPDs are nested more than {MAX_DEPTH} deep, the limit.")
    store.depth += 1
    yield
    store.depth -= 1
