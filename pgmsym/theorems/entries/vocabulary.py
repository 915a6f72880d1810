"""The variables and terms that many entries share."""

from functools import partial

from pgmsym.models import BayesianNetwork, MarkovNetwork
from pgmsym.theorems.engine.terms import Variable, call, text

G, H, M, C, K, N, S, T, U, V, X = map(Variable, "GHMcknstuvx")
bn, mn = partial(call, BayesianNetwork), partial(call, MarkovNetwork)
imap, factorizes = partial(text, "imap({})"), partial(text, "factorizes({})")
minimal, perfect = partial(text, "minimal_imap({})"), partial(text, "perfect_map({})")
