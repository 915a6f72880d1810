"""Exercises on passing between directed and undirected graphs, chordality, and chain graphs."""

EXERCISES = (
    "marry_the_parents",
    "evidence_as_gibbs",
    "ancestral_moral_graph",
    "directed_map_of_a_loop",
    "perfect_dag_of_chordal",
    "decomposable_joint",
    "reading_a_chain_graph",
)
