"""The words for the steps that hold in every distribution."""

from flint import fmpq

from pgmsym.explain.format import Item, format_probability, listed, product
from pgmsym.kernel import Goal
from pgmsym.logic.formulas import Independence
from pgmsym.logic.graph import MixedGraph, parents_first
from pgmsym.logic.steps import Combine, Information
from pgmsym.semantics.separation import is_clique, subsets

MOST_USES = 14


def combine(goal: Goal, step: Combine) -> list[Item]:
    """Tell a sum of informations, the chain rule, or Möbius inversion."""
    if isinstance(goal.claim, Independence):
        lines = _informations(goal.claim, step)
    else:
        lines = (_moebius if step.moebius else _chain_rule)(goal.graph_of("factorizes"), step)
    return [(line, []) for line in lines]


def _chain_rule(graph: MixedGraph, step: Combine) -> list[str]:
    nodes = parents_first(graph)
    links = [format_probability([v], nodes[:i]) for i, v in enumerate(nodes[:15])]
    chain, whole = product(links + [""] * len(nodes[15:])), format_probability(nodes)
    lines = [f"By the chain rule, {whole} = {chain} wherever it is positive."]
    rank = {v: i for i, v in enumerate(nodes)}
    for each in (use.independence for use in step.uses[:MOST_USES]):
        earlier, own = sorted((each.left, each.right), key=lambda x: max(rank.get(v, 0) for v in x))
        before = format_probability(own, sorted(each.given + earlier))
        lines.append(f"By {each}, {before} = {format_probability(own, each.given)}.")
    if more := len(step.uses[MOST_USES:]):
        lines.append(f"The same goes for {more:,} more.")
    families = product([format_probability([v], sorted(graph.parents(v))) for v in nodes])
    zeros = "Both sides sum to 1, so they agree on the cells of probability 0 too."
    return [*lines, f"So {whole} = {families}. {zeros}"]


def _moebius(graph: MixedGraph, step: Combine) -> list[str]:
    few = subsets(graph.nodes[:14])
    cliques = [f"phi({listed(sorted(each))})" for each in few if each and is_clique(graph, each)]
    ends = dict.fromkeys((use.independence.left, use.independence.right) for use in step.uses)
    whole = [str(Independence(a, b, set(graph.nodes).difference(a, b))) for a, b in ends]
    return [
        "Fix a reference cell. For a set S, let [S] be P at the cell that follows x on S and the "
        "reference elsewhere. It is positive, so we may divide by it.",
        "Let phi(S) be the product of [T] over the subsets T of S, inverted where S has an odd "
        "number more than T. By Moebius inversion, P(x) is the product of phi(S) over all sets S.",
        "If S holds two nodes a, b with no edge, phi(S) is a product of cross-ratios [Tab][T] / "
        f"([Ta][Tb]), and each is 1 by {'; '.join(whole[:6]) or 'the independence of a and b'}.",
        f"Only cliques are left: P(x) is a constant times {product(cliques)}.",
    ]


def _informations(claim: Independence, step: Combine) -> list[str]:
    def term(each: Independence | Information, weight: fmpq) -> str:
        left, right, given = map(listed, (each.left, each.right, each.given))
        inside = f"H({left}" if left == right else f"I({left}; {right}"
        return f"{f'{weight} ' if weight != 1 else ''}{inside}{given and ' | '}{given})"

    own = term(claim, fmpq(1))
    left = " + ".join([own, *(term(each, each.weight) for each in step.informations)])
    right = " + ".join(term(use.independence, use.weight) for use in step.uses) or "0"
    return [
        "A mutual information I(X; Y | Z) = H(X,Z) + H(Y,Z) - H(X,Y,Z) - H(Z) is never negative, "
        "and is 0 just when X _|_ Y | Z."
        + (" Take each in the distribution given the context." if claim.context else ""),
        f"Comparing the entropies term by term, {left} = {right}.",
        f"Each term on the right is 0 by what we know, and none on the left is negative. So {own} "
        "= 0.",
    ]
