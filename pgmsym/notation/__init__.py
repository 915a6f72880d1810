"""What a user writes: graphs, claims and expressions, from text to the values of the logic."""

from pgmsym.logic.formulas import Formula, Independence, Not, Relation, Structure
from pgmsym.notation.graph import Graph
from pgmsym.notation.parser import parse_claim

__all__ = ["Formula", "Graph", "Independence", "Not", "Relation", "Structure", "parse_claim"]
