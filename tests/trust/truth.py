"""Whether a claim is true in a world, straight from the definitions."""

from functools import cache
from itertools import combinations, product

from trust.arithmetic import ONE, SIGNS, ZERO, add, evaluate, log, parts, ranging, sign

MAPS = ("minimal_imap", "perfect_map")
CONNECTIVES = {"not": lambda x: not x[0], "and": all, "or": any, "implies": lambda x: x[0] <= x[1]}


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
    """Each zero is a zero of a clique, and equations for the potentials' logarithms solve."""
    nodes, _, lines = graph
    edges = set(map(frozenset, lines))
    sets = (set(each) for k in range(len(nodes)) for each in combinations(nodes, k + 1))
    complete = [s for s in sets if all(frozenset(e) in edges for e in combinations(s, 2))]
    cliques = [s for s in complete if not any(s < other for other in complete)]
    solved = {}
    for cell in world.every(nodes):
        entries = [tuple(pair for pair in cell if pair[0] in clique) for clique in cliques]
        if not (p := world.chance(cell)):
            if all(map(world.chance, entries)):
                return False
            continue
        row = dict.fromkeys(entries, ONE) | {None: log(p)}
        for pivot, other in solved.items():
            if k := row.get(pivot):
                row |= {key: add(row.get(key, ZERO), -k * x) for key, x in other.items()}
        pivot = next((key for key, x in row.items() if key and x), None)
        if pivot:
            solved[pivot] = {key: x / row[pivot] for key, x in row.items() if x}
        elif abs(row[None]) > 1e-50:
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
    if claim["kind"] != "relation":
        names = claim["left"] + claim["right"] + claim["given"]
        return {(v, None) for v in names} | set(claim.get("context", {}).items())
    found = set()
    for part in parts(["add", claim["left"], claim["right"]]):
        if part[0] == "P":
            found |= set(map(tuple, part[1] + part[2]))
        elif part[0] in ("value", "sum"):
            found |= {(v, None) for v in (part[1] if part[0] == "sum" else [part[1]])}
    return found


def named_in(statement):
    return set().union(*map(mentioned, [statement["claim"], *statement.get("assuming", ())]))


def speaks_of(statement, world):
    """Does the world have the statement's variables, and meet its assumptions?"""
    named = named_in(statement)
    return (
        all(v in world.states and (s is None or s in world.states[v]) for v, s in named)
        and (world.positive or not statement.get("positive"))
        and all(holds(each, world) for each in statement.get("assuming", ()))
    )
