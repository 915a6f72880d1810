"""Log-linear models."""

from collections.abc import Iterator, Sequence

from pgmsym.examples import naive_markov
from pgmsym.theorems.theorem import Case, Family, Theorem

MOST_FEATURES = 10


def _feature_counts(nodes: int) -> Sequence[int]:
    return range(1, MOST_FEATURES + 1)


def _describe(counts: Sequence[int]) -> str:
    return f"{min(counts)} to {max(counts)} binary features, with any real weights"


def _logistic(k: int) -> Iterator[Case]:
    features = ", ".join(f"X{i}" for i in range(1, k + 1))
    score = " + ".join(f"w{i}*X{i}" for i in range(1, k + 1))
    yield Case(f"P(Y=1 | {features}) = sigmoid(w0 + {score})", naive_markov(k))


THEOREMS = (
    Theorem(
        "ex-naive-markov-logistic",
        "With the potentials exp(w0*Y) and exp(wi*Xi*Y) on variables that are 0 or 1, "
        "P(Y=1 | X1, ..., Xk) = sigmoid(w0 + w1*X1 + ... + wk*Xk).",
        _logistic,
        Family(_feature_counts, _describe),
    ),
)
