"""Guards, and the ways in which a skeleton's objects can stand for logical variables."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from pgmsym.errors import InputError
from pgmsym.logic.names import as_list, state_index, unknown
from pgmsym.models.core.templates import MAX_GROUND, require_room
from pgmsym.models.cpds.influences import on_state
from pgmsym.models.relational.schema import (
    Attribute,
    AttributeTerm,
    Objects,
    Skeleton,
    applied,
    classes_of,
    read_term,
)
from pgmsym.notation.parser import parse_query

Binding = dict[str, str]
_LETTER = re.compile(r"[A-Za-z]\d*")  # This reads as a variable, whatever the objects are called.
_UNEQUAL = re.compile(r"\s*(\w+)\s*!=\s*(\w+)\s*")


@dataclass(frozen=True)
class Guard:
    """A conjunction."""

    relations: tuple[AttributeTerm, ...]  # The skeleton settles these.
    unequal: tuple[tuple[str, str], ...]
    uncertain: tuple[tuple[AttributeTerm, int], ...]  # Each with the position of a state.
    texts: tuple[str, ...] = field(compare=False)  # As it was written.

    @property
    def terms(self) -> list[AttributeTerm]:
        return [term for term, _ in self.uncertain]


def read_guard(guard: Any, attributes: Mapping[str, Attribute]) -> Guard:
    texts = tuple(as_list(guard))
    for each in (each for each in texts if not isinstance(each, str)):
        raise InputError(f"A guard is text, such as 'Takes(s,c)', or a list of it, not {each!r}.")
    relations, unequal, uncertain = [], [], []
    for text in texts:
        if found := _UNEQUAL.fullmatch(text):
            unequal.append((found[1], found[2]))
            continue
        query = parse_query(text)
        if query.condition:
            raise InputError(f"The guard {text!r} can only list conditions.")
        for name, label in query.event:
            if (term := read_term(name)).name not in attributes:
                if label is not None:
                    raise unknown("attribute", term.name, attributes)
                relations.append(term)
                continue
            states = attributes[term.name].states
            state = on_state(name, {name: states}, {}, "a guard") if label is None else label
            uncertain.append((term, state_index(name, states, state)))
    return Guard(tuple(relations), tuple(unequal), tuple(uncertain), texts)


class World:
    """A skeleton with its attributes. Indexes make a join cost about as much as its answer."""

    def __init__(self, given: Any, attributes: Mapping[str, Attribute]) -> None:
        skeleton = given if isinstance(given, Skeleton) else Skeleton(given)
        for name in sorted(skeleton.legal.keys() - attributes.keys()):
            raise unknown("attribute", name, attributes)
        for name in sorted(skeleton.relations.keys() & attributes.keys()):
            raise InputError(f"{name} is both an attribute and a fixed relation. Rename one.")
        self.skeleton, self.attributes, self.steps = skeleton, attributes, 0
        self.tuples = {name: skeleton.tuples(each) for name, each in attributes.items()}
        require_room(sum(map(len, self.tuples.values())), "variables")
        self.states = {
            applied(name, each): attribute.states
            for name, attribute in attributes.items()
            for each in self.tuples[name]
        }
        self._indexes: dict[tuple[str, tuple[int, ...]], Mapping[Objects, list[Objects]]] = {}

    def require_fit(self, terms: Collection[AttributeTerm], guard: Guard) -> None:
        """Refuse what was likely meant otherwise: an object as an argument, or swapped ones."""
        objects = {class_: set(each) for class_, each in self.skeleton.objects.items()}
        classes = classes_of([*terms, *guard.terms], self.attributes)
        for term in (*terms, *guard.terms, *guard.relations):
            listed = self.skeleton.relations.get(term.name, ())
            tuples = [each for each in listed if len(each) == len(term.arguments)]
            for i, name in enumerate(term.arguments):
                if not _LETTER.fullmatch(name) and any(name in each for each in objects.values()):
                    raise InputError(
                        f"In {term}, {name} is a logical variable, though an object has that name. "
                        "To pick out one object, guard a variable by a relation that holds only it."
                    )
                own = objects.get(classes.get(name, ""))
                if own and tuples and own.isdisjoint(each[i] for each in tuples):
                    raise InputError(
                        f"In {term}, {name} is a {classes[name]}, but no tuple of {term.name} has "
                        "one in that place. Are its arguments in the right order?"
                    )

    def _matching(self, term: AttributeTerm, binding: Binding) -> list[Objects]:
        places = tuple(i for i, v in enumerate(term.arguments) if v in binding)
        if (key := (term.name, places)) not in self._indexes:
            if term.name not in self.tuples and term.name not in self.skeleton.relations:
                raise unknown("relation", term.name, self.skeleton.relations, "this skeleton")
            index = self._indexes[key] = defaultdict(list)
            for each in self.tuples.get(term.name) or self.skeleton.relations.get(term.name, ()):
                if len(each) != len(term.arguments):
                    raise InputError(f"{applied(term.name, each)} does not fit {term}.")
                index[tuple([each[i] for i in places])].append(each)
        return self._indexes[key].get(tuple([binding[term.arguments[i]] for i in places]), [])

    def bindings(
        self, terms: Collection[AttributeTerm], guard: Guard, start: Binding
    ) -> Iterator[Binding]:
        """Each extension of the start at which each term has a variable and the guard may hold."""
        todo = [(start, [*guard.relations, *terms, *guard.terms])]
        while todo:
            binding, left = todo.pop()
            if not left:
                if all(binding[a] != binding[b] for a, b in guard.unequal):
                    yield binding
                continue
            matches = [self._matching(term, binding) for term in left]
            i = min(range(len(left)), key=lambda k: len(matches[k]))
            self.steps += len(matches[i])
            if self.steps > 10 * MAX_GROUND:
                raise InputError(f"Grounding passed its limit of {10 * MAX_GROUND:,} matches.")
            for each in reversed(matches[i]):
                longer = {**binding, **dict(zip(left[i].arguments, each, strict=True))}
                if left[i].at(longer) == each:  # A variable may stand in two places.
                    todo.append((longer, left[:i] + left[i + 1 :]))


def require_bound(guard: Guard, terms: Iterable[AttributeTerm]) -> None:
    bound = {v for term in (*terms, *guard.terms, *guard.relations) for v in term.arguments}
    for name in (v for pair in guard.unequal for v in pair if v not in bound):
        raise InputError(f"A guard compares {name}, which no attribute or relation takes.")
