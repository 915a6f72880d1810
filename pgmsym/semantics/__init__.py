"""What terms and formulas mean, in exact arithmetic. This package is trusted, and never searches.

The kernel checks steps with it. Queries and provers use it too, so that a probability has one
definition. Start with `evaluate`, and then `differences`.
"""
