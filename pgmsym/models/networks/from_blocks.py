"""From the blocks of a certificate back to a model that a user can print and query."""

from itertools import combinations
from math import prod

import sympy

from pgmsym import kernel
from pgmsym.kernel.data import Json
from pgmsym.kernel.model import Free
from pgmsym.models.core.derived import FactoredJoint
from pgmsym.models.core.encoding import declare, decode
from pgmsym.models.core.entries import ONE
from pgmsym.models.core.form import Block, Form, Piece, gaussian_form
from pgmsym.models.core.model import Model, lowered
from pgmsym.models.core.states import BINARY, States
from pgmsym.models.cpds.base import TableCPD
from pgmsym.models.cpds.normals import GaussianCPD, LinearGaussianCPD
from pgmsym.models.networks.assembly import MOST_CELLS, cpd_rows
from pgmsym.models.networks.bayesian import BayesianNetwork
from pgmsym.models.networks.gaussian import GaussianNetwork
from pgmsym.models.networks.joint import Joint
from pgmsym.models.networks.markov import MarkovNetwork, as_factor
from pgmsym.notation.graph import Graph


def states_in(data: Json) -> States:
    if data["kind"] == "gaussian":
        return {name: BINARY for block in data["blocks"] for name in block["heads"]}
    return {each["name"]: tuple(each["states"]) for each in data["variables"]}


def form_from_blocks(model: kernel.Model, states: States) -> Form:
    """The values that a witness gave the symbols are put in."""
    symbols = {name: declare(name, assumptions) for name, assumptions in model.symbols.items()}
    symbols |= {name: decode(value, {}) for name, value in model.values.items()}

    def piece(factor: kernel.model.Factor) -> Piece:
        if isinstance(factor, Free):
            return Piece(factor.scope)
        rows = {cell: decode(entry, symbols) for cell, entry in factor.rows.items()}
        return Piece(factor.scope, rows, decode(factor.default, symbols))

    def normal(number: int) -> GaussianCPD:
        own, heads = model.normals[number], model.blocks[number].heads
        b, (m,), v = (
            [[decode(x, symbols) for x in row] for row in matrix]
            for matrix in (own.coefficients, [own.intercepts], own.covariance)
        )
        if own.definite and len(heads) == 1:
            return LinearGaussianCPD(heads[0], own.inputs, b[0], m[0], v[0][0])
        return GaussianCPD(heads, own.inputs, b, m, v, definite=own.definite)

    if model.normals:
        return gaussian_form(tuple(map(normal, model.normals)))
    blocks = tuple(Block(b.heads, tuple(map(piece, b.factors))) for b in model.blocks.values())
    return Form(states, blocks, model.hidden)


def model_from_blocks(form: Form, like: Model | None = None) -> Model:
    """The plainest family that holds the form. A counterexample is `like` the model it refutes."""
    if form.normals:
        arrows = [(a, b) for cpd in form.normals for a in cpd.parents for b in cpd.children]
        return GaussianNetwork(Graph(nodes=list(form.states), arrows=arrows), form.normals)
    visible = tuple(v for v in form.states if v not in form.hidden)
    graph = getattr(like, "graph", None)
    if not form.hidden and not isinstance(like, FactoredJoint):
        found = None
        if all(len(block.heads) == 1 for block in form.blocks) and not isinstance(
            like, MarkovNetwork | Joint
        ):
            found = _bayesian(form, graph)
        elif len(form.blocks) == 1:
            found = (None if graph else _joint(form)) or _markov(form, graph)
        if found is not None:
            return found
    return FactoredJoint(form, visible)


def _size(scope: tuple[str, ...], states: States) -> int:
    return prod(len(states[v]) for v in scope)


def _bayesian(form: Form, graph: Graph | None) -> Model | None:
    parents = {}
    for block in form.blocks:
        (head,) = block.heads
        inside = [v for piece in block.pieces for v in piece.scope if v != head]
        parents[head] = tuple(
            dict.fromkeys([*inside, *sorted(graph.parents(head) if graph else ())])
        )
    cpds = []
    for block in form.blocks:
        if not block.is_free_cpd:
            (head,) = block.heads
            too_large = _size((*parents[head], head), form.states) > MOST_CELLS
            if too_large or any(piece.rows is None for piece in block.pieces):
                return None
            cpds.append(TableCPD(head, parents[head], cpd_rows(block, parents[head], form.states)))
    arrows = [(parent, head) for head, each in parents.items() for parent in each]
    return BayesianNetwork(Graph(nodes=list(form.states), arrows=arrows), form.states, cpds)


def _joint(form: Form) -> Model | None:
    match form.blocks[0].pieces:
        case (Piece(scope, rows, 0),) if rows and set(scope) == form.states.keys():
            total = sympy.Add(*rows.values())
            if total.is_Rational:
                labels = (
                    tuple(form.states[v][i] for v, i in zip(scope, cell, strict=True))
                    for cell in rows
                )
                table = {row: x / total for row, x in zip(labels, rows.values(), strict=True)}
                return Joint(scope, table, form.states)
    return None


def _markov(form: Form, graph: Graph | None) -> Model | None:
    pieces = form.blocks[0].pieces
    lines = [pair for piece in pieces for pair in combinations(piece.scope, 2)]
    graph = graph or Graph(nodes=list(form.states), lines=lines)
    if any(piece.rows is None for piece in pieces):
        free = MarkovNetwork(graph, form.states)
        return free if lowered(free).blocks == form.blocks else None
    if any(_size(piece.scope, form.states) > MOST_CELLS for piece in pieces):
        return None
    factors = [as_factor(p, form.states) for p in pieces if p.rows or p.default != ONE]
    return MarkovNetwork(graph, form.states, factors)
