"""The kinds of answer. Each reads a student's text, and marks it by what it means."""

from pgmsym.grading.kinds.base import Kind

__all__ = ["Kind"]
