"""The search for proofs and counterexamples. Nothing here is trusted: the kernel replays it all."""

from pgmsym.provers.search import Found, guess, search

__all__ = ["Found", "guess", "search"]
