"""Formal statements, the cases that they come to, and the reports on those cases."""

from pgmsym.theorems.engine.formulas import Evaluates, Fails, ForAll, Holds, Implication
from pgmsym.theorems.engine.terms import call, text
from pgmsym.theorems.engine.theorem import entry

__all__ = ["Evaluates", "Fails", "ForAll", "Holds", "Implication", "call", "entry", "text"]
