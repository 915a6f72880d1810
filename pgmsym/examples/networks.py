"""Named networks. The student and the misconception numbers are Koller and Friedman's."""

from fractions import Fraction
from itertools import product

from pgmsym.models import (
    CRF,
    BayesianNetwork,
    DeterministicCPD,
    Factor,
    LogLinearModel,
    MarkovNetwork,
    TableCPD,
    TreeCPD,
)
from pgmsym.models.networks.assembly import graph_of
from pgmsym.notation import Graph
from pgmsym.notation.numbers import whole


def coin(p: Fraction | str) -> list[Fraction | str]:
    """The row of a binary variable that is 1 with probability p."""
    return [f"1 - {p}", p]


def student() -> BayesianNetwork:
    """Build Koller and Friedman's student network.

    Returns
    -------
    BayesianNetwork
        Of a course's difficulty D, and a student's intelligence I, grade G (1 is the best of
        three), SAT score S and letter L.

    Examples
    --------
    >>> student().prob("I=1 | G=3")
    3/38
    """
    grades = {
        (0, 0): [0.3, 0.4, 0.3],
        (0, 1): [0.05, 0.25, 0.7],
        (1, 0): [0.9, 0.08, 0.02],
        (1, 1): [0.5, 0.3, 0.2],
    }
    cpds = [
        TableCPD("D", [], coin("0.4")),
        TableCPD("I", [], coin("0.3")),
        TableCPD("G", ["I", "D"], grades),
        TableCPD("S", "I", {0: coin("0.05"), 1: coin("0.8")}),
        TableCPD("L", "G", {1: coin("0.9"), 2: coin("0.6"), 3: coin("0.01")}),
    ]
    return BayesianNetwork("D -> G <- I -> S; G -> L", {"G": [1, 2, 3]}, cpds)


def misconception() -> MarkovNetwork:
    """Build Koller and Friedman's misconception network, of four students who study in pairs.

    Returns
    -------
    MarkovNetwork
        On the cycle ``A -- B -- C -- D -- A``. State 1 is to hold the misconception.

    Examples
    --------
    >>> misconception().prob("B=1")
    530151/720184
    """
    tables = {
        "AB": (30, 5, 1, 10),
        "BC": (100, 1, 1, 100),
        "CD": (1, 100, 100, 1),
        "DA": (100, 1, 1, 100),
    }
    cells = list(product((0, 1), repeat=2))
    factors = [Factor(list(pair), dict(zip(cells, x, strict=True))) for pair, x in tables.items()]
    return MarkovNetwork("A -- B -- C -- D -- A", factors=factors)


def cancelling_paths() -> BayesianNetwork:
    """Build an unfaithful network, in which A and C are adjacent and yet independent.

    Returns
    -------
    BayesianNetwork
        A raises C through B by just as much as it lowers C directly.

    Examples
    --------
    >>> cancelling_paths().prob("C=1 | A=0"), cancelling_paths().prob("C=1 | A=1")
    (7/12, 7/12)
    """
    cells = ((a, b) for a in (0, 1) for b in (0, 1))
    rows = {(a, b): coin(Fraction(1, 2) + Fraction(b, 3) - Fraction(a, 6)) for a, b in cells}
    cpds = [
        TableCPD("A", [], coin("1/2")),
        TableCPD("B", "A", {0: coin("1/4"), 1: coin("3/4")}),
        TableCPD("C", ["A", "B"], rows),
    ]
    return BayesianNetwork("A -> B -> C <- A", cpds=cpds)


def or_gate() -> BayesianNetwork:
    """Build a network with the deterministic node C = A or B.

    Returns
    -------
    BayesianNetwork
        C has the children D and E. Every other CPD is free.

    Examples
    --------
    >>> or_gate().prob("C=1 | A=1")
    1
    """
    either = DeterministicCPD("C", ["A", "B"], max)
    return BayesianNetwork("A -> C <- B; D <- C -> E", cpds=[either])


def xor_gate() -> BayesianNetwork:
    """Build a network with the deterministic node C = A xor B.

    Returns
    -------
    BayesianNetwork
        A lies on the chain ``D -> A -> E``. Every other CPD is free.

    Examples
    --------
    >>> xor_gate().prob("A=1 | B=0, C=1")
    1
    """
    parity = DeterministicCPD("C", ["A", "B"], int.__xor__)
    return BayesianNetwork("D -> A -> E; A -> C <- B", cpds=[parity])


def job_tree() -> BayesianNetwork:
    """Build a tree CPD for a job offer J, given an application A, an SAT score S and a letter L.

    Returns
    -------
    BayesianNetwork
        A, S and L may have any joint distribution.

    Examples
    --------
    >>> job_tree().prob("J=1 | A=0")
    1/5
    """
    letter = ("L", {0: coin("0.1"), 1: coin("0.6")})
    tree = ("A", {0: coin("0.2"), 1: ("S", {0: letter, 1: coin("0.9")})})
    graph = "A -> S -> L <- A; A -> J <- S; L -> J"
    return BayesianNetwork(graph, cpds=[TreeCPD("J", ["A", "S", "L"], tree)])


