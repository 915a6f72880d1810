"""Classes, their attributes, and the objects and relations of one world."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, product
from math import prod
from numbers import Integral
from typing import Any

from pgmsym.errors import InputError
from pgmsym.logic.names import as_list, as_names
from pgmsym.models.core.showing import Frozen
from pgmsym.models.core.states import Row, State, read_states, require_known
from pgmsym.models.core.templates import require_room

Objects = tuple[str, ...]
_TERM = re.compile(r"\s*(\w+)\s*(?:\(([\w\s,]*)\))?\s*")


def applied(name: str, arguments: Objects) -> str:
    return f"{name}({','.join(arguments)})" if arguments else name


@dataclass(frozen=True)
class AttributeTerm:
    """An attribute or a relation, applied to logical variables: ``Grade(s,c)``."""

    name: str
    arguments: tuple[str, ...]

    def at(self, binding: Mapping[str, str]) -> Objects:
        return tuple([binding[v] for v in self.arguments])

    def __str__(self) -> str:
        return applied(self.name, self.arguments)


def read_term(text: Any) -> AttributeTerm:
    found = _TERM.fullmatch(text) if isinstance(text, str) else None
    arguments = [each.strip() for each in found[2].split(",")] if found and found[2] else []
    if not found or not all(re.fullmatch(r"\w+", each) for each in arguments):
        raise InputError(f"{text!r} is no attribute with its arguments, such as Grade(s,c).")
    return AttributeTerm(found[1], tuple(arguments))


@dataclass(frozen=True, init=False)
class Attribute:
    """A template variable, which has an instance for each tuple of objects of its classes.

    Parameters
    ----------
    name : str
        One word.
    classes : str or iterable of str, optional
        The class of each argument.
    states : int or list
        The labels, or a count k for 0 to k-1.

    Examples
    --------
    >>> Attribute("Grade", ["Student", "Course"], 3)
    Attribute(name='Grade', classes=('Student', 'Course'), states=(0, 1, 2))
    """

    name: str
    classes: tuple[str, ...]
    states: Row

    def __init__(
        self, name: str, classes: str | Iterable[str] = (), states: int | Iterable[State] = 2
    ) -> None:
        if not isinstance(name, str) or not re.fullmatch(r"\w+", name):
            raise InputError(f"The name of an attribute is one word, not {name!r}.")
        listed = tuple(as_names([each], "the classes")[0] for each in as_list(classes))
        own = read_states([name], {name: states})[name]
        vars(self).update(name=name, classes=listed, states=own)


class Skeleton(Frozen):
    """A relational skeleton: the objects of each class, and the fixed relations among them.

    Parameters
    ----------
    objects : mapping
        For each class, a list, or a count n for 1 to n.
    relations : mapping, optional
        The tuples of each relation that a guard may name.
    legal : mapping, optional
        Keeps an attribute to some tuples, given as a list or by the name of a relation.

    Examples
    --------
    >>> school = Skeleton({"Student": ["ann", "bob"], "Course": 1}, legal={"Grade": [("bob", 1)]})
    >>> school.variables(Attribute("Grade", ["Student", "Course"]))
    ('Grade(bob,1)',)
    """

    objects: Mapping[str, Objects]
    relations: Mapping[str, tuple[Objects, ...]]
    legal: Mapping[str, tuple[Objects, ...]]

    def __init__(
        self,
        objects: Mapping[str, Any],
        relations: Mapping[str, Iterable[Any]] | None = None,
        legal: Mapping[str, str | Iterable[Any]] | None = None,
    ) -> None:
        if not all(isinstance(x, Mapping) for x in (objects, relations or {}, legal or {})):
            raise InputError("A skeleton takes mappings, such as {'Student': ['ann', 'bob']}.")
        own = {name: _objects(name, each) for name, each in objects.items()}
        every = {each for listed in own.values() for each in listed}
        fixed = {name: _tuples(name, each, every) for name, each in (relations or {}).items()}
        named = (each for each in (legal or {}).values() if isinstance(each, str))
        require_known("relation", named, fixed, "this skeleton")
        allowed = {
            name: fixed[each] if isinstance(each, str) else _tuples(name, each, every)
            for name, each in (legal or {}).items()
        }
        self._set(objects=own, relations=fixed, legal=allowed)

    def of(self, class_: str) -> Objects:
        """List the objects of a class.

        Parameters
        ----------
        class_ : str
            Its name.

        Returns
        -------
        tuple of str

        Examples
        --------
        >>> Skeleton({"Course": 2}).of("Course")
        ('1', '2')
        """
        require_known("class", [class_], self.objects, "this skeleton")
        return self.objects[class_]

    def tuples(self, attribute: Attribute) -> tuple[Objects, ...]:
        """List the tuples of objects for which an attribute has a variable.

        Parameters
        ----------
        attribute : Attribute
            The template variable.

        Returns
        -------
        tuple of tuple of str

        Examples
        --------
        >>> Skeleton({"Course": 2}).tuples(Attribute("Hard", "Course"))
        (('1',), ('2',))
        """
        classes = list(map(self.of, attribute.classes))
        if attribute.name not in self.legal:
            require_room(prod(map(len, classes)), f"variables of {attribute.name}")
            return tuple(product(*classes))
        members = list(map(set, classes))
        for each in self.legal[attribute.name]:
            if len(each) != len(members) or not all(map(set.__contains__, members, each)):
                raise InputError(
                    f"{applied(attribute.name, each)} does not fit the signature "
                    f"{applied(attribute.name, attribute.classes)}."
                )
        return self.legal[attribute.name]

    def variables(self, attribute: Attribute) -> tuple[str, ...]:
        """List the names of an attribute's ground variables.

        Parameters
        ----------
        attribute : Attribute
            The template variable.

        Returns
        -------
        tuple of str

        Examples
        --------
        >>> Skeleton({"Course": 2}).variables(Attribute("Hard", "Course"))
        ('Hard(1)', 'Hard(2)')
        """
        return tuple(applied(attribute.name, each) for each in self.tuples(attribute))

    def __repr__(self) -> str:
        return f"Skeleton({self.objects!r}, {self.relations!r}, {self.legal!r})"


def _objects(class_: str, given: Any) -> Objects:
    if isinstance(given, Integral) and not isinstance(given, bool) and int(given) >= 0:
        require_room(int(given), f"objects of the class {class_}")
        given = range(1, int(given) + 1)
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"The objects of {class_} must be a count or a list, not {given!r}.")
    texts = sorted(map(str, given)) if isinstance(given, set | frozenset) else [*map(str, given)]
    for each in (text for text in texts if not text or re.search(r"[,()]", text)):
        raise InputError(f"{each!r} cannot name an object: it is empty, or has a comma or bracket.")
    return as_names(texts, f"the objects of {class_}")


def _tuples(name: str, given: Any, objects: set[str]) -> tuple[Objects, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"The tuples of {name} must be a list, not {given!r}.")
    rows = [tuple(map(str, x if isinstance(x, tuple | list) else [x])) for x in given]
    require_known("object", chain(*rows), objects, f"this skeleton, for {name}")
    return tuple(dict.fromkeys(sorted(rows) if isinstance(given, set | frozenset) else rows))


def by_name(attributes: Iterable[Attribute]) -> dict[str, Attribute]:
    listed = as_list(attributes)
    for each in (each for each in listed if not isinstance(each, Attribute)):
        raise InputError(f"attributes must hold Attributes, not {each!r}.")
    as_names([each.name for each in listed], "the attributes")
    return {each.name: each for each in listed}


def classes_of(
    terms: Iterable[AttributeTerm], attributes: Mapping[str, Attribute]
) -> dict[str, str]:
    """The class of each logical variable, from the signatures of the attributes that take it."""
    found: dict[str, str] = {}
    for term in terms:
        require_known("attribute", [term.name], attributes)
        classes = attributes[term.name].classes
        if len(classes) != len(term.arguments):
            raise InputError(f"{term} does not fit the signature {applied(term.name, classes)}.")
        for variable, class_ in zip(term.arguments, classes, strict=True):
            if found.setdefault(variable, class_) != class_:
                raise InputError(
                    f"In {term}, {variable} is a {class_}, and elsewhere it is a {found[variable]}."
                )
    return found
