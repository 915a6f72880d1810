"""Exercises on deterministic nodes, tree and rule CPDs, and context-specific independence."""

EXERCISES = (
    "gate_with_one_input_known",
    "spurious_edges_of_two_trees",
    "separation_with_functions",
    "multiplexer_read_backwards",
    "rules_into_a_tree",
    "xor_gates_unmask_a_bit",
    "csi_separation_by_cases",
)
