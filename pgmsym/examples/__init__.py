"""Small models and graphs that every course meets.

`BY_NAME` maps each name that the command's ``--model`` takes to the function that builds it.
`GRAPHS` maps names to graphs that a course draws on the board.

>>> BY_NAME["chest-clinic"] is chest_clinic, GRAPHS["common-cause"]
(True, Graph('Z -> X; Z -> Y'))
"""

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
from pgmsym.examples.local import (
    cancelling_gaussian,
    choice_of_letter,
    multiplexed_letter,
    nine_rules,
    noisy_or_causes,
)
from pgmsym.examples.networks import (
    cancelling_paths,
    chest_clinic,
    extended_student,
    job_tree,
    misconception,
    naive_bayes,
    naive_markov,
    naive_markov_crf,
    noisy_copy,
    or_gate,
    pairwise_triangle,
    student,
    two_factors,
    xor_gate,
)
from pgmsym.examples.templates import four_state_chain, school, vehicle
from pgmsym.models import Model
from pgmsym.models.core.templates import Template

__all__ = [
    "BY_NAME",
    "GRAPHS",
    "cancelling_gaussian",
    "cancelling_paths",
    "chest_clinic",
    "choice_of_letter",
    "extended_student",
    "four_copies",
    "four_state_chain",
    "job_tree",
    "kidney_stones",
    "misconception",
    "moussouris",
    "multiplexed_letter",
    "naive_bayes",
    "naive_markov",
    "naive_markov_crf",
    "nine_rules",
    "noisy_copy",
    "noisy_or_causes",
    "or_gate",
    "pairwise_triangle",
    "school",
    "soft_xor",
    "student",
    "three_copies",
    "three_point",
    "two_factors",
    "vehicle",
    "xor",
    "xor_gate",
]

BY_NAME: dict[str, Callable[[], Model | Template]] = {
    name.replace("_", "-"): globals()[name] for name in __all__ if name.islower()
}
