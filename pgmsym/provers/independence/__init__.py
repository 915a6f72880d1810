"""Proofs of independences and of structure claims: from factors, or from other independences."""
