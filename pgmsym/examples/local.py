"""Networks whose CPDs have a structure of their own."""

from pgmsym.examples.networks import coin
from pgmsym.models import (
    BayesianNetwork,
    GaussianNetwork,
    LinearGaussianCPD,
    MultiplexerCPD,
    NoisyOrCPD,
    RuleCPD,
    TreeCPD,
)


def choice_of_letter() -> BayesianNetwork:
    """A Job offer depends on the one of two letters, L1 and L2, that is Chosen."""
    first = ("L1", {0: coin("0.1"), 1: coin("0.7")})
    second = ("L2", {0: coin("0.2"), 1: coin("0.9")})
    job = TreeCPD("J", ["C", "L1", "L2"], ("C", {1: first, 2: second}))
    return BayesianNetwork("C -> J; L1 -> J <- L2", {"C": [1, 2]}, [job])


def multiplexed_letter() -> BayesianNetwork:
    """The same story, where L is a copy of the chosen letter. Every other CPD is free."""
    letter = MultiplexerCPD("L", ["C", "L1", "L2"])
    return BayesianNetwork("C -> L -> J; L1 -> L <- L2", {"C": [1, 2]}, [letter])


def nine_rules() -> BayesianNetwork:
    """X is given by rules on five contexts, which no tree of five leaves can give."""
    contexts = {"A=1, B=1": "0.9", "A=0, C=1": "0.8", "B=0, C=0": "0.7", "A=1, B=0, C=1": "0.6"}
    rules = {f"{at}, X={x}": coin(p)[x] for at, p in contexts.items() for x in (0, 1)}
    cpd = RuleCPD("X", ["A", "B", "C"], rules | {"A=0, B=1, C=0": "0.5"})
    return BayesianNetwork("A -> X <- B; C -> X", cpds=[cpd])


def noisy_or_causes() -> BayesianNetwork:
    """A and B may each cause C, with the chances a and b. So may a leak."""
    return BayesianNetwork("A -> C <- B", cpds=[NoisyOrCPD("C", ["A", "B"], ["a", "b"], "leak")])


def cancelling_gaussian() -> GaussianNetwork:
    """X acts on Z through Y by a*b, and directly by -a*b."""
    y = LinearGaussianCPD("Y", "X", ["a"], variance="u")
    z = LinearGaussianCPD("Z", ["X", "Y"], ["-a*b", "b"], variance="w")
    return GaussianNetwork("X -> Y -> Z <- X", [y, z])
