"""The words for factorizations, and for sums of informations."""

from pgmsym.checking.prose import board
from pgmsym.checking.prose.scene import Item, Scene
from pgmsym.checking.reading import independence_from
from pgmsym.kernel.data import Json
from pgmsym.kernel.statement import Factorizes, Independence


def _families(scene: Scene) -> str:
    graph = scene.goal.claim(Factorizes).graph
    return board.product([board.chance([v], sorted(graph.parents[v])) for v in graph.nodes])


def multiply(scene: Scene, step: Json) -> list[Item]:
    nodes = scene.goal.claim(Factorizes).graph.nodes
    chain = board.product(
        [board.chance([v], nodes[:i]) for i, v in enumerate(nodes[:15])] + [""] * len(nodes[15:])
    )
    found: list[Item] = [
        (f"By the chain rule, {board.chance(nodes)} = {chain} wherever it is positive.", [])
    ]
    for use in step["uses"][:14]:
        each = use["independence"]
        before = board.chance(each["left"], sorted([*each["given"], *each["right"]]))
        found.append(
            (
                f"By {independence_from(each)}, {before} = "
                f"{board.chance(each['left'], each['given'])}.",
                [],
            )
        )
    zeros = "Both sides sum to 1, so they agree on the cells of probability 0 too."
    return [*found, (f"So {board.chance(nodes)} = {_families(scene)}. {zeros}", [])]


def canonical(scene: Scene, step: Json) -> list[Item]:
    cliques = [
        f"phi({board.listed(each['clique'])})" for each in step["potentials"] if each["clique"]
    ]
    pairs = "; ".join(str(independence_from(each["independence"])) for each in step["ratios"][:6])
    lines = [
        "Fix a reference cell. For a set S, let [S] be P at the cell that follows x on S and the "
        "reference elsewhere. It is positive, so we may divide by it.",
        "Let phi(S) be the product of [T] over the subsets T of S, inverted where S has an odd "
        "number more than T. By Moebius inversion, P(x) is the product of phi(S) over all sets S.",
        "If S holds two nodes a, b with no edge, phi(S) is a product of cross-ratios "
        f"[Tab][T] / ([Ta][Tb]), and each is 1 by {pairs or 'the independence of a and b'}.",
        f"Only cliques are left: P(x) is a constant times {board.product(cliques)}.",
    ]
    return [(line, []) for line in lines]


def information(scene: Scene, step: Json) -> list[Item]:
    def term(sets: Json, weight: str) -> str:
        left, right, given = (board.listed(sets[key]) for key in ("left", "right", "given"))
        inside = f"H({left}" if left == right else f"I({left}; {right}"
        return f"{weight + ' ' if weight != '1' else ''}{inside}{given and ' | '}{given})"

    claim = scene.goal.claim(Independence)
    own = term(
        {"left": sorted(claim.left), "right": sorted(claim.right), "given": sorted(claim.given)},
        "1",
    )
    left = " + ".join([own, *(term(each, each["weight"]) for each in step["others"])])
    right = " + ".join(term(use["independence"], use["weight"]) for use in step["uses"]) or "0"
    lines = [
        "A mutual information I(X; Y | Z) = H(X,Z) + H(Y,Z) - H(X,Y,Z) - H(Z) is never negative, "
        "and "
        "is 0 just when X _|_ Y | Z."
        + (" Take each in the distribution given the context." if claim.context else ""),
        f"Comparing the entropies term by term, {left} = {right}.",
        f"Each term on the right is 0 by what we know, and none on the left is negative. So {own} "
        "= 0.",
    ]
    return [(line, []) for line in lines]
