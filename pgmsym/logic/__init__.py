"""The language of claims and proofs, as frozen values, with its one JSON codec.

Read `terms`, `formulas` and `model` for what is claimed, and `steps` for how it is proved.
This package is trusted. It computes no probability: that is the job of `pgmsym.semantics`.
"""
