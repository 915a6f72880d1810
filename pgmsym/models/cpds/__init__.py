"""The families of conditional probability distributions."""
