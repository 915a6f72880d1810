"""Two names, under the path that the book's explorer and a test import them from."""

from pgmsym.theorems.engine.cases import Case
from pgmsym.theorems.entries.vocabulary import subsets

__all__ = ["Case", "subsets"]
