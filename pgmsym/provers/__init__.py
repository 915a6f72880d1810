"""The search for proofs and counterexamples. Nothing here is trusted: the kernel replays it all."""

from pgmsym.provers.search import Found, guess, prove_vacuous, search

__all__ = ["Found", "guess", "prove_vacuous", "search"]
