"""Whether a claim is true in a world, straight from the definitions.

Beside the kinds that certificates have, there are three that only a user writes: `iff`,
`proportional` and `potentials`.
"""

from functools import cache
from itertools import combinations, product

from trust.arithmetic import (
    ONE,
    SIGNS,
    ZERO,
    add,
    evaluate,
    log,
    named,
    parts,
    ranging,
    sign,
    variable,
)

MAPS = ("minimal_imap", "perfect_map")
CONNECTIVES = {"not": lambda x: not x[0], "and": all, "or": any, "implies": lambda x: x[0] <= x[1]}
CONNECTIVES["iff"] = lambda x: x[0] == x[1]


def operands(claim):
    if "parts" in claim:
        return claim["parts"]
    return [claim[key] for key in ("denied", "premise", "conclusion") if key in claim]


def independent(world, left, right, given, context=None):
    key = frozenset(left), frozenset(right), frozenset(given), frozenset((context or {}).items())
    if key not in world.known:
        world.known[key] = world.independent(left, right, given, context or {})
    return world.known[key]


def frozen(graph):
    arrows, lines = (tuple(map(tuple, graph[key])) for key in ("arrows", "lines"))
    return tuple(graph["nodes"]), arrows, lines


def separated(graph, left, right, given):
    """In the moral graph of the ancestors, which is not how the package does it."""
    nodes, arrows, lines = graph
    kept = set(nodes) if lines else {*left, *right, *given}
    for _ in nodes:
        kept |= {a for a, b in arrows if b in kept}
    inside = [(a, b) for a, b in arrows if b in kept]
    edges = [*lines, *inside, *((a, c) for a, b in inside for c, d in inside if b == d)]
    reached = set(left)
    for _ in nodes:
        reached |= {v for edge in edges if reached.intersection(edge) for v in edge} - set(given)
    return reached.isdisjoint(right)


@cache
def triples(nodes):
    found = (
        tuple(tuple(v for v, k in zip(nodes, roles, strict=True) if k == i) for i in range(3))
        for roles in product(range(4), repeat=len(nodes))
    )
    return [(x, y, z) for x, y, z in found if x and y and x < y]


@cache
def separations(graph):
    return [each for each in triples(graph[0]) if separated(graph, *each)]


def is_imap(graph, worlds):
    return all(independent(world, *each) for each in separations(graph) for world in worlds)


def factorizes_over_dag(graph, world):
    """Each node is independent of those before it, given its parents."""
    nodes, arrows, _ = graph
    parents, before = {v: {a for a, b in arrows if b == v} for v in nodes}, set()
    while len(before) < len(nodes):
        v = next(v for v in nodes if v not in before and parents[v] <= before)
        if not independent(world, [v], before - parents[v], parents[v]):
            return False
        before.add(v)
    return True


def factorizes_over_cliques(graph, world):
    nodes, _, lines = graph
    return is_product(world, nodes, [], maximal_cliques(nodes, lines))


def maximal_cliques(nodes, lines):
    edges = set(map(frozenset, lines))
    sets = (set(each) for k in range(len(nodes)) for each in combinations(nodes, k + 1))
    complete = [s for s in sets if all(frozenset(e) in edges for e in combinations(s, 2))]
    return [s for s in complete if not any(s < other for other in complete)]


def is_product(world, nodes, given, scopes):
    """Is P(nodes | given) a product of nonnegative functions on these scopes, where defined?

    Each zero must be a zero of one function, and equations for their logarithms must solve.
    """
    solved = {}
    for cell in world.every([*nodes, *given]):
        if not (under := world.chance(cell[len(nodes) :])):
            continue
        entries = [tuple(pair for pair in cell if pair[0] in scope) for scope in scopes]
        if not (p := world.chance(cell)):
            if all(map(world.chance, entries)):
                return False
            continue
        row = dict.fromkeys(entries, ONE) | {None: log(p / under)}
        for pivot, other in solved.items():
            if k := row.get(pivot):
                row |= {key: add(row.get(key, ZERO), -k * x) for key, x in other.items()}
        pivot = next((key for key, x in row.items() if key and x), None)
        if pivot:
            solved[pivot] = {key: x / row[pivot] for key, x in row.items() if x}
        elif abs(row[None]) > 1e-50:
            return False
    return True


