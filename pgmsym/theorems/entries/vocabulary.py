"""The variables, terms and kinds of entry that many entries share."""

from functools import partial

from pgmsym.models import BayesianNetwork, MarkovNetwork
from pgmsym.theorems.engine.formulas import Evaluates
from pgmsym.theorems.engine.operators import structure
from pgmsym.theorems.engine.terms import Deferred, Variable, call
from pgmsym.theorems.engine.theorem import Theorem, entry

G, H, M, C, K, N, S, T, U, V, X = map(Variable, "GHMcknstuvx")
bn, mn = partial(call, BayesianNetwork), partial(call, MarkovNetwork)
imap, factorizes = partial(structure, "imap"), partial(structure, "factorizes")
minimal, perfect = partial(structure, "minimal_imap"), partial(structure, "perfect_map")
fallacy = partial(entry, true=False)  # A claim that looks true, and is kept for its counterexample.


def graph_fallacy(
    id: str, gloss: str, term: Deferred, what: object, note: str, *shown: object
) -> Theorem:
    """State a fallacy about graphs alone. The rest is as for `Evaluates`, on its counterexample."""
    return fallacy(id, gloss, Evaluates(term, what, note, shown))
