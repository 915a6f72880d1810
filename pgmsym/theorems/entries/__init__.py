"""The entries of the catalogue, by topic. Each module lists its own in ``THEOREMS``."""
