"""Settle what each word of a claim stands for: a variable, a value of one, a symbol, or several.

A name or a state that the model really has always wins, and one in quotes is taken as it stands.
Any other word gets its one sensible reading, or is left for the checks that refuse it.
"""
