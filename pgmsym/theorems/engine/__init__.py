"""Formal statements, the cases that they come to, and the reports on those cases."""
