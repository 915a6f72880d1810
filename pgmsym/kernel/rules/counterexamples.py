"""Counterexamples, and the maps that are made of them.

``minimal_imap`` and ``perfect_map`` speak of I(model), the independences that hold at every
admissible point. So a proof shows that a statement is not in it by a counterexample, and a
refutation shows that one is in it by a proof.
"""

from pgmsym.errors import CertificateError, require
from pgmsym.kernel.goal import Goal, Reduction
from pgmsym.logic.certificate import Excess, Statement
from pgmsym.logic.formulas import Independence, Structure, is_map, negation
from pgmsym.logic.model import BlockModel
from pgmsym.logic.steps import Map, Proof, Witness
from pgmsym.logic.wellformed import require_formula
from pgmsym.semantics.points import point_of, require_admissible
from pgmsym.semantics.separation import connections, separated, without_edge

Premises = tuple[tuple[Goal, Proof], ...]


def refute(goal: Goal, witness: Witness) -> tuple[BlockModel, Premises]:
    """Check a witness's point. There the claim must fail, and then each assumption must hold."""
    statement, claim = goal.statement, goal.claim
    if isinstance(claim, Structure) and is_map(claim):
        claim = Structure("imap", claim.graph)
    require(not (witness.model and statement.model), "a witness needs exactly one model")
    model = point_of(witness.model or goal.model, witness, goal.work)
    require(statement.model or not model.normals, "a claim with no model is about finite states")
    for formula in (claim, *goal.facts):
        require_formula(formula, model)
    require_admissible(model, statement.positive, goal.work)
    require(len(witness.assumptions) == len(goal.facts), "an assumption is unproved")
    goals = (Goal.start(Statement(model, x), goal.work) for x in (negation(claim), *goal.facts))
    return model, tuple(zip(goals, (witness.proof, *witness.assumptions), strict=True))


def prove_map(goal: Goal, step: Map) -> Reduction:
    claim, work = goal.claim_as(Structure), goal.work
    require(is_map(claim), "this rule does not apply to this kind of claim")
    graph, refuted = claim.graph, {each.independence for each in step.witnesses}
    premises: Premises = ((goal.proving(Structure("imap", graph)), step.proof),)
    for each in step.witnesses:
        premises += refute(goal.proving(each.independence), each.witness)[1]
        for edge in each.edges:
            is_needed = separated(without_edge(graph, edge), each.independence, work)
            require(is_needed, "that counterexample does not show that the edge is needed")
    if claim.kind == "perfect_map":
        require(refuted.issuperset(connections(graph, work)), "a dependence is not shown")
    else:
        needed = {edge for each in step.witnesses for edge in each.edges}
        require(needed.issuperset(graph.arrows + graph.lines), "an edge is not shown to be needed")
    return Reduction(None, premises)


def refute_map(goal: Goal, excess: Excess) -> Premises:
    """Check that the graph has an edge to spare, or misses an independence, if that is proved."""
    match goal.claim, excess.claim:
        case Structure("minimal_imap", graph), Structure("imap", smaller):
            gone = set(graph.arrows + graph.lines).difference(smaller.arrows, smaller.lines)
            fits = len(gone) == 1 and without_edge(graph, *gone) == smaller
        case Structure("perfect_map", graph), Independence(context=()) as missed:
            fits = missed.variables <= set(graph.nodes) and not separated(graph, missed, goal.work)
        case _:
            raise CertificateError("only a map can be refuted by a proof")
    require(fits, "that is not something that the map leaves out")
    return ((goal.proving(excess.claim), excess.proof),)
