"""From a claim to a verdict: build the statement, search, and let the kernel decide."""

from pgmsym.checking.checker import check, recheck
from pgmsym.checking.verdict import Status, Verdict

__all__ = ["Status", "Verdict", "check", "recheck"]
