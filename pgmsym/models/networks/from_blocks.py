"""From the blocks of a certificate back to a model that a user can print and query."""

from itertools import combinations
from math import prod
from operator import getitem

import sympy

from pgmsym.logic.model import BlockModel, FreeFactor, NormalFactor, SparseFactor
from pgmsym.models.core.encoding import declare
from pgmsym.models.core.entries import ONE, Entry, build
from pgmsym.models.core.form import Form
from pgmsym.models.core.model import FactoredJoint, Joint, Model, lowered
from pgmsym.models.core.states import States
from pgmsym.models.cpds.normals import GaussianCPD, LinearGaussianCPD
from pgmsym.models.cpds.tables import TableCPD
from pgmsym.models.networks.assembly import MOST_CELLS, cpd_rows, graph_of
from pgmsym.models.networks.bayesian import BayesianNetwork
from pgmsym.models.networks.gaussian import GaussianNetwork, gaussian_form
from pgmsym.models.networks.gaussian_markov import from_precision
from pgmsym.models.networks.markov import MarkovNetwork, as_factor
from pgmsym.notation.graph import Graph

MOST_FORMULAS = 128  # Cells of a CPD that are each a product of formulas, which sympy finds slowly.


def form_from_blocks(model: BlockModel, states: States | None = None) -> Form:
    """Write a model's entries in sympy. The values that a witness gave the symbols are put in."""
    symbols = {name: declare(name, assumptions) for name, assumptions in model.symbols.items()}
    symbols |= {name: build(value, {}) for name, value in model.values.items()}
    blocks = tuple(block.map(lambda x: build(x, symbols)) for block in model.blocks.values())
    form = Form(states or model.declared, blocks, model.hidden)
    # A CPD refuses a covariance that is not symmetric, or not positive semidefinite.
    return gaussian_form(cpds) if (cpds := gaussian_cpds(form)) else form


def gaussian_cpds(form: Form) -> list[GaussianCPD]:
    """Give the CPD of each Gaussian block. A discrete or an undirected model has none."""
    pairs = ((b.heads, f) for b in form.blocks for f in b.factors if isinstance(f, NormalFactor))
    return [_normal(*pair) for pair in pairs if not pair[1].is_precision]


def _normal(heads: tuple[str, ...], f: NormalFactor[Entry]) -> GaussianCPD:
    slopes, means, noise = [*map(list, f.coefficients)], [*f.intercepts], [*map(list, f.covariance)]
    if f.definite and len(heads) == 1:
        return LinearGaussianCPD(heads[0], f.inputs, slopes[0], means[0], noise[0][0])
    return GaussianCPD(heads, f.inputs, slopes, means, noise, definite=f.definite)


def model_from_blocks(form: Form, like: Model | None = None, *, is_table: bool = False) -> Model:
    """The plainest family that holds the form. A counterexample is `like` the model it refutes."""
    if cpds := gaussian_cpds(form):
        return GaussianNetwork(graph_of(cpds), cpds)
    if form.is_gaussian:
        return from_precision(form, getattr(like, "graph", None))
    visible = tuple(v for v in form.states if v not in form.hidden)
    graph = getattr(like, "graph", None)
    if not form.hidden and not isinstance(like, FactoredJoint):
        found = None
        directed = not isinstance(like, MarkovNetwork | Joint) and not is_table
        if directed and all(len(block.heads) == 1 for block in form.blocks):
            found = _bayesian(form, graph)
        elif len(form.blocks) == 1:
            found = (None if graph else _joint(form)) or _markov(form, graph)
        if found is not None:
            return found
    return FactoredJoint(form, visible)


def _size(scope: tuple[str, ...], states: States) -> int:
    return prod(len(states[v]) for v in scope)


def _bayesian(form: Form, graph: Graph | None) -> Model | None:
    cpds, arrows = [], list[tuple[str, str]]()
    for block in form.blocks:
        (head,) = block.heads
        inside = [v for piece in block.factors for v in piece.scope if v != head]
        parents = tuple(dict.fromkeys([*inside, *sorted(graph.parents(head) if graph else ())]))
        arrows += [(parent, head) for parent in parents]
        if not block.is_free_cpd:
            entries = (x for piece in block.tables for x in piece.rows.values())
            is_formula = len(block.factors) > 1 and not all(x.is_Rational for x in entries)
            most = MOST_FORMULAS if is_formula else MOST_CELLS
            too_large = _size((*parents, head), form.states) > most
            if too_large or any(isinstance(piece, FreeFactor) for piece in block.factors):
                return None
            cpds.append(TableCPD(head, parents, cpd_rows(block, parents, form.states)))
    return BayesianNetwork(Graph(nodes=list(form.states), arrows=arrows), form.states, cpds)


def _joint(form: Form) -> Model | None:
    match form.blocks[0].factors:
        case (SparseFactor(scope, rows, 0),) if rows and set(scope) == form.states.keys():
            total = sympy.Add(*rows.values())
            if total.is_Rational:
                states = [form.states[v] for v in scope]
                table = {tuple(map(getitem, states, cell)): x / total for cell, x in rows.items()}
                return Joint(scope, table, form.states)
    return None


def _markov(form: Form, graph: Graph | None) -> Model | None:
    pieces = form.blocks[0].factors
    lines = [pair for piece in pieces for pair in combinations(piece.scope, 2)]
    graph = graph or Graph(nodes=list(form.states), lines=lines)
    if any(isinstance(piece, FreeFactor) for piece in pieces):
        free = MarkovNetwork(graph, form.states)
        return free if lowered(free).blocks == form.blocks else None
    if any(_size(piece.scope, form.states) > MOST_CELLS for piece in pieces):
        return None
    varying = (p for p in form.blocks[0].tables if p.rows or p.default != ONE)
    factors = [as_factor(p, form.states) for p in varying]
    return MarkovNetwork(graph, form.states, factors)
