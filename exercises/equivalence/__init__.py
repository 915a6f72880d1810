"""Exercises on I-equivalence, essential graphs, minimal I-maps and perfect maps."""

EXERCISES = (
    "an_equivalent_rival",
    "arrows_that_turn_alone",
    "essential_graph_by_hand",
    "imap_in_a_bad_order",
    "perfect_map_from_a_list",
    "size_of_a_class",
    "hiding_breaks_a_perfect_map",
    "what_the_data_cannot_say",
)
