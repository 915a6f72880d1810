"""Decide ``minimal_imap`` and ``perfect_map`` from the independences that they are made of."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from pgmsym.kernel.data import Json
from pgmsym.kernel.graph import Graph
from pgmsym.kernel.maps import asserts, connections, edges, without
from pgmsym.kernel.statement import Claim, IMap, Independence, Map, Statement
from pgmsym.kernel.work import Work
from pgmsym.provers.failures import separations_to_try
from pgmsym.provers.writing import independence_data

Decide = Callable[[Statement], Json | None]  # Gives {"proof": ...} or {"witness": ...}.


def decide_map(statement: Statement, claim: Map, decide: Decide, work: Work) -> Json | None:
    def evidence(part: Claim) -> Json:
        work.spend(200 + 20 * len(claim.graph.nodes), "deciding a graph's statements")
        return decide(replace(statement, claim=part)) or {}

    imap = evidence(IMap(claim.graph))
    if "witness" in imap:
        return imap
    witnesses, complete = [], bool(imap)
    if claim.perfect:
        for each in connections(claim.graph, work):
            found = evidence(each)
            if "proof" in found:
                return {"witness": {"failure": {"independence": independence_data(each), **found}}}
            witnesses.append({"independence": independence_data(each), **found})
            complete &= bool(found)
    for a, b in () if claim.perfect else edges(claim.graph):
        smaller = without(claim.graph, a, b)
        tried = ((each, evidence(each)) for each in _new_separations(claim.graph, smaller, work))
        if needed := next(((each, found) for each, found in tried if "witness" in found), None):
            witnesses.append({"independence": independence_data(needed[0]), **needed[1]})
        elif "proof" in (spare := evidence(IMap(smaller))):
            return {"witness": {"failure": {"edge": [a, b], **spare}}}
        else:
            complete = False
    return {"proof": [{"rule": "tight", **imap, "witnesses": witnesses}]} if complete else None


def _new_separations(graph: Graph, smaller: Graph, work: Work) -> Iterator[Independence]:
    return (each for each in separations_to_try(smaller, work) if not asserts(graph, each, work))