def is_proportional(left, right, world):
    """With all else fixed, the two sides have one ratio wherever both are defined."""
    own = sorted(ranging(["P", left[1], []]))
    for outer in world.every(sorted(ranging(["add", left, right]).difference(own))):
        cells = (dict(outer + each) for each in world.every(own))
        found = ([evaluate(x, world.values, world, c) for x in (left, right)] for c in cells)
        defined = (pair for pair in found if None not in pair)
        if any(add(a * d, -b * c) for (a, b), (c, d) in combinations(defined, 2)):
            return False
    return True


def holds(claim, world):
    """A `dependence` is how version 1, and the campaign, write the negation of an independence."""
    kind = claim.get("kind")
    if kind in CONNECTIVES:
        return CONNECTIVES[kind]([holds(each, world) for each in operands(claim)])
    if kind in ("independence", "dependence"):
        sets = claim["left"], claim["right"], claim["given"], claim.get("context")
        return independent(world, *sets) == (kind == "independence")
    if kind == "relation":
        difference = ["add", claim["left"], ["neg", claim["right"]]]
        names = sorted(ranging(difference))
        cells = map(dict, world.every(names)) if names else [{}]
        found = (evaluate(difference, world.values, world, cell) for cell in cells)
        return all(x is None or sign(x) in SIGNS[claim["op"]] for x in found)
    if kind == "proportional":
        return is_proportional(claim["left"], claim["right"], world)
    if kind == "potentials":
        return is_product(world, claim["left"], claim["given"], claim["scopes"])
    graph = frozen(claim["graph"])
    if kind == "imap":
        return is_imap(graph, [world])
    return (factorizes_over_cliques if graph[2] else factorizes_over_dag)(graph, world)


def holds_in_all(claim, worlds):
    """A map speaks of what the worlds share. Any other claim speaks of each."""
    if claim["kind"] not in MAPS:
        return all(holds(claim, world) for world in worlds)
    nodes, arrows, lines = graph = frozen(claim["graph"])
    if claim["kind"] == "perfect_map":
        shared = [t for t in triples(nodes) if all(independent(world, *t) for world in worlds)]
        return shared == separations(graph)
    smaller = (
        (nodes, *(tuple(e for e in edges if e != gone) for edges in (arrows, lines)))
        for gone in arrows + lines
    )
    return is_imap(graph, worlds) and not any(is_imap(each, worlds) for each in smaller)


def mentioned(claim):
    """Each variable, with the label that it is given or None."""
    if claim["kind"] in CONNECTIVES:
        return set().union(*map(mentioned, operands(claim)))
    if "graph" in claim:
        return {(v, None) for v in claim["graph"]["nodes"]}
    if "given" in claim:
        names = claim["left"] + claim.get("right", []) + claim["given"]
        return {(v, None) for v in names} | set(claim.get("context", {}).items())
    return {(variable(v), s) for part in terms_in(claim) for v, s in named(part)}


def terms_in(claim):
    if claim["kind"] in ("relation", "proportional"):
        return [*parts(claim["left"]), *parts(claim["right"])]
    return [x for each in operands(claim) for x in terms_in(each)]


def symbols_of(statement):
    claims = statement["claim"], *statement.get("assuming", ())
    return {x[1] for claim in claims for x in terms_in(claim) if x[0] == "symbol"}


def named_in(statement):
    return set().union(*map(mentioned, [statement["claim"], *statement.get("assuming", ())]))


def speaks_of(statement, world, names=None):
    """Does the world have the statement's variables, and meet its assumptions?"""
    return (
        all(world.has(*pair) for pair in names or named_in(statement))
        and (not statement.get("positive") or world.positive)
        and all(holds(each, world) for each in statement.get("assuming", ()))
    )
