"""The Coq library. It ships with the package, so that `pgmsym verify --formal` can compile it."""
