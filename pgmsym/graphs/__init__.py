"""Algorithms on graphs. Each takes a `Graph`, its text, or a networkx graph."""

from pgmsym.graphs.chordal import Chordality, is_chordal, triangulate
from pgmsym.graphs.determined import determined
from pgmsym.graphs.drawing import draw
from pgmsym.graphs.enumeration import all_dags, all_undirected_graphs
from pgmsym.graphs.equivalence import (
    Equivalence,
    covered_arrows,
    equivalence_class,
    equivalent,
    essential_graph,
    immoralities,
    reverse,
    v_structures,
)
from pgmsym.graphs.maps import minimal_imap
from pgmsym.graphs.moral import chain_separated, markov_blanket, moralize
from pgmsym.graphs.order import (
    ancestors,
    descendants,
    is_acyclic,
    is_dag,
    non_descendants,
    topological_order,
)
from pgmsym.graphs.parts import (
    adjacent_nodes,
    boundary,
    chain_components,
    degree,
    indegree,
    induced_subgraph,
    is_clique,
    is_connected,
    is_forest,
    is_path,
    is_polytree,
    is_singly_connected,
    is_trail,
    is_tree,
    leaves,
    skeleton,
    upward_closure,
)
from pgmsym.graphs.semigraphoids import graphoid_closure, semigraphoid_closure
from pgmsym.graphs.separation import Separation, separated
from pgmsym.graphs.separators import is_minimal_separator, minimal_separators, minimum_separator
from pgmsym.graphs.statements import (
    global_independencies,
    local_independencies,
    pairwise_independencies,
)
from pgmsym.graphs.trail import Trail
from pgmsym.graphs.undirected import maximal_cliques
from pgmsym.graphs.walking import (
    JudgedTrail,
    is_minimal_active,
    judge_trail,
    reachable,
    trails,
    triangles,
)

__all__ = [
    "Chordality",
    "Equivalence",
    "JudgedTrail",
    "Separation",
    "Trail",
    "adjacent_nodes",
    "all_dags",
    "all_undirected_graphs",
    "ancestors",
    "boundary",
    "chain_components",
    "chain_separated",
    "covered_arrows",
    "degree",
    "descendants",
    "determined",
    "draw",
    "equivalence_class",
    "equivalent",
    "essential_graph",
    "global_independencies",
    "graphoid_closure",
    "immoralities",
    "indegree",
    "induced_subgraph",
    "is_acyclic",
    "is_chordal",
    "is_clique",
    "is_connected",
    "is_dag",
    "is_forest",
    "is_minimal_active",
    "is_minimal_separator",
    "is_path",
    "is_polytree",
    "is_singly_connected",
    "is_trail",
    "is_tree",
    "judge_trail",
    "leaves",
    "local_independencies",
    "markov_blanket",
    "maximal_cliques",
    "minimal_imap",
    "minimal_separators",
    "minimum_separator",
    "moralize",
    "non_descendants",
    "pairwise_independencies",
    "reachable",
    "reverse",
    "semigraphoid_closure",
    "separated",
    "skeleton",
    "topological_order",
    "trails",
    "triangles",
    "triangulate",
    "upward_closure",
    "v_structures",
]
