"""A CPD that is a small network inside."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Self

import sympy

from pgmsym.display.parts import Part, ShownTable, cut_table
from pgmsym.errors import InputError
from pgmsym.logic.model import Block
from pgmsym.logic.names import Names, brief, spell, spell_all, spell_label, unused
from pgmsym.logic.terms import Probability
from pgmsym.models.core.entries import Entry
from pgmsym.models.core.form import Inner
from pgmsym.models.core.rows import Distribution
from pgmsym.models.core.showing import formula
from pgmsym.models.core.states import Row, States, all_rows
from pgmsym.models.cpds.base import CPD, WholeTable
from pgmsym.models.networks.assembly import expand_free_cpd
from pgmsym.models.networks.conditional import ConditionalBayesianNetwork
from pgmsym.notation.graph import Graph


class EncapsulatedCPD(WholeTable):
    """A CPD that is given by a conditional Bayesian network, with hidden nodes inside.

    Those nodes are summed out, and nothing outside can see them. They are renamed, as in ``Y.Z``,
    so that the symbols of their free CPDs belong to this CPD alone.

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or collection of str
        The variables that it is conditioned on.
    network : ConditionalBayesianNetwork
        Its inputs are the parents, and the child is one of its other nodes.

    Examples
    --------
    >>> from pgmsym import BayesianNetwork, check
    >>> inside = ConditionalBayesianNetwork("A -> Z -> Y <- B", inputs=["A", "B"])
    >>> network = BayesianNetwork("A -> Y <- B", cpds=[EncapsulatedCPD("Y", ["A", "B"], inside)])
    >>> sorted(network.states), len(network.symbols)
    (['A', 'B', 'Y'], 8)
    """

    network: ConditionalBayesianNetwork

    def __init__(self, child: str, parents: Names, network: ConditionalBayesianNetwork) -> None:
        super().__init__(child, parents, by_name=True)
        if not isinstance(network, ConditionalBayesianNetwork):
            raise InputError(f"{self.name} needs a ConditionalBayesianNetwork, not {network!r}.")
        if set(network.inputs) != set(self.parents) or child not in network.cpds:
            raise InputError(
                f"The network inside {self.name} must have the parents as its inputs, and a node "
                f"{spell(child)}. Its inputs are {spell_all(network.inputs) or 'none'}."
            )
        moved = self._moved(network, {v: v for v in (*self.parents, child)})
        nested = {name for cpd in network.cpds.values() for name in cpd._generated}
        written = moved._form.symbols.keys() - nested
        moved = _kept_apart(moved, nested, child)
        cpds = [expand_free_cpd(cpd) for cpd in moved.cpds.values()]
        own = ConditionalBayesianNetwork(moved.graph, moved.inputs, moved.states, cpds)
        self._set(network=own, _declared=dict(own.symbols))
        self._set(_generated=dict.fromkeys(own.symbols.keys() - written, child))

    def _moved(
        self, network: ConditionalBayesianNetwork, outer: Mapping[str, str]
    ) -> ConditionalBayesianNetwork:
        inner, child = Inner(set(outer.values())), outer[self.child]
        names = dict(outer)
        for name in (v for v in network.states if v not in outer):
            names[name] = inner.add(f"{child}.{name.removeprefix(f'{self.child}.')}", ())
        arrows = [(names[a], names[b]) for a, b in network.graph.arrows]
        return ConditionalBayesianNetwork(
            Graph(nodes=list(names.values()), arrows=arrows),
            [names[v] for v in network.inputs],
            {names[v]: each for v, each in network.states.items()},
            [cpd.rename(names) for cpd in network.cpds.values()],
        )

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        for name in (*self.parents, self.child):
            inside = self.network.states[name]
            if set(map(str, inside)) != set(map(str, states[name])):
                raise InputError(
                    f"Inside {self.name}, the states of {spell(name)} are "
                    f"{brief([spell_label(s) for s in inside])}. Outside, they are not."
                )
            if list(map(str, inside)) != list(map(str, states[name])):
                raise InputError(f"Inside {self.name}, {spell(name)} has its states reordered.")
        every = {**self.network.states, **{v: states[v] for v in (*self.parents, self.child)}}
        cpds = [cpd.within(every, symbols) for cpd in self.network.cpds.values()]
        own = ConditionalBayesianNetwork(self.network.graph, self.network.inputs, every, cpds)
        return self.with_states(states, network=own, _declared=dict(own.symbols))

    @property
    def rows(self) -> Mapping[Row, Distribution]:
        rows, own = list(all_rows(self.parents, self.states)), self.states[self.child]
        query = Probability(((self.child, None),), tuple((v, None) for v in self.parents))
        table = self.network._answer(query).table
        return {given: tuple(table[(state, *given)] for state in own) for given in rows}

    @property
    def is_deterministic(self) -> bool:
        return all(cpd.is_deterministic for cpd in self.network.cpds.values())

    def rename(self, names: Mapping[str, str]) -> Self:
        outer = {v: names[v] for v in (*self.parents, self.child)}
        return super().rename(names)._with(network=self._moved(self.network, outer))

    def blocks(self, hidden: Inner) -> list[Block[Entry]]:
        names = {v: v for v in (*self.parents, self.child)}
        for name in (v for v in self.network.cpds if v != self.child):
            meaning = f"is inside the CPD of {spell(self.child)}"
            names[name] = hidden.add(name, self.network.states[name], meaning)
        cpds = (cpd.rename(names) for cpd in self.network.cpds.values())
        return [block for cpd in cpds for block in cpd.blocks(hidden)]

    def display_table(self) -> ShownTable:
        lines = [[formula(cpd.name), type(cpd).__name__] for cpd in self.network.cpds.values()]
        return cut_table(formula(self.name), ["inside", "kind"], lines, len(lines), 1)  # type: ignore[arg-type]

    def display_parts(self) -> list[Part]:
        return [f"{self.name} is given by this network.", *self.network._parts()[1:]]

    def __repr__(self) -> str:
        return f"EncapsulatedCPD({self.child!r}, {list(self.parents)!r}, {self.network!r})"


def _kept_apart(
    network: ConditionalBayesianNetwork, nested: set[str], child: str
) -> ConditionalBayesianNetwork:
    """A nested CPD named its symbols after its own child, which another network may have too."""
    symbols, prefix = network._form.symbols, "theta_" + re.sub(r"\W", "_", child)
    taken, renamed = {*symbols, *network.states}, {}
    for name in sorted(nested & symbols.keys()):
        new = unused(prefix + name.removeprefix("theta"), taken)
        taken.add(new)
        renamed[name] = sympy.Symbol(new, **symbols[name].assumptions0)
    return network.subs(renamed) if renamed else network
