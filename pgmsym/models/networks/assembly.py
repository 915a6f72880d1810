"""Put the CPDs of a directed graph together, and take them apart again."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial
from math import prod
from typing import Any

import sympy

from pgmsym.errors import InputError
from pgmsym.logic.model import Block, FreeFactor
from pgmsym.logic.names import as_list, spell, spell_all
from pgmsym.models.core.entries import ONE, Entry, names_in, symbols_of
from pgmsym.models.core.form import Form, Inner
from pgmsym.models.core.model import require_apart
from pgmsym.models.core.states import Row, States, all_cells, all_rows, require_known
from pgmsym.models.cpds.base import CPD
from pgmsym.models.cpds.normals import GaussianCPD
from pgmsym.models.cpds.tables import FreeCPD, TableCPD
from pgmsym.notation.ambiguity.formulas import require_no_products
from pgmsym.notation.graph import Graph

CPDs = Iterable[CPD] | Mapping[str, CPD]
MOST_CELLS = 200_000  # A counterexample with larger tables stays in factors.


def _children(cpd: CPD | GaussianCPD) -> tuple[str, ...]:
    return cpd.children if isinstance(cpd, GaussianCPD) else (cpd.child,)


def graph_of(cpds: Iterable[CPD | GaussianCPD]) -> Graph:
    """An arrow to each child from each of its parents."""
    families = [(child, cpd.parents) for cpd in cpds for child in _children(cpd)]
    arrows = [(parent, child) for child, parents in families for parent in parents]
    return Graph(nodes=[child for child, _ in families], arrows=arrows)


def by_child(cpds: Any, dag: Graph, kind: type[CPD | GaussianCPD] = CPD) -> dict[str, Any]:
    """Read the CPDs of a network, which are all discrete or all Gaussian, and fit its graph."""
    found: dict[str, Any] = {}
    for cpd in as_list(cpds.values() if isinstance(cpds, Mapping) else cpds):
        if not isinstance(cpd, kind):
            raise InputError(_misfit(cpd, "TableCPD" if kind is CPD else "LinearGaussianCPD"))
        for child in _children(cpd):
            if child in found:
                raise InputError(f"{spell(child)} is given two CPDs.")
            require_known("variable", [child], dag.adjacency)
            if set(cpd.parents) != dag.parents(child):
                raise InputError(
                    f"{cpd.name} does not fit the graph, in which the parents of {spell(child)} "
                    f"are: {spell_all(sorted(dag.parents(child))) or 'none'}."
                )
            found[child] = cpd
    return found


def _misfit(given: object, example: str) -> str:
    rule = "No network can mix the two."
    if isinstance(given, CPD):
        return f"{spell(given.child)} is discrete, and this network is continuous. {rule}"
    if isinstance(given, GaussianCPD):
        return (
            f"{spell_all(given.children)} is continuous, and this network is discrete. {rule} "
            "If every variable is continuous, use a GaussianNetwork."
        )
    return f"cpds must hold CPDs, such as a {example}, not {given!r}."


def assemble(
    dag: Graph, states: States, given: Mapping[str, CPD], inputs: Collection[str] = ()
) -> tuple[dict[str, CPD], Form]:
    """`states` lists parents first. The inputs have no CPDs: they have any joint distribution."""
    declared = symbols_of({s for cpd in given.values() for s in cpd._declared.values()})
    bound: dict[str, CPD] = {}
    for name in (v for v in states if v not in inputs):
        cpd = given.get(name) or FreeCPD(name, sorted(dag.parents(name)))
        settled = cpd._states is not None and not isinstance(cpd, FreeCPD)
        settled = settled and all(repr(states[v]) == repr(s) for v, s in cpd.states.items())
        bound[name] = cpd if settled else cpd.within(states, declared)
    _require_own_symbols(bound.values())
    symbols = {name for cpd in bound.values() for name in cpd._declared}
    require_no_products(symbols, symbols - declared.keys())
    inner = Inner({*states, *symbols})
    blocks = [Block[Entry](tuple(inputs), (FreeFactor(tuple(inputs)),))] if inputs else []
    numbers = {}
    for name, cpd in bound.items():
        blocks += cpd.blocks(inner)
        numbers[name] = len(blocks) - 1
    every = {**states, **inner.states}
    form = require_apart(Form(every, tuple(blocks), frozenset(inner.states), legend=inner.legend))
    for name in sorted(form.symbols.keys() - symbols):
        raise InputError(
            f"The blocks of a CPD hold the symbol {name}, which subs could not replace. Pass it to "
            "CPD.__init__ as a parameter, and build the blocks from self.parameters."
        )
    for name, cpd in bound.items():
        if isinstance(cpd, FreeCPD):
            cpd._set(_free_piece=partial(form.written_out, (numbers[name], 0)))
    return bound, form


def _require_own_symbols(cpds: Iterable[CPD]) -> None:
    """A symbol's name has _ for each sign in a variable's, so Y+ and Y- would share theirs."""
    makers: dict[str, str] = {}
    for cpd in cpds:
        for name in sorted(cpd._generated.keys() & cpd._declared.keys()):
            if (first := makers.setdefault(name, maker := cpd._generated[name])) != maker:
                raise InputError(
                    f"The free CPDs inside those of {spell(first)} and {spell(maker)} "
                    f"would share the symbol {name}. Rename one of the two variables."
                )


def expand_free_cpd(cpd: CPD) -> CPD:
    """A free CPD becomes the table of its symbols, which copies of it can then share."""
    if not isinstance(cpd, FreeCPD):
        return cpd
    return TableCPD(cpd.child, cpd.parents, cpd.rows).within(cpd.states, {})


def substituted(cpds: Mapping[str, CPD], form: Form, values: Mapping[str, Entry]) -> list[CPD]:
    named = {form.blocks[number].heads[0] for number, _ in form.places_of(names_in(values))}
    written = (expand_free_cpd(cpd) if name in named else cpd for name, cpd in cpds.items())
    return [cpd.within(cpd.states, values) for cpd in written]


def at_witness(
    cpds: Mapping[str, CPD], form: Form, values: Mapping[str, Entry], witness: Form
) -> list[CPD] | None:
    """Each CPD keeps its family. A free one becomes the table that the witness chose."""
    blocks, found = {block.heads[0]: block for block in witness.blocks}, list[CPD]()
    for name, cpd in cpds.items():
        if not isinstance(cpd, FreeCPD):
            found.append(cpd.within(form.states, values))
        elif prod(map(len, cpd.states.values())) > MOST_CELLS:
            return None
        else:
            rows = cpd_rows(blocks[name], cpd.parents, form.states)
            found.append(TableCPD(name, cpd.parents, rows))
    return found


def cpd_rows(
    block: Block[Entry], parents: tuple[str, ...], states: States
) -> Mapping[Row, list[Entry]]:
    """The product of a one-headed block's tables, with each row divided by its sum."""
    (head,) = block.heads
    rows: dict[Row, list[Entry]] = {}
    known: dict[tuple[Entry, ...], list[Entry]] = {}
    for given, cell in zip(all_rows(parents, states), all_cells(parents, states), strict=True):
        at = dict(zip(parents, cell, strict=True))
        weights = tuple(_product(block, {**at, head: i}) for i in range(len(states[head])))
        if weights not in known:
            total = sympy.Add(*weights)
            total = total if total.is_Rational else sympy.together(total).expand()
            known[weights] = [weight / total for weight in weights]
        rows[given] = known[weights]
    return rows


def _product(block: Block[Entry], at: Mapping[str, Any]) -> Entry:
    entries = (f.rows.get(tuple(at[v] for v in f.scope), f.default) for f in block.tables)
    return prod(entries, start=ONE)
