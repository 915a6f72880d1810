"""The named parameters of a CPD. Each is one entry, or a tuple of entries."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from pgmsym.display.parts import Cell, ShownTable, cut_table
from pgmsym.errors import InputError
from pgmsym.models.core.entries import Symbols, read_entry, symbols_of
from pgmsym.models.core.frames import by_position
from pgmsym.models.core.showing import entry_cell, formula

Parameters = Mapping[str, Any]


def read_parameters(given: Parameters, where: str) -> tuple[Parameters, Symbols]:
    """Read each entry exactly, and find the symbols that were given as sympy objects."""
    if not isinstance(given, Mapping):
        raise InputError(f"The parameters of {where} must map names to values, not be {given!r}.")
    listed = {name: _listed(x, f"{name} in {where}") for name, x in given.items()}
    declared = symbols_of(x for _, x in _entries(listed))
    read = map_parameters(listed, lambda name, x: read_entry(x, declared, f"{name} in {where}"))
    return read, declared


def _listed(value: Any, what: str) -> Any:
    if isinstance(value := by_position(value, what), Mapping | set | frozenset):
        raise InputError(f"Give {what} as one entry or a list, not as a {type(value).__name__}.")
    return tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else value


def map_parameters(parameters: Parameters, change: Callable[[str, Any], Any]) -> Parameters:
    """Apply a function to each entry, after its parameter's name."""
    return {
        name: tuple(change(name, x) for x in own) if isinstance(own, tuple) else change(name, own)
        for name, own in parameters.items()
    }


def _entries(parameters: Parameters) -> Iterator[tuple[str, Any]]:
    for name, own in parameters.items():
        if isinstance(own, tuple):
            yield from ((f"{name}[{i}]", x) for i, x in enumerate(own))
        else:
            yield name, own


def parameter_table(parameters: Parameters, title: str, family: str) -> ShownTable:
    """Lay the parameters out for display, with a line for each entry."""
    lines: list[list[Cell]] = [[name, entry_cell(x)] for name, x in _entries(parameters)]
    return cut_table(formula(title), [f"{family}: parameter", "value"], lines, len(lines), 1)
