"""The catalogue of theorems, as data that the command, the tests and the book all read.

``CATALOGUE`` maps each id to its `Theorem`, in the order of a course.

>>> print(CATALOGUE["weak-union"].formal.text(nodes=4))
X _|_ Y | Z, W holds in every distribution with X _|_ Y, W | Z.
"""

from pgmsym.theorems.catalogue import CATALOGUE
from pgmsym.theorems.coq.links import CoqTheorem
from pgmsym.theorems.engine.cases import Case, Count, Fact
from pgmsym.theorems.engine.families import Family
from pgmsym.theorems.engine.formulas import Fails, ForAll, Holds
from pgmsym.theorems.engine.reports import Report
from pgmsym.theorems.engine.terms import Variable, call
from pgmsym.theorems.engine.theorem import Theorem, entry
from pgmsym.theorems.verification import Interrupted, verify

__all__ = [
    "CATALOGUE",
    "Case",
    "CoqTheorem",
    "Count",
    "Fact",
    "Fails",
    "Family",
    "ForAll",
    "Holds",
    "Interrupted",
    "Report",
    "Theorem",
    "Variable",
    "call",
    "entry",
    "verify",
]
