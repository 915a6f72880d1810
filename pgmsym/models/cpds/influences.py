"""What the CPDs share in which each parent acts by a parameter of its own."""

from collections.abc import Mapping, Sequence
from typing import Any

from pgmsym.errors import InputError
from pgmsym.logic.names import as_list, brief, spell, spell_label
from pgmsym.models.core.frames import by_label
from pgmsym.models.core.states import Lookup, State, States, require_known

SWITCHES = (
    ("0", "1"),
    ("-1", "1"),
    ("false", "true"),
    ("f", "t"),
    ("no", "yes"),
    ("off", "on"),
    ("absent", "present"),
)


def per_parent(given: Any, parents: Sequence[str], what: str) -> list[Any]:
    """From a list in the parents' order, or a mapping by name. One parent needs no list."""
    if isinstance(given := by_label(given), Mapping):
        require_known("parent", given, parents, what)
        for name in (v for v in parents if v not in given):
            raise InputError(f"In {what}, the one for {spell(name)} is missing.")
        return [by_label(given[name]) for name in parents]
    if isinstance(given, set | frozenset):
        raise InputError(f"A set has no order, so cannot give {what}.")
    listed = as_list(given)
    if len(listed) != len(parents):
        raise InputError(f"There are {len(parents)} parents, and {len(listed)} of {what}.")
    return list(map(by_label, listed))


def read_on(on: Any, variables: Sequence[str], where: str) -> dict[str, State]:
    """A mapping from variables to the state that counts as on, or one such state for them all."""
    if not isinstance(on, Mapping):
        return {} if on is None else dict.fromkeys(variables, on)
    require_known("variable", on, variables, where)
    return dict(on)


def on_state(name: str, states: States, on: Mapping[str, State], where: str) -> State:
    """Of a binary variable. It is never guessed from the order of the states."""
    own = states[name]
    listed = brief([spell_label(state) for state in own])
    if len(own) != 2:
        raise InputError(f"In {where}, {spell(name)} must have two states, and has {listed}.")
    if name in on:
        return Lookup([name], states, where).row((on[name],))[0]
    by_text = {str(state).lower(): state for state in own}
    for pair in SWITCHES:
        if by_text.keys() == set(pair):
            return by_text[pair[1]]
    raise InputError(
        f"In {where}, which of {listed} is the state of {spell(name)} that is on? Say so with "
        f"on={{{name!r}: {own[0]!r}}} or on={{{name!r}: {own[1]!r}}}."
    )
