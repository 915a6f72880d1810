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
    """Build a tree CPD in which a job offer depends on the chosen one of two letters.

    Returns
    -------
    BayesianNetwork
        Of the choice C, the letters L1 and L2, and the offer J. Only J's CPD has numbers.

    Examples
    --------
    >>> choice_of_letter().prob("J=1 | C=2, L2=1")
    9/10
    """
    first = ("L1", {0: coin("0.1"), 1: coin("0.7")})
    second = ("L2", {0: coin("0.2"), 1: coin("0.9")})
    job = TreeCPD("J", ["C", "L1", "L2"], ("C", {1: first, 2: second}))
    return BayesianNetwork("C -> J; L1 -> J <- L2", {"C": [1, 2]}, [job])


def multiplexed_letter() -> BayesianNetwork:
    """Build `choice_of_letter` with a multiplexer: L is a copy of the chosen letter.

    Returns
    -------
    BayesianNetwork
        Of C, L1, L2, L and J. Every CPD but L's is free.

    Examples
    --------
    >>> multiplexed_letter().prob("L=1 | C=1, L1=1")
    1
    """
    letter = MultiplexerCPD("L", ["C", "L1", "L2"])
    return BayesianNetwork("C -> L -> J; L1 -> L <- L2", {"C": [1, 2]}, [letter])


def nine_rules() -> BayesianNetwork:
    """Build a CPD of nine rules on five contexts, which no tree of five leaves can give.

    Returns
    -------
    BayesianNetwork
        Of X and its parents A, B and C, whose CPDs are free.

    Examples
    --------
    >>> nine_rules().prob("X=1 | A=1, B=1")
    9/10
    """
    contexts = {"A=1, B=1": "0.9", "A=0, C=1": "0.8", "B=0, C=0": "0.7", "A=1, B=0, C=1": "0.6"}
    rules = {f"{at}, X={x}": coin(p)[x] for at, p in contexts.items() for x in (0, 1)}
    cpd = RuleCPD("X", ["A", "B", "C"], rules | {"A=0, B=1, C=0": "0.5"})
    return BayesianNetwork("A -> X <- B; C -> X", cpds=[cpd])


def noisy_or_causes() -> BayesianNetwork:
    """Build a noisy-or in which A, B and a leak may each cause C.

    Returns
    -------
    BayesianNetwork
        The three chances are the symbols ``a``, ``b`` and ``leak``. The other CPDs are free.

    Examples
    --------
    >>> noisy_or_causes().prob("C=1 | A=0, B=0")
    leak
    """
    return BayesianNetwork("A -> C <- B", cpds=[NoisyOrCPD("C", ["A", "B"], ["a", "b"], "leak")])


def cancelling_gaussian() -> GaussianNetwork:
    """Build an unfaithful Gaussian network, in which two paths from X to Z cancel.

    Returns
    -------
    GaussianNetwork
        X acts on Z through Y by ``a*b``, and directly by ``-a*b``.

    Examples
    --------
    >>> from pgmsym import check
    >>> check("X _|_ Z", cancelling_gaussian())
    <Verdict proved: X _|_ Z>
    """
    y = LinearGaussianCPD("Y", "X", ["a"], variance="u")
    z = LinearGaussianCPD("Z", ["X", "Y"], ["-a*b", "b"], variance="w")
    return GaussianNetwork("X -> Y -> Z <- X", [y, z])
