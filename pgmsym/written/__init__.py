"""Proofs that a person wrote, checked line by line."""

from pgmsym.written.marking import check_proof
from pgmsym.written.report import Fault, ProofReport

__all__ = ["Fault", "ProofReport", "check_proof"]
