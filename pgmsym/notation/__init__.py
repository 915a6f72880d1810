"""What a user writes: graphs, claims and expressions, as text and as frozen values."""

from pgmsym.notation.claims import Claim, Dependence, Independence, Relation, Structure
from pgmsym.notation.graph import Graph
from pgmsym.notation.parser import parse_claim

__all__ = ["Claim", "Dependence", "Graph", "Independence", "Relation", "Structure", "parse_claim"]
