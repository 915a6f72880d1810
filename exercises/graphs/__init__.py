"""Exercises on the vocabulary of graphs: relatives, trails, orders, cliques, loops and chords."""

EXERCISES = (
    "cousins_in_a_dag",
    "paths_against_trails",
    "spot_the_maximal_cliques",
    "upward_closure_by_components",
    "count_topological_orders",
    "triangulate_on_a_budget",
    "polytree_property_test",
)
