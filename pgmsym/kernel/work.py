"""Counting work, and refusing."""

from pgmsym.errors import CertificateError, LimitError


class Work:
    """A budget of table cells and polynomial terms. Work is charged before it is done."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.spent = 0

    def spend(self, amount: int, on: str) -> None:
        self.spent += amount
        if self.spent > self.limit:
            raise LimitError(f"{on} passed the budget of {self.limit:,} units of work")


def require(condition: object, reason: str) -> None:
    """Refuse the certificate unless the condition holds."""
    if not condition:
        raise CertificateError(reason)
