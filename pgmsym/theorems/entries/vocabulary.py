"""The variables and terms that many entries share."""

from functools import partial

from pgmsym.models import BayesianNetwork, MarkovNetwork
from pgmsym.theorems.engine.operators import structure
from pgmsym.theorems.engine.terms import Variable, call

G, H, M, C, K, N, S, T, U, V, X = map(Variable, "GHMcknstuvx")
bn, mn = partial(call, BayesianNetwork), partial(call, MarkovNetwork)
imap, factorizes = partial(structure, "imap"), partial(structure, "factorizes")
minimal, perfect = partial(structure, "minimal_imap"), partial(structure, "perfect_map")
