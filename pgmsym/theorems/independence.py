"""Studený's cycle, under the path that a test imports it from."""

from pgmsym.theorems.entries.independence import cycle

__all__ = ["cycle"]
