"""Decide ``minimal_imap`` and ``perfect_map`` from the independences that they are made of."""

from collections.abc import Callable

from pgmsym.kernel import Goal
from pgmsym.logic.certificate import Evidence, Excess, Vacuity
from pgmsym.logic.formulas import FALSE, Formula, Structure
from pgmsym.logic.steps import Cases, Have, Map, Proof, Refutation, Witness
from pgmsym.provers.independence.structure import separations_to_try
from pgmsym.semantics.separation import connections, separated, without_edge


def decide_map(goal: Goal, decide: Callable[[Formula], Evidence | None]) -> Evidence | None:
    claim, work = goal.claim_as(Structure), goal.work
    graph = claim.graph

    def settle(part: Formula) -> Proof | Witness | None:
        work.spend(200 + 20 * len(graph.nodes), "deciding a graph's statements")
        if isinstance(found := decide(part), Vacuity):  # The parts have no context.
            return Have(FALSE, found.proof), Cases(len(goal.facts), ())
        return None if isinstance(found, Excess) else found

    if isinstance(imap := settle(Structure("imap", graph)), Witness):
        return imap
    witnesses, complete = [], True
    for each in connections(graph, work) if claim.kind == "perfect_map" else ():
        if isinstance(found := settle(each), tuple):
            return Excess(each, found)
        witnesses += [Refutation(each, found)] if found else []
        complete &= bool(found)
    for edge in graph.arrows + graph.lines if claim.kind == "minimal_imap" else ():
        smaller = Structure("imap", without_edge(graph, edge))
        new = (x for x in separations_to_try(smaller.graph, work) if not separated(graph, x, work))
        refuted = ((x, found) for x in new if isinstance(found := settle(x), Witness))
        if needed := next(refuted, None):
            witnesses.append(Refutation(*needed, (edge,)))
        elif isinstance(spare := settle(smaller), tuple):
            return Excess(smaller, spare)
        else:
            complete = False
    return (Map(imap, tuple(witnesses)),) if imap and complete else None
