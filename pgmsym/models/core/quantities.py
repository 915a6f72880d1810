"""Claims and queries against a model: do their names and their kinds of term fit it?"""

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Formula, Independence, Structure, atoms, mentions, terms_in
from pgmsym.logic.names import spell, spell_label, state_index, unknown, variable_of
from pgmsym.logic.terms import NUMBER, Apply, Event, Intervened, Is, Moment, Symbol, Value
from pgmsym.models.core.states import States, require_known


class Named(Protocol):
    """A model, as far as its names go."""

    @property
    def symbols(self) -> Collection[str]: ...


def require_event(event: Event, states: States) -> None:
    """Each name is a variable, and each label one of its states."""
    for name, label in event:
        require_known("variable", [name], states)
        if label is not None and not states[name]:
            raise InputError(f"{name} is continuous, so it has no state {label!r} to be fixed at.")
        if label is not None:
            state_index(name, states[name], label)


def symbols_named(claims: Iterable[Formula]) -> set[str]:
    """Find the symbols of claims that have been read."""
    return {x.name for claim in claims for x in terms_in(claim) if isinstance(x, Symbol)}


def require_numbers(name: str, states: Iterable[object]) -> None:
    """Refuse a variable in arithmetic, if a state of it is no number."""
    for state in (each for each in states if not NUMBER.fullmatch(str(each))):
        raise InputError(
            f"{spell(name)} stands alone in arithmetic, where it is its label, but its state "
            f"{spell_label(state)} is not a whole number or a fraction."
        )


def require_fit(
    claims: Sequence[Formula], model: Named, states: States, constants: Sequence[str] = ()
) -> None:
    """Refuse a name that the model lacks, and a term that has no meaning in it."""
    is_gaussian = not next(iter(states.values()), True)
    for atom in (atom for claim in claims for atom in atoms(claim)):
        is_real = is_gaussian and not isinstance(atom, Independence)
        for name, label in mentions(atom):
            require_event(
                ((name, None if is_real and NUMBER.fullmatch(label or "") else label),), states
            )
        parts = list(terms_in(atom))
        is_continuous = all(
            isinstance(x, fmpq | Apply | Symbol | Value | Moment | Is | Intervened) for x in parts
        )
        if is_gaussian and (
            not is_continuous or (isinstance(atom, Structure) and atom.kind == "factorizes")
        ):
            raise InputError(
                "On a Gaussian network, a claim is an independence, a dependence, a map, or a "
                "relation among symbols and moments, such as E[Y | X=1] or Cov(X, Y | Z)."
            )
        for name in (variable_of(x.variable) for x in parts if isinstance(x, Value)):
            require_numbers(name, states[name])
        if any(isinstance(x, Intervened) for x in parts) and not hasattr(model, "cpds"):
            raise InputError(f"do(...) needs a directed model, not a {type(model).__name__}.")
    for name in sorted(x for x in symbols_named(claims) - {*constants} if x not in model.symbols):
        symbols = list(model.symbols) if len(model.symbols) < 2000 else []
        raise unknown("variable or symbol", name, [*states, *symbols])
