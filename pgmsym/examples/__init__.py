"""Small models and graphs that every course meets. The command's ``--model`` takes their names."""

from collections.abc import Callable

from pgmsym.examples.distributions import (
    four_copies,
    kidney_stones,
    moussouris,
    soft_xor,
    three_copies,
    three_point,
    xor,
)
from pgmsym.examples.figures import GRAPHS
from pgmsym.examples.networks import (
    cancelling_paths,
    chest_clinic,
    extended_student,
    job_tree,
    misconception,
    naive_bayes,
    naive_markov,
    noisy_copy,
    or_gate,
    pairwise_triangle,
    student,
    two_factors,
    xor_gate,
)
from pgmsym.models import Model

__all__ = [
    "BY_NAME",
    "GRAPHS",
    "cancelling_paths",
    "chest_clinic",
    "extended_student",
    "four_copies",
    "job_tree",
    "kidney_stones",
    "misconception",
    "moussouris",
    "naive_bayes",
    "naive_markov",
    "noisy_copy",
    "or_gate",
    "pairwise_triangle",
    "soft_xor",
    "student",
    "three_copies",
    "three_point",
    "two_factors",
    "xor",
    "xor_gate",
]

BY_NAME: dict[str, Callable[[], Model]] = {
    name.replace("_", "-"): globals()[name] for name in __all__ if name.islower()
}
