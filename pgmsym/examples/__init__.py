"""Small models that every course meets. The command's ``--model`` takes their names."""

from collections.abc import Callable

from pgmsym.examples.distributions import moussouris, three_copies, xor
from pgmsym.examples.networks import (
    cancelling_paths,
    job_tree,
    misconception,
    naive_markov,
    or_gate,
    student,
    xor_gate,
)
from pgmsym.models import Model

__all__ = [
    "BY_NAME",
    "cancelling_paths",
    "job_tree",
    "misconception",
    "moussouris",
    "naive_markov",
    "or_gate",
    "student",
    "three_copies",
    "xor",
    "xor_gate",
]

BY_NAME: dict[str, Callable[[], Model]] = {
    name.replace("_", "-"): globals()[name] for name in __all__[1:]
}
