"""The catalogue of theorems, as data that the command, the tests and the book all read."""

from pgmsym.theorems.catalogue import CATALOGUE
from pgmsym.theorems.theorem import Case, Family, Theorem
from pgmsym.theorems.verification import Report, verify

__all__ = ["CATALOGUE", "Case", "Family", "Report", "Theorem", "verify"]
