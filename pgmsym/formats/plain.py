"""A model as other tools hold one: full tables of numbers, and nothing else."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from pgmsym.errors import InputError
from pgmsym.logic.names import brief, spell
from pgmsym.models import BayesianNetwork, Factor, Joint, MarkovNetwork, Model, TableCPD
from pgmsym.models.core.entries import ONE, ZERO, Entry
from pgmsym.models.core.factor import tabulated
from pgmsym.models.core.model import kind_of, lowered
from pgmsym.models.core.states import all_rows

# A scope, and its entries: a row for each state of a CPD's parents, or one row for a factor.
PlainTable = tuple[tuple[str, ...], Sequence[Iterable[Entry]]]
Written = tuple[str, list[str]]  # A file's text, and a sentence for each thing that it loses.


def require_numbers(model: Model, holder: str) -> None:
    if lowered(model, continuous=True).prefixes:
        raise InputError(
            f"{holder} holds only numbers, and this model has free tables. Give them numbers, or "
            "save it as .json."
        )
    if model.symbols:
        raise InputError(
            f"{holder} holds only numbers, and this model has the symbols "
            f"{brief([*model.symbols])}. Give them values with .subs, or save it as .json."
        )


def plain_bayesian(model: object, holder: str) -> tuple[BayesianNetwork, list[str]]:
    """The network, whose CPDs each have `rows` of numbers, and what those lose."""
    if not isinstance(model, BayesianNetwork):
        raise InputError(
            f"{holder} cannot hold {kind_of(model)}. It takes a Bayesian network; .json takes any."
        )
    require_numbers(model, holder)
    families = Counter(type(c).__name__ for c in model.cpds.values() if not isinstance(c, TableCPD))
    listed = ", ".join(f"{count} {name}" for name, count in sorted(families.items()))
    return model, [f"Only the table is kept of {listed}."] * bool(families)


def _plain_factors(model: MarkovNetwork | Joint, holder: str) -> tuple[list[Factor], list[str]]:
    """Factors that cover each variable and each line, and what those lose."""
    require_numbers(model, holder)
    states = model.states
    if isinstance(model, Joint):
        cells = {row: model.table.get(row, ZERO) for row in all_rows(model.names, states)}
        return [tabulated(model.names, cells, states, {})], ["The joint becomes one factor."]
    factors = list(model.factors)
    pairs = {(a, b) for f in factors for a in f.scope for b in f.scope}
    bare = [line for line in model.graph.lines if line not in pairs]
    covered = {v for scope in (*pairs, *bare) for v in scope}
    scopes: list[tuple[str, ...]] = [*bare, *((v,) for v in states if v not in covered)]
    factors += [tabulated(s, dict.fromkeys(all_rows(s, states), ONE), states, {}) for s in scopes]
    lost = ["Only the factors are kept, not the features."] * (type(model) is not MarkovNetwork)
    return factors, lost


def plain_tables(model: object, holder: str) -> tuple[list[PlainTable], list[str]]:
    """The factors or the CPDs, with the child last in its scope, and what those lose."""
    if isinstance(model, MarkovNetwork | Joint):
        factors, lost = _plain_factors(model, holder)
        return [(f.scope, [f.table.values()]) for f in factors], lost
    network, lost = plain_bayesian(model, holder)
    return [((*c.parents, name), [*c.rows.values()]) for name, c in network.cpds.items()], lost


def require_writable(model: Model, holder: str, is_bad: re.Pattern[str]) -> None:
    for name, states in model.states.items():
        for text in (each for each in (name, *map(str, states)) if is_bad.search(each)):
            raise InputError(
                f"{holder} has no way to write {text!r}, in the variable {spell(name)}. "
                "Rename it, or save the model as .json."
            )
