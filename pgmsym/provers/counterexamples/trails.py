"""A counterexample along one active trail: noisy copies and parities, and uniform elsewhere."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise, product

from flint import fmpq

from pgmsym.graphs.separation import Trail, active_trail
from pgmsym.logic.formulas import Independence
from pgmsym.logic.model import BlockModel, FreeFactor, Place, SparseFactor
from pgmsym.logic.terms import Term
from pgmsym.notation.graph import Graph
from pgmsym.semantics.algebra import ONE, ZERO
from pgmsym.semantics.points import Tables

ODDS = fmpq(3)  # Of agreeing, so 3/4 against 1/4.
Bits = Mapping[str, tuple[int, int]]  # The two states of a variable that carry the signal.


def graph_of(model: BlockModel) -> Graph | None:
    """Arrows for CPDs, or lines for one block of potentials. A constant has no edges."""
    kept = vars(model)  # As `cached_property` would: many claims in a row share one model.
    if "graph" not in kept:
        kept["graph"] = _graph(model)
    graph: Graph | None = kept["graph"]
    return graph


def _graph(model: BlockModel) -> Graph | None:
    varying = {v for v, states in model.states.items() if len(states) != 1}
    blocks = list(model.blocks.values())
    if any(normal.is_precision for normal in model.normals.values()):
        (own,) = model.normals.values()
        pairs = combinations(enumerate(own.scope), 2)
        return Graph(
            nodes=own.scope,
            lines=[(a, b) for (i, a), (j, b) in pairs if own.covariance[i][j] != ZERO],
        )
    if all(len(block.heads) == 1 for block in blocks):
        inputs = {b.heads[0]: b.inputs for b in blocks if b.heads[0] in varying}
        arrows = [(v, head) for head in inputs for v in inputs[head] & varying]
        return Graph(nodes=list(model.states), arrows=arrows)
    if len(blocks) > 1:
        return None
    scopes = (varying.intersection(f.scope) for f in blocks[0].factors)
    lines = [pair for scope in scopes for pair in combinations(scope, 2)]
    return Graph(nodes=list(model.states), lines=lines)


def trail_for(graph: Graph | None, claim: Independence) -> Trail | None:
    return active_trail(graph, claim.left, claim.sets[1], claim.observed) if graph else None


def along(
    model: BlockModel, trail: Trail, claim: Independence, positive: bool
) -> tuple[Tables, list[dict[str, str]]]:
    """Tables for the free factors on the trail, and the cells at which the claim should fail."""
    context = model.cell(claim.context)
    nodes = {*trail.nodes, *(v for path in trail.openers for v in path)}
    bits = {v: (0, context.get(v) or 1) for v in sorted(nodes)}
    wanted = list(_links(trail, bits))
    if not positive:
        wide = (v for v in bits if len(model.states[v]) > 2)
        wanted += [SparseFactor((v,), {(i,): ONE for i in bits[v]}, ZERO) for v in wide]
    tables: dict[Place, tuple[SparseFactor[Term], ...]] = {}
    for table in wanted:
        factors = model.blocks[model.block_of[table.scope[-1]]].factors
        free = (f for f in factors if isinstance(f, FreeFactor))
        holders = (f for f in free if set(table.scope) <= set(f.scope))
        if holder := next(holders, None):
            tables[holder.place] = (*tables.get(holder.place, ()), table)
    given = {v: model.states[v][bits[v][1] if v in bits else 0] for v in sorted(claim.given)}
    ends = trail.nodes[0], trail.nodes[-1]
    pairs = product(*([model.states[v][i] for i in reversed(bits[v])] for v in ends))
    return tables, [dict(zip(ends, pair, strict=True)) | given for pair in pairs]


def _links(trail: Trail, bits: Bits) -> Iterator[SparseFactor[Term]]:
    """Each table favours the cells in which its last variable is the parity of the others."""
    parents: dict[str, list[str]] = defaultdict(list)
    for (a, b), edge in zip(pairwise(trail.nodes), trail.edges, strict=True):
        parents[a if edge == "<-" else b].append(b if edge == "<-" else a)
    for a, b in (pair for path in trail.openers for pair in pairwise(path)):
        parents[b].append(a)
    for child, sources in parents.items():
        scope = (*sources, child)
        cells = ((*each, sum(each) % 2) for each in product((0, 1), repeat=len(sources)))
        rows = {tuple(bits[v][k] for v, k in zip(scope, cell, strict=True)): ODDS for cell in cells}
        yield SparseFactor(scope, rows, ONE)
