"""Test a search for active trails against the definition, as an oracle."""

from textwrap import dedent

from pgmsym.grading import Mistake, PropertyTest, Question, exercise

from .wording import GRAPHS, without_lines


@exercise("An oracle: the slow definition against the fast search", stars=3)
def oracle_for_reachability() -> Question:
    source = """
        from pgmsym.graphs import ancestors

        def connected(dag, start, observed):
            opens = set(observed).union(*(ancestors(dag, v) for v in observed))
            todo, seen, found = [(start, "up")], set(), set()
            while todo:
                node, way = todo.pop(0)
                if (node, way) in seen:
                    continue
                seen.add((node, way))
                if node not in observed:
                    found.add(node)
                    todo += [(v, "down") for v in sorted(dag.children(node))]
                if node in opens if way == "down" else node not in observed:
                    todo += [(v, "up") for v in sorted(dag.parents(node))]
            return found - {start}
        """
    bugs = {
        "A node can be reached from a child and from a parent, with different ways on.": (
            "if (node, way) in seen:",
            'if (node, "up") in seen or (node, "down") in seen:',
        ),
        "Look at a collider that nothing opens.": ("node in opens if", "True if"),
        "Does an observed node stop a trail that runs against the arrows?": (
            "else node not in observed",
            "else True",
        ),
    }
    solution = dedent("""
        from itertools import combinations
        import networkx as nx
        from hypothesis import example, given
        from pgmsym import Graph
        from pgmsym.graphs import descendants
        from pgmsym.strategies import dags

        def active(dag, path, observed):
            for a, v, b in zip(path, path[1:], path[2:]):
                if {a, b} <= dag.parents(v):
                    if not observed & {v, *descendants(dag, v)}:
                        return False
                elif v in observed:
                    return False
            return True

        @given(dags(min_nodes=4, max_nodes=4))
        @example(Graph("A -> C <- B; A -> D <- C"))
        def test_against_every_trail(dag):
            lines = nx.Graph(list(dag.arrows))
            lines.add_nodes_from(dag.nodes)
            for start in dag.nodes:
                others = [v for v in dag.nodes if v != start]
                paths = [p for v in others for p in nx.all_simple_paths(lines, start, v)]
                for size in range(len(others)):
                    for observed in map(set, combinations(others, size)):
                        ends = {p[-1] for p in paths if active(dag, p, observed)}
                        assert connected(dag, start, observed) == ends - observed
        """)
    return Question(
        f"""
        The function `connected(dag, start, observed)` takes a DAG, a node, and a set of other
        nodes. It must return the set of all unobserved nodes, other than `start`, that are joined
        to `start` by a trail that is active given `observed`. It uses a fast search, which is easy
        to get subtly wrong: one of the wrong versions is correct on every DAG with three nodes.

        Test the function against an oracle, that is, a slow function of your own that applies the
        definition of an active trail directly.

        {GRAPHS} You may use `pgmsym.graphs.descendants` and `networkx.all_simple_paths`.
        """,
        PropertyTest(
            "connected",
            source,
            bugs,
            barred=[
                *("reachable", "separated", "chain_separated", "trails", "judge_trail", "check"),
                *("is_d_separator", "d_separated"),
            ],
        ),
        hints=[
            "List the simple paths in the skeleton, and check each interior node of each path.",
            "Only 100 examples are generated, and a rare bug appears only when the right graph "
            "meets the right query. So on each small graph, try every start node and every "
            "observed set. You can also loop over `pgmsym.graphs.all_dags`, or ask for more "
            "examples with `@settings`.",
        ],
        solution=solution,
        worked=r"""
        The oracle lists all trails. It declares a trail active if every collider on it is observed
        or has an observed descendant, and no other interior node is observed. This takes
        exponential time, but it works quite differently from the search, so the two are unlikely to
        share a mistake.

        Two of the wrong versions mishandle a collider or a chain, and already fail on three nodes.
        The third marks nodes as visited, when it should mark pairs of a node and a direction. To
        see it fail, take the DAG with edges $A \to C$, $B \to C$, $A \to D$ and $C \to D$, start at
        $D$, and observe $C$. The search first reaches $C$ from its child $D$, where the trail is
        blocked, and marks $C$ as visited. It therefore never enters $C$ from $A$, and misses the
        active trail

        $$D \leftarrow A \to C \leftarrow B.$$

        Few queries reveal this bug, so try all of them on each graph. Once you have found such a
        case, keep it in the test with `@example`.
        """,
        mistakes=[
            Mistake(
                without_lines(solution, "@example").replace("nodes=4", "nodes=3"),
                "The oracle is right, but the graphs are too small to hold two competing trails.",
            )
        ],
    )
