"""Proofs by algebra: the multipliers, squares and sums that the kernel needs to be given."""
