"""The trees of the catalogue, under the path that a lesson imports them from."""

from pgmsym.theorems.entries.context_specific import PARENTS, branches, tree_network

__all__ = ["PARENTS", "branches", "tree_network"]
