"""Show that a claim fails, at every admissible value of a model, from the cell that fails."""

from collections import Counter
from collections.abc import Iterable, Mapping
from math import prod

from flint import fmpq

from pgmsym.errors import CertificateError
from pgmsym.kernel.algebra import ONE, ZERO, Number, Signs
from pgmsym.kernel.arithmetic import Place
from pgmsym.kernel.data import Json, assignment, fields, names, typed
from pgmsym.kernel.enclosed import enclosed
from pgmsym.kernel.functions import power
from pgmsym.kernel.gaussian import partial_covariances
from pgmsym.kernel.graph import Graph, maximal_cliques, separated
from pgmsym.kernel.law import Law
from pgmsym.kernel.statement import (
    RELATIONS,
    Claim,
    Factorizes,
    IMap,
    Independence,
    Relation,
    read_independence,
)
from pgmsym.kernel.tables import marginal
from pgmsym.kernel.work import require

MOST_TOGETHER = 16


def require_failure(law: Law, claim: Claim, failure: Json) -> None:
    match claim:
        case Independence() if law.model.normals:  # The cell is one of the covariance matrix.
            pair = names(fields(failure, "a failure", "cell")[0], "a cell")
            values = [x for key, x in partial_covariances(law, claim).items() if key == pair]
            require(values, "the cell must name one variable from each side")
            _require_unequal(law, values[0], ZERO)
        case Independence():
            _require_unequal(law, *independence_sides(enclosed(law), claim, _cell(failure)))
        case Relation():
            cell = law.model.cell(_cell(failure))
            signs = _signs(enclosed(law), claim, cell)
            if len(signs) > 1:  # Balls cannot show that the two sides are equal.
                signs = _signs(law, claim, cell)
            require(signs.isdisjoint(RELATIONS[claim.op]), "the claim is not shown to fail there")
        case IMap(graph):
            data, cell = fields(failure, "a failure", "separation", "cell")
            each = read_independence(data)
            found = not each.context and separated(
                graph, each.left, each.right, each.given, law.work
            )
            require(found, "that is not a separation of the graph")
            require_failure(law, each, {"cell": cell})
        case Factorizes(graph) if graph.directed:
            _require_unequal(law, *factorization_sides(enclosed(law), graph, _cell(failure)))
        case Factorizes(graph) if "cell" in typed(failure, dict, "a failure"):
            _require_stray_zero(law, graph, _cell(failure))
        case Factorizes(graph):
            _require_unequal(law, *balanced_sides(enclosed(law), graph, failure))
        case _:
            raise CertificateError("a dependence fails only by a proof of the independence")


def _signs(law: Law, claim: Relation, cell: Mapping[str, int]) -> Signs:
    reading = law.reading()
    difference = reading.value(claim.difference, Place(cell))
    if difference is None or not reading.is_defined():
        raise CertificateError("the claim may be undefined at that cell")
    return law.algebra.signs(difference)


def _cell(failure: Json) -> dict[str, str]:
    return assignment(fields(failure, "a failure", "cell")[0], "a cell")


def _require_unequal(law: Law, a: Number, b: Number) -> None:
    require(0 not in law.algebra.signs(a - b), "the two sides are not shown to differ at that cell")


def _marginal(law: Law, cell: Mapping[str, str], variables: Iterable[str]) -> Number:
    return law.probability({v: cell[v] for v in variables})


def independence_sides(
    law: Law, claim: Independence, cell: Mapping[str, str]
) -> tuple[Number, Number]:
    """The cell may leave out parts of X and Y: summing the equation over them gives this one."""
    x, y, z = claim.left & cell.keys(), claim.right & cell.keys(), claim.given
    require(cell.keys() == x | y | z, "the cell must hold all that is given, and parts of X and Y")
    pair, at = sorted(x | y), law.model.cell({**cell, **claim.context})
    if prod(len(law.model.states[v]) for v in pair) <= MOST_TOGETHER:
        # One table has all four numbers, each times the same positive constant.
        weights = law.weights(pair, {v: i for v, i in at.items() if v not in pair})[0]
        if all(isinstance(each, fmpq) for each in weights.cells.values()):
            both, neither, first, second = (
                marginal(weights, keep).cells.get(tuple(at[v] for v in keep), ZERO)
                for keep in (pair, [], sorted(x), sorted(y))
            )
            return both * neither, first * second

    def p(variables: Iterable[str]) -> Number:
        return _marginal(law, {**cell, **claim.context}, {*variables, *z, *claim.context})

    return p(x | y) * p(()), p(x) * p(y)


def factorization_sides(law: Law, graph: Graph, cell: Mapping[str, str]) -> tuple[Number, Number]:
    """A product of CPDs has p(x) ∏ p(parents) = ∏ p(family)."""
    require(cell.keys() == set(graph.nodes), "the cell must hold the graph's nodes")
    parents = (_marginal(law, cell, each) for each in graph.parents.values())
    families = (_marginal(law, cell, each | {v}) for v, each in graph.parents.items())
    return prod(parents, start=law.probability(cell)), prod(families, start=ONE)


def _require_stray_zero(law: Law, graph: Graph, cell: Mapping[str, str]) -> None:
    """A zero of a product is a zero of one potential, and so of that clique's marginal."""
    require(cell.keys() == set(graph.nodes), "the cell must hold the graph's nodes")
    require(not law.probability(cell), "the cell is not 0")
    for clique in maximal_cliques(graph, law.work):
        require(0 not in law.algebra.signs(_marginal(law, cell, clique)), "a clique may explain it")


def balanced_sides(law: Law, graph: Graph, failure: Json) -> tuple[Number, Number]:
    """Two lists of cells that use each entry of each potential equally have equal products."""
    cliques = list(maximal_cliques(graph, law.work))
    products, uses = [], []
    for side in fields(failure, "a failure", "left", "right"):
        total: Number = ONE
        used: Counter[object] = Counter()
        for each in typed(side, list, "a side"):
            labels, k = fields(each, "a cell", "cell", "power")
            cell = assignment(labels, "a cell")
            require(cell.keys() == set(graph.nodes), "the cell must hold the graph's nodes")
            require(typed(k, int, "a power") > 0, "a power must be positive")
            law.work.spend(len(cliques), "listing clique margins")
            used.update({tuple((v, cell[v]) for v in clique): k for clique in cliques})
            total *= power(law.algebra, law.probability(cell), k)
        products.append(total)
        uses.append(used)
    require(uses[0] == uses[1], "the two sides have different clique margins")
    return products[0], products[1]
