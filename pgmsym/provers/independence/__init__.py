"""Proofs of independences and of structure claims, and of the identities that they give."""
