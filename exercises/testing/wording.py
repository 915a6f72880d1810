"""Text that the property tests share: a note on graphs, and weakened solutions."""

GRAPHS = """A `pgmsym.Graph` has the attributes `.nodes`, `.arrows` (directed edges) and `.lines`
(undirected edges), and the methods `.parents(v)` and `.adjacent(u, v)`. The strategy
`pgmsym.strategies.dags(min_nodes=..., max_nodes=...)` generates DAGs."""


def without_lines(code: str, *pieces: str) -> str:
    """A weaker test: the same code, less each line that holds one of the pieces."""
    return "\n".join(x for x in code.splitlines() if not any(piece in x for piece in pieces))
