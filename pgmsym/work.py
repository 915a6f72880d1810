"""Budgets count work, not seconds, so that a verdict is the same on every machine."""

from pgmsym.errors import BudgetError

UNLIMITED = 10**12  # For work that the kernel has already done once.


class Work:
    """A budget of table cells and polynomial terms. Work is charged before it is done."""

    def __init__(self, limit: int) -> None:
        self.limit = limit
        self.spent = 0

    def spend(self, amount: int, on: str) -> None:
        """Charge some work to a task, or raise `BudgetError`."""
        self.spent += amount
        if self.spent > self.limit:
            raise BudgetError(on, self.limit)
