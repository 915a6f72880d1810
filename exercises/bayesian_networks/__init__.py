"""Exercises on Bayesian networks: the product, the local independences, and why they agree."""

EXERCISES = (
    "product_of_a_network",
    "local_statements_of_a_dag",
    "price_of_an_arrow",
    "query_with_a_barren_node",
    "full_conditional_from_cpds",
    "imap_gives_the_product",
    "summing_out_too_early",
)
