"""The stock exercises, with a folder for each chapter of the book. Their solutions are public.

Each exercise is a function in a file of the same name, which is its id with underscores. A folder's
``EXERCISES`` lists those files in the book's order. Its other files hold what they share.

>>> get("blanket-of-a-node").variant(seed=1).check("none").outcome
<Outcome.WRONG: 'wrong'>
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from importlib import import_module
from types import MappingProxyType

from pgmsym.grading import Exercise
from pgmsym.grading.authoring import by_id
from pgmsym.logic.names import unknown

__all__ = ["BANK", "CHAPTERS", "SETS", "get"]

# Each chapter's folder and title.
CHAPTERS = {
    1: ("probability", "Probability, factors, and why to factorize"),
    2: ("independence", "Conditional independence and its rules"),
    3: ("graphs", "Graphs"),
    4: ("bayesian_networks", "Bayesian networks and factorization"),
    5: ("d_separation", "d-separation"),
    6: ("equivalence", "Equivalence, minimal maps and perfect maps"),
    7: ("markov_networks", "Markov networks"),
    8: ("markov_properties", "Markov properties and Hammersley-Clifford"),
    9: ("between", "Between directed and undirected"),
    10: ("log_linear", "Log-linear models, learning, and CRFs"),
    11: ("context", "Deterministic and context-specific models"),
    12: ("influence", "Noisy-or, logistic and Gaussian models"),
    13: ("time", "Time"),
    14: ("relational", "Plates and relational models"),
    15: ("testing", "Property tests as a way to learn"),
}


def _exercises() -> Iterator[Exercise]:
    """Import the exercises in order, and give each the chapter of its folder."""
    for chapter, (folder, _) in CHAPTERS.items():
        for name in import_module(f"{__name__}.{folder}").EXERCISES:
            module = import_module(f"{__name__}.{folder}.{name}")
            yield replace(getattr(module, name), chapter=chapter)


BANK: Mapping[str, Exercise] = MappingProxyType(by_id(_exercises()))
SETS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "homework-1": (
            *("reading-a-joint-table", "query-from-the-chain-rule", "independences-among-zeros"),
            *("semigraphoid-derivation", "spot-the-maximal-cliques", "product-of-a-network"),
            *("query-with-a-barren-node", "open-or-blocked", "blanket-of-a-node"),
            "witness-for-an-active-trail",
        ),
        "homework-2": (
            *("an-equivalent-rival", "imap-in-a-bad-order", "gibbs-by-hand", "reduce-the-ring"),
            *("local-but-not-global", "faulty-markov-argument", "marry-the-parents"),
            *("perfect-dag-of-chordal", "weights-from-four-cells", "likelihood-with-no-maximum"),
        ),
        "homework-3": (
            *("spurious-edges-of-two-trees", "separation-with-functions"),
            *("noisy-or-from-three-rows", "gaussian-paths-that-cancel", "unroll-two-slices"),
            *("filter-a-worn-pump", "count-under-plates", "flow-between-students"),
            *("property-of-moral-graphs", "shrink-two-separators"),
        ),
    }
)


def get(id: str) -> Exercise:
    """Find an exercise of the bank by its id.

    Parameters
    ----------
    id
        As ``pgmsym exercises list`` shows it.

    Returns
    -------
    Exercise

    Examples
    --------
    >>> first = next(iter(BANK))
    >>> get(first).id == first
    True
    """
    if id not in BANK:
        raise unknown("exercise", str(id), BANK, "the bank")
    return BANK[id]
