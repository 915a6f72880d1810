"""The immoralities of a DAG, and the arrows that they compel by Meek's first two rules."""

from collections.abc import Iterable

from pgmsym import Graph, graphs

from ..typeset import names

Arrow = tuple[str, str]


def immorality_names(dag: Graph) -> str:
    """Name the immoralities in a sentence."""
    return names(f"{a} -> {c} <- {b}" for a, c, b in graphs.immoralities(dag))


def immoral_arrows(triples: Iterable[tuple[str, str, str]]) -> set[Arrow]:
    """The two arrows of each immorality ``(a, c, b)``, whose child is ``c``."""
    return {(parent, c) for a, c, b in triples for parent in (a, b)}


def _why_forced(dag: Graph, known: set[Arrow], a: str, b: str) -> str | None:
    """Why the arrows that are known rule out ``b -> a``, if they do so in one step."""
    for c in dag.nodes:
        if (c, a) in known and not dag.adjacent(c, b):
            return rf"reversing it would create the new immorality ${c} \to {a} \leftarrow {b}$"
        if (a, c) in known and (c, b) in known:
            return rf"reversing it would create a directed cycle with ${a} \to {c} \to {b}$"
    return None


def forced_arrows(dag: Graph) -> tuple[set[Arrow], list[str]]:
    """The arrows that the immoralities fix and then force, and a list of the reasons."""
    known, reasons = immoral_arrows(graphs.immoralities(dag)), list[str]()
    for _ in dag.arrows:
        for a, b in dag.arrows:
            if (a, b) not in known and (why := _why_forced(dag, known, a, b)):
                known.add((a, b))
                reasons.append(rf"${a} \to {b}$ is forced, because {why}.")
    return known, reasons
