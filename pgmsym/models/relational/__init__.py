"""Models that repeat one pattern over a set of objects."""
