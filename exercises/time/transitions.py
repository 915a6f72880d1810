"""Transition models: the table of a Markov chain, and the arrows of an unrolled 2-TBN."""

from collections.abc import Sequence

from pgmsym import Graph
from pgmsym.grading import block


def transition_table(states: list[str], rows: Sequence[Sequence[object]]) -> str:
    """The transition matrix, as a block of text with a row for each state."""
    cells = [["state", *(f"to {name}" for name in states)]]
    cells += [[f"from {name}", *map(str, row)] for name, row in zip(states, rows, strict=True)]
    width = 3 + max(len(cell) for row in cells for cell in row)
    return block(["".join(cell.ljust(width) for cell in row).rstrip() for row in cells])


def unrolled_arrows(step: Graph, times: range) -> list[tuple[str, str]]:
    """The arrows of a 2-TBN, copied so as to end at each of these times."""

    def at(node: str, t: int) -> str:
        return f"{node[:-1]}({t})" if node.endswith("'") else f"{node}({t - 1})"

    return [(at(a, t), at(b, t)) for t in times for a, b in step.arrows]
