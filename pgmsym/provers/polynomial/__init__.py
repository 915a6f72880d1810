"""Algebra on entries: the multipliers and squares that the kernel needs, and symbols' values."""
