"""Exercises on marginals, Bayes' rule, the chain rule, factors, and what a product saves."""

EXERCISES = (
    "reading_a_joint_table",
    "screening_a_rare_disease",
    "three_factor_operations",
    "numbers_saved_by_a_product",
    "query_from_the_chain_rule",
    "pushing_sums_inside",
    "gain_in_a_randomized_trial",
    "simpson_to_order",
)
