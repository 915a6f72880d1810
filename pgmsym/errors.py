"""The errors that pgmsym raises on purpose."""


class InputError(ValueError):
    """A model, claim or file is malformed. The message names the cause and the place.

    Examples
    --------
    >>> from pgmsym import BayesianNetwork
    >>> BayesianNetwork("A -> B -> C -> A")
    Traceback (most recent call last):
        ...
    pgmsym.errors.InputError: A -> B -> C -> A is a cycle, and a Bayesian network has none.
    """

    def __init__(self, *message: object, cycle: tuple[str, ...] = ()) -> None:
        super().__init__(*message)
        self.cycle = cycle  # The nodes of a directed cycle, if that is the cause.


class CertificateError(ValueError):
    """A certificate is malformed, or does not establish its claim.

    Examples
    --------
    >>> from pgmsym import check, recheck
    >>> certificate = check("A _|_ C | B", "A -> B -> C").certificate
    >>> recheck(certificate | {"proof": []})
    Traceback (most recent call last):
        ...
    pgmsym.errors.CertificateError: the proof stops before it reaches the claim
    """


class LimitError(CertificateError):
    """The work allowed ran out. This says nothing about whether the claim is true."""


class BudgetError(LimitError):
    """The budget ran out during some task. A larger one may be enough."""

    def __init__(self, task: str, limit: int) -> None:
        super().__init__(task, limit)
        self.task, self.limit = task, limit

    def __str__(self) -> str:
        return f"{self.task} passed the budget of {self.limit:,} units of work"


class UndefinedError(CertificateError):
    """An identity or comparison has no value anywhere, so it is neither true nor false."""


class LostWorkError(RuntimeError):
    """A worker died, or the cluster went away, before it gave the result of its piece."""


def require(condition: object, reason: str) -> None:
    """Refuse the certificate unless the condition holds. Unlike `assert`, it is never stripped."""
    if not condition:
        raise CertificateError(reason)