def naive_markov(k: int = 3) -> LogLinearModel:
    """Build the naive Markov model, of a class Y with the features X1 to Xk.

    Parameters
    ----------
    k : int, optional
        The number of features.

    Returns
    -------
    LogLinearModel
        With the potentials ``exp(w0*Y)`` and ``exp(wi*Xi*Y)``.

    Examples
    --------
    >>> naive_markov(2).graph
    Graph('X1 -- Y; X2 -- Y')
    """
    features = ["Y", *(f"{x}*Y" for x in _features(k))]
    return LogLinearModel(features, [f"w{i}" for i in range(k + 1)])


def naive_markov_crf(k: int = 3) -> CRF:
    """Build the naive Markov model as a conditional random field, which is logistic regression.

    Parameters
    ----------
    k : int, optional
        The number of features.

    Returns
    -------
    CRF
        The potentials of `naive_markov`, normalized for each value of the features.

    Examples
    --------
    >>> naive_markov_crf(2).inputs
    ('X1', 'X2')
    """
    return CRF(naive_markov(k), _features(k))


def noisy_copy() -> BayesianNetwork:
    """Build a fair coin X and a noisy copy Y.

    Returns
    -------
    BayesianNetwork
        On ``X -> Y``, where Y equals X three times in four.

    Examples
    --------
    >>> noisy_copy().prob("X=1 | Y=1")
    3/4
    """
    cpds = [TableCPD("X", [], coin("1/2")), TableCPD("Y", "X", {0: coin("1/4"), 1: coin("3/4")})]
    return BayesianNetwork("X -> Y", cpds=cpds)


def extended_student() -> BayesianNetwork:
    """Build the student's graph with coherence C, a job J and happiness H as well.

    Returns
    -------
    BayesianNetwork
        Every CPD is free.

    Examples
    --------
    >>> sorted(extended_student().graph.parents("H"))
    ['G', 'J']
    """
    return BayesianNetwork("C -> D -> G <- I -> S -> J <- L <- G -> H <- J")


def naive_bayes(k: int = 3) -> BayesianNetwork:
    """Build the naive Bayes model, in which a class Y is the one parent of each feature.

    Parameters
    ----------
    k : int, optional
        The number of features, which are X1 to Xk.

    Returns
    -------
    BayesianNetwork
        Every CPD is free.

    Examples
    --------
    >>> naive_bayes(2).graph
    Graph('Y -> X1; Y -> X2')
    """
    return BayesianNetwork(Graph(arrows=[("Y", name) for name in _features(k)]))


def chest_clinic() -> BayesianNetwork:
    """Build Lauritzen and Spiegelhalter's chest clinic network, also known as Asia.

    Returns
    -------
    BayesianNetwork
        Of eight binary variables. State 1 is yes.

    Examples
    --------
    >>> chest_clinic().prob("Cancer=1")
    11/200
    """
    breath = {(0, 0): coin("0.1"), (0, 1): coin("0.7"), (1, 0): coin("0.8"), (1, 1): coin("0.9")}
    cpds = [
        TableCPD("Asia", [], coin("0.01")),
        TableCPD("Smoker", [], coin("0.5")),
        TableCPD("Tuberculosis", "Asia", {0: coin("0.01"), 1: coin("0.05")}),
        TableCPD("Cancer", "Smoker", {0: coin("0.01"), 1: coin("0.1")}),
        TableCPD("Bronchitis", "Smoker", {0: coin("0.3"), 1: coin("0.6")}),
        DeterministicCPD("Either", ["Tuberculosis", "Cancer"], max),
        TableCPD("XRay", "Either", {0: coin("0.05"), 1: coin("0.98")}),
        TableCPD("Dyspnoea", ["Bronchitis", "Either"], breath),
    ]
    return BayesianNetwork(graph_of(cpds), cpds=cpds)


def two_factors() -> MarkovNetwork:
    """Build Koller and Friedman's example of a factor product.

    Returns
    -------
    MarkovNetwork
        On ``A -- B -- C``, with a factor on each edge. States count from 1, and A has three.

    Examples
    --------
    >>> two_factors().prob("A=2, B=2")
    0
    """
    first = dict(zip(product((1, 2, 3), (1, 2)), (0.5, 0.8, 0.1, 0, 0.3, 0.9), strict=True))
    second = dict(zip(product((1, 2), (1, 2)), (0.5, 0.7, 0.1, 0.2), strict=True))
    states = {"A": [1, 2, 3], "B": [1, 2], "C": [1, 2]}
    factors = [Factor(["A", "B"], first), Factor(["B", "C"], second)]
    return MarkovNetwork("A -- B -- C", states, factors)


def pairwise_triangle() -> MarkovNetwork:
    """Build a pairwise Markov network on a triangle, with no factor on all three nodes.

    Returns
    -------
    MarkovNetwork
        Of A, B and C. Its entries are symbols, such as ``ab01`` for A=0, B=1.

    Examples
    --------
    >>> len(pairwise_triangle().symbols)
    12
    """
    cells = list(product((0, 1), repeat=2))
    factors = [
        Factor(list(pair), {(x, y): f"{pair.lower()}{x}{y}" for x, y in cells})
        for pair in ("AB", "BC", "AC")
    ]
    return MarkovNetwork("A -- B -- C -- A", factors=factors)


def _features(k: int) -> list[str]:
    return [f"X{i + 1}" for i in range(whole(k, "k counts the features, so", 1))]
