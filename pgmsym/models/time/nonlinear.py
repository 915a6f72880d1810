"""A state and an observation that are any functions of the state and of normal noises."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from typing import Any, Self

import sympy
from sympy.core.function import AppliedUndef

from pgmsym.display.parts import Cell, Heading, Part, cut_table
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.logic.names import as_names, spell
from pgmsym.models.core.entries import (
    ZERO,
    Entry,
    EntryLike,
    read_entry,
    require_nonnegative,
    show,
    substitute,
    symbols_of,
)
from pgmsym.models.core.showing import entry_cell, formula
from pgmsym.models.core.states import require_known
from pgmsym.models.core.templates import Template
from pgmsym.models.cpds.normals import Matrix
from pgmsym.models.time.linear import LinearDynamicalSystem
from pgmsym.notation.graph import Graph


class NonlinearSystem(Template):
    """A nonlinear state-space model: x' = f(x, u) and o = g(x, w), with normal noises.

    It has no exact law in closed form, so claims are about its linearization.

    Parameters
    ----------
    transition, observation : mapping
        A formula in the state and the noises, for each variable of the next state and for each
        observed one. The two share no noise.
    noises : mapping
        The variance of each noise. They are independent, with mean 0.

    Examples
    --------
    >>> cube = NonlinearSystem({"X": "X**3 + U"}, {"O": "X*exp(W)"}, {"U": "q", "W": "r"})
    >>> near = cube.linearize({"X": "x"})
    >>> near.A[0], near.drift[0], near.R[0]
    (3*x**2, -2*x**3, r*x**2)
    """

    _advice = ": call its .linearize(at) first"
    transition: Mapping[str, Entry]
    observation: Mapping[str, Entry]
    noises: Mapping[str, Entry]

    def __init__(
        self,
        transition: Mapping[str, EntryLike],
        observation: Mapping[str, EntryLike],
        noises: Mapping[str, EntryLike],
    ) -> None:
        given = transition, observation, noises
        if not all(isinstance(each, Mapping) for each in given) or not (transition and observation):
            raise InputError("Give mappings from the state's and the observed names to formulas.")
        names = as_names([name for each in given for name in each], "the names")
        known = symbols_of(x for each in given for x in each.values())
        f, g, variances = (
            {v: read_entry(x, known, f"the formula of {spell(v)}", names) for v, x in each.items()}
            for each in given
        )
        in_f, in_g, in_noises = (symbols_of(each.values()).keys() for each in (f, g, variances))
        for name in sorted(in_f & in_g & variances.keys()):
            raise InputError(f"The noise {name} is in the transition and the observation. Use two.")
        for name in sorted((in_f | in_g) & g.keys() | in_noises & {*f, *g, *variances}):
            raise InputError(f"{name} cannot stand there: a formula takes the state and noises.")
        for name in sorted(in_f | in_g):
            if not {*f, *variances}.isdisjoint(re.findall(r"\w+", name.partition("(")[2])):
                raise InputError(f"{name} is no function that pgmsym has. Write its formula out.")
        for x in (x for each in (f, g) for x in each.values() if x.atoms(AppliedUndef)):
            raise InputError(f"{show(x)} holds a function with no formula. Write that out.")
        for name, variance in variances.items():
            require_nonnegative(variance, f"The variance of {spell(name)}")
        self._set(transition=f, observation=g, noises=variances)

    @property
    def symbols(self) -> Mapping[str, sympy.Symbol]:
        named = symbols_of(x for each in self._formulas for x in each.values())
        return {v: s for v, s in named.items() if v not in {*self.transition, *self.noises}}

    @property
    def _formulas(self) -> tuple[Mapping[str, Entry], ...]:
        return self.transition, self.observation, self.noises

    def linearize(
        self, at: Mapping[str, EntryLike], mean: Any = None, covariance: Any = None
    ) -> LinearDynamicalSystem:
        """Expand the system to first order, as the extended Kalman filter does.

        Parameters
        ----------
        at : mapping
            A value for each variable of the state. Every noise is taken at 0.
        mean, covariance : optional
            Those of the state at time 0, by default the point itself and the identity.

        Returns
        -------
        LinearDynamicalSystem

        Examples
        --------
        >>> NonlinearSystem({"X": "X**2 + U"}, {"O": "X"}, {"U": 1}).linearize({"X": 3}).A
        Matrix([[6]])
        """
        if not isinstance(at, Mapping):
            raise InputError(f"The point maps each variable of the state to a value, not {at!r}.")
        require_known("state variable", at, self.transition)
        for name in (v for v in self.transition if v not in at):
            raise InputError(f"The point gives {spell(name)} no value.")
        known = {**symbols_of(at.values()), **self.symbols}
        point = {v: read_entry(at[v], known, "the point") for v in self.transition}
        a, drift, q = self._expanded(self.transition, point)
        h, offset, r = self._expanded(self.observation, point)
        return LinearDynamicalSystem(
            *(a, q, h, r, list(point.values()) if mean is None else mean, covariance),
            drift=drift,
            offset=offset,
            hidden=list(self.transition),
            observed=list(self.observation),
        )

    def _expanded(
        self, formulas: Mapping[str, Entry], point: Mapping[str, Entry]
    ) -> tuple[Matrix, Matrix, Matrix]:
        """The Jacobian in the state, the constant term, and the covariance that the noises give."""
        real = {name: sympy.Dummy(real=True) for name in (*point, *self.noises)}
        values = {real[name]: point.get(name, ZERO) for name in real}
        own = {name: substitute(x, real) for name, x in formulas.items()}

        def there(x: Entry, name: str) -> Entry:
            where = f"the expansion of {spell(name)} at this point"
            return read_entry(x.xreplace(values), {}, where)

        def jacobian(names: Collection[str]) -> Matrix:
            cells = [there(x.diff(real[u]), v) for v, x in own.items() for u in names]
            return Matrix(len(own), len(names), cells)

        slope, spread = jacobian(point), jacobian(self.noises)
        constant = Matrix([there(x, v) for v, x in own.items()]) - slope * Matrix([*point.values()])
        return slope, constant, spread * sympy.diag(*self.noises.values()) * spread.T

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        changed = ({v: substitute(x, values) for v, x in each.items()} for each in self._formulas)
        return type(self)(*changed)

    def _parts(self) -> list[Part]:
        formulas = {f"{v}'": x for v, x in self.transition.items()} | dict(self.observation)
        sources = {*self.transition, *self.noises}
        arrows = [(u, v) for v, x in formulas.items() for u in symbols_of([x]) if u in sources]
        graph = Graph(nodes=list(formulas), arrows=arrows)

        def table(header: list[Cell], entries: Mapping[str, Entry]) -> Part:
            rows = ([formula(spell(v)), entry_cell(x)] for v, x in entries.items())
            return cut_table("", header, rows, len(entries), 1)

        return [
            Heading("Nonlinear system"),
            draw(graph, observed=list(self.observation), deterministic=list(formulas)),
            table(["variable", "formula"], formulas),
            table(["noise", "variance"], self.noises),
        ]

    def _identity(self) -> object:
        return self._formulas

    def __repr__(self) -> str:
        shown = (repr({v: show(x) for v, x in each.items()}) for each in self._formulas)
        return f"NonlinearSystem({', '.join(shown)})"
