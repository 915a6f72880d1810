"""Well-known log-linear models. A parameter that is not given is a symbol, such as ``J(A,B)``."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, pairwise, product
from typing import Any

import sympy

from pgmsym.errors import InputError
from pgmsym.graphs.undirected import undirected
from pgmsym.logic.names import Names, as_names, new_names, ordered_names, spell, spell_label
from pgmsym.models.core.entries import EntryLike, read_entry, symbols_of
from pgmsym.models.core.features import Feature
from pgmsym.models.core.states import State, States, StatesLike, all_rows, read_states
from pgmsym.models.cpds.normals import cells_of
from pgmsym.models.networks.crf import CRF
from pgmsym.models.networks.log_linear import LogLinearModel
from pgmsym.notation.graph import Graph, GraphLike

Terms = list[tuple[Feature, EntryLike]]


def _symbol(letter: str, *parts: str) -> sympy.Symbol:
    return sympy.Symbol(f"{letter}({','.join(parts)})")


def _parameters(given: Any, letter: str, keys: Sequence[tuple[str, ...]]) -> list[EntryLike]:
    """None gives each its own symbol. Anything else but a mapping is shared.

    What a mapping leaves out is 0. A coupling J may have been meant as a symbol, so is refused.
    """
    if given is None:
        return [_symbol(letter, *map(spell, key)) for key in keys]
    if not isinstance(given, Mapping):
        return [given] * len(keys)
    found: dict[frozenset[str], EntryLike] = {}
    known = set(map(frozenset, keys))
    for key, value in given.items():
        names = frozenset(as_names(key, "a key"))
        if names not in known or names in found:
            fault = "is given twice" if names in found else "is not in the graph"
            raise InputError(f"The {'edge' if len(names) > 1 else 'node'} {key!r} {fault}.")
        found[names] = value
    couplings = keys if letter == "J" else ()
    for a, b in (edge for edge in couplings if frozenset(edge) not in found):
        raise InputError(f"The edge {spell(a)} -- {spell(b)} has no coupling. Give 0 or a symbol.")
    return [found.get(frozenset(key), 0) for key in keys]


def _model(terms: Terms, states: StatesLike) -> LogLinearModel:
    return LogLinearModel([f for f, _ in terms], [weight for _, weight in terms], states)


def _products(keys: Sequence[tuple[str, ...]], given: Any, letter: str) -> Terms:
    features = (Feature(key, sympy.Mul(*map(sympy.Symbol, key))) for key in keys)
    return list(zip(features, _parameters(given, letter, keys), strict=True))


def ising(
    graph: GraphLike, couplings: Any = None, fields: Any = None, spins: Sequence[int] = (-1, 1)
) -> LogLinearModel:
    """Build an Ising model.

    The energy is minus the sum of J(A,B) A B over the edges, and of h(A) A over the nodes.

    Parameters
    ----------
    graph : Graph or str
        The undirected graph.
    couplings : value or mapping, optional
        One J for all edges, or one for each. By default each is a symbol.
    fields : value or mapping, optional
        One h for all nodes, or a mapping that leaves the rest 0. By default each is a symbol.
    spins : sequence of int
        The states of each variable.

    Returns
    -------
    LogLinearModel

    Examples
    --------
    >>> ising("A -- B", "J", 0).prob("A=1 | B=1")
    exp(2*J)/(exp(2*J) + 1)
    """
    own = undirected(graph)
    terms = _products(own.lines, couplings, "J") + _products([(v,) for v in own.nodes], fields, "h")
    return _model(terms, dict.fromkeys(own.nodes, spins))


def potts(graph: GraphLike, states: int | Sequence[State], couplings: Any = None) -> LogLinearModel:
    """Build a Potts model, whose energy is minus the sum of J(A,B) over edges whose ends agree.

    Parameters
    ----------
    graph : Graph or str
        The undirected graph.
    states : int or sequence
        The labels that all variables share, or a count of them.
    couplings : value or mapping, optional
        One J for all edges, or one for each. By default each is a symbol.

    Returns
    -------
    LogLinearModel

    Examples
    --------
    >>> potts("A -- B", 3, "J").prob("A=0 | B=0")
    exp(J)/(exp(J) + 2)
    """
    own = undirected(graph)
    known = read_states(own.nodes, dict.fromkeys(own.nodes, states))
    features = (Feature((a, b), {(s, s): 1 for s in known[a]}) for a, b in own.lines)
    terms = list(zip(features, _parameters(couplings, "J", own.lines), strict=True))
    return _model(terms, known)


def hopfield(patterns: Iterable[Sequence[int]], beta: EntryLike = "beta") -> LogLinearModel:
    """Build a Hopfield network: an Ising model that stores patterns by Hebb's rule.

    The coupling of Si and Sj is beta / n times the sum, over the patterns, of their product.

    Parameters
    ----------
    patterns : iterable of sequence
        Lists of -1 and 1, all of one length n.
    beta : number, expression or str
        The inverse temperature.

    Returns
    -------
    LogLinearModel
        On S1 to Sn, with no fields.

    Examples
    --------
    >>> hopfield([[1, -1]]).energy("S1=1, S2=-1")
    -beta/2
    """
    rows = cells_of(patterns)
    n = len(rows[0]) if rows else 0
    if n < 2 or any(len(row) != n or any(x not in (-1, 1) for x in row) for row in rows):
        raise InputError("Patterns are lists of -1 and 1, all of one length, which is 2 or more.")
    scale = read_entry(beta, symbols_of([beta]), "beta") / n
    couplings = {
        (f"S{i + 1}", f"S{j + 1}"): scale * sum(int(row[i] * row[j]) for row in rows)
        for i, j in combinations(range(n), 2)
    }
    return ising(Graph(lines=couplings), couplings, 0)


def _units(given: int | Names, letter: str) -> tuple[str, ...]:
    counted = [f"{letter}{i + 1}" for i in range(given)] if isinstance(given, int) else given
    if not (names := ordered_names(new_names(counted, "the units"), "the units")):
        raise InputError(f"There must be at least one of {letter}1, {letter}2 and so on.")
    return names


def rbm(
    visible: int | Names, hidden: int | Names, weights: Any = None, biases: Any = None
) -> LogLinearModel:
    """Build a restricted Boltzmann machine, on units that are 0 or 1.

    The energy is minus the sum of W(V,H) V H, and of b(U) U over all units.

    Parameters
    ----------
    visible, hidden : int or list of str
        The units of each layer, or a count for V1, V2, ... and H1, H2, ...
    weights : value, mapping or matrix, optional
        One W for all, a mapping by pair that leaves the rest 0, or a row for each visible unit. By
        default each is a symbol.
    biases : value or mapping, optional
        One b for all, or a mapping by unit that leaves the rest 0. By default each is a symbol.

    Returns
    -------
    LogLinearModel

    Examples
    --------
    >>> rbm(1, 1).energy("V1=1, H1=1")
    -W(V1,H1) - b(H1) - b(V1)
    """
    seen, unseen = _units(visible, "V"), _units(hidden, "H")
    units, pairs = as_names(seen + unseen, "the units"), list(product(seen, unseen))
    if isinstance(weights, Iterable) and not isinstance(weights, str | Mapping):
        rows = cells_of(weights)
        if [len(row) for row in rows] != [len(unseen)] * len(seen):
            raise InputError(f"The weights must be {len(seen)} by {len(unseen)}.")
        weights = dict(zip(pairs, (x for row in rows for x in row), strict=True))
    terms = _products(pairs, weights, "W") + _products([(v,) for v in units], biases, "b")
    return _model(terms, None)


def pairwise_mrf(graph: GraphLike, states: StatesLike = None) -> LogLinearModel:
    """Build the general positive pairwise Markov random field, with no redundant weight.

    There is an indicator for each state but the first of a node, and each pair of those on an edge.

    Parameters
    ----------
    graph : Graph or str
        The undirected graph.
    states : mapping, optional
        Each variable's labels, or a count k for 0 to k-1. A variable is binary by default.

    Returns
    -------
    LogLinearModel

    Examples
    --------
    >>> pairwise_mrf("A -- B").weights
    (w(A,1), w(B,1), w(A,1,B,1))
    """
    own = undirected(graph)
    return indicators([*((v,) for v in own.nodes), *own.lines], read_states(own.nodes, states))


def indicators(scopes: Iterable[tuple[str, ...]], states: States) -> LogLinearModel:
    """A weight for each assignment to a scope in which no variable is in its first state."""
    terms = Terms()
    for scope in scopes:
        for row in all_rows(scope, {v: states[v][1:] for v in scope}):
            parts = (x for v, s in zip(scope, row, strict=True) for x in (spell(v), spell_label(s)))
            terms.append((Feature(scope, {row: 1}), _symbol("w", *parts)))
    return _model(terms, states)


def linear_chain_crf(
    length: int, labels: int | Sequence[State] = 2, observations: int | Sequence[State] = 2
) -> CRF:
    """Build a linear-chain CRF, with the same weights at every position.

    t(a,b) is for a label a before b, and e(y,x) for a label y at an observation x.

    Parameters
    ----------
    length : int
        The number n of positions.
    labels, observations : int or sequence
        The states of each Y and of each X, or a count of them.

    Returns
    -------
    CRF
        Of Y1 to Yn, given X1 to Xn.

    Examples
    --------
    >>> linear_chain_crf(2).outputs
    ('Y1', 'Y2')
    """
    if not isinstance(length, int):
        raise InputError(f"The length of a chain is a whole number, not {length!r}.")
    ys, xs = _units(length, "Y"), _units(length, "X")
    known = read_states(ys + xs, dict.fromkeys(ys, labels) | dict.fromkeys(xs, observations))
    scopes = [("t", pair) for pair in pairwise(ys)]
    scopes += [("e", pair) for pair in zip(ys, xs, strict=True)]
    terms: Terms = [
        (Feature(scope, {row: 1}), _symbol(letter, *map(spell_label, row)))
        for letter, scope in scopes
        for row in product(*(known[v] for v in scope))
    ]
    return CRF(_model(terms, known), xs)
