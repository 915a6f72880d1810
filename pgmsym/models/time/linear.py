"""A continuous state that moves linearly, and is seen linearly, with normal noise in both."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Self

import sympy
from sympy.polys.matrices import DomainMatrix

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.logic.names import Names, as_names, new_names, ordered_names
from pgmsym.models.core.entries import ZERO, Entry, show, symbols_of
from pgmsym.models.core.quotients import quotients
from pgmsym.models.core.templates import building
from pgmsym.models.cpds.normals import (
    GaussianCPD,
    Matrix,
    Normal,
    cells_of,
    read_matrix,
    symbols_in,
    written,
)
from pgmsym.models.networks.assembly import graph_of
from pgmsym.models.networks.gaussian import GaussianNetwork
from pgmsym.models.time.slices import Process, as_observations, at, times


def _names(given: Names | None, letter: str, count: int) -> tuple[str, ...]:
    usual = [letter] if count == 1 else [f"{letter}{i + 1}" for i in range(count)]
    names = ordered_names(usual if given is None else new_names(given, "the names"), "the names")
    if len(names) != count:
        raise InputError(f"The matrices have {count} such variables, and {len(names)} are named.")
    return names


class LinearDynamicalSystem(Process):
    """A linear Gaussian state-space model, with its Kalman filter.

    The next state is normal with mean A x + drift and covariance Q. At each time from 0, the
    observation is normal with mean H x + offset and covariance R.

    Parameters
    ----------
    A, Q : matrix
        Both are n by n. Q may be singular. A 1 by 1 matrix may be given as its entry.
    H, R : matrix
        H is m by n, and R is m by m. R may be singular.
    mean, covariance : optional
        Those of the state at time 0, by default 0 and the identity.
    drift, offset : vector, optional
        The constant terms, by default 0.
    hidden, observed : list of str, optional
        The names of the variables. By default they are X and O, or X1, X2 and so on.

    Examples
    --------
    >>> walk = LinearDynamicalSystem(A=1, Q="q", H=1, R="r")
    >>> print(walk.filter(["y"])[0])
      | mean       variance
    X | y/(r + 1)  r/(r + 1)
    """

    hidden: tuple[str, ...]
    observed: tuple[str, ...]
    _cpds: tuple[GaussianCPD, ...]  # Of X, of X' given X, and of O given X.

    def __init__(
        self,
        A: Any,
        Q: Any,
        H: Any,
        R: Any,
        mean: Any = None,
        covariance: Any = None,
        *,
        drift: Any = None,
        offset: Any = None,
        hidden: Names | None = None,
        observed: Names | None = None,
    ) -> None:
        xs, os = _names(hidden, "X", len(cells_of(A))), _names(observed, "O", len(cells_of(R)))
        names, n = as_names(xs + os, "the names"), len(xs)
        mean, drift = ([0] * n if x is None else x for x in (mean, drift))
        cpds = (
            GaussianCPD(xs, [], [], mean, sympy.eye(n) if covariance is None else covariance),
            GaussianCPD([f"{x}'" for x in xs], xs, A, drift, Q),
            GaussianCPD(os, xs, H, [0] * len(os) if offset is None else offset, R),
        )
        declared = symbols_of(s for cpd in cpds for s in cpd._declared.values())
        own = tuple(cpd._declaring(declared) for cpd in cpds)
        self._set(variables=names, hidden=xs, observed=os, _cpds=own)
        for name in sorted(self.symbols.keys() & set(names)):
            raise InputError(f"{name!r} is both a variable and a symbol of this model. Rename one.")

    @property
    def A(self) -> Matrix:
        """The transition matrix.

        Examples
        --------
        >>> motion, noise = [[1, "dt"], [0, 1]], [[0, 0], [0, "q"]]  # Of position and velocity.
        >>> LinearDynamicalSystem(A=motion, Q=noise, H=[[1, 0]], R="r").A.tolist()
        [[1, dt], [0, 1]]
        """
        return self._cpds[1].coefficients

    @property
    def Q(self) -> Matrix:
        """The covariance of the transition's noise.

        Examples
        --------
        >>> LinearDynamicalSystem(A=1, Q="q", H=1, R="r").Q
        Matrix([[q]])
        """
        return self._cpds[1].covariance

    @property
    def H(self) -> Matrix:
        """The observation matrix.

        Examples
        --------
        >>> two_sensors = LinearDynamicalSystem(A=1, Q=1, H=[[1], [2]], R=[[1, 0], [0, 4]])
        >>> two_sensors.H.tolist()
        [[1], [2]]
        """
        return self._cpds[2].coefficients

    @property
    def R(self) -> Matrix:
        """The covariance of the observation's noise.

        Examples
        --------
        >>> LinearDynamicalSystem(A=1, Q="q", H=1, R="r").R
        Matrix([[r]])
        """
        return self._cpds[2].covariance

    @property
    def drift(self) -> Matrix:
        """The constant term of the transition.

        Examples
        --------
        >>> LinearDynamicalSystem(A=1, Q="q", H=1, R="r", drift=2).drift
        Matrix([[2]])
        """
        return self._cpds[1].intercepts

    @property
    def offset(self) -> Matrix:
        """The constant term of the observation.

        Examples
        --------
        >>> fahrenheit = LinearDynamicalSystem(A=1, Q="q", H="9/5", R="r", offset=32)
        >>> fahrenheit.offset
        Matrix([[32]])
        """
        return self._cpds[2].intercepts

    @property
    def initial(self) -> Normal:
        """The state at time 0, before it is observed.

        Examples
        --------
        >>> print(LinearDynamicalSystem(A=1, Q="q", H=1, R="r").initial)
          | mean  variance
        X | 0     1
        """
        return Normal(self.hidden, self._cpds[0].intercepts, self._cpds[0].covariance)

    @property
    def symbols(self) -> Mapping[str, sympy.Symbol]:
        return symbols_of(s for cpd in self._cpds for s in cpd._declared.values())

    @building()
    def unroll(self, steps: int) -> GaussianNetwork:
        """Unroll the system into a network with a copy of each variable for each time.

        Parameters
        ----------
        steps : int
            The last time. The first is 0.

        Returns
        -------
        GaussianNetwork

        Examples
        --------
        >>> LinearDynamicalSystem(A=1, Q="q", H=1, R="r").unroll(2).marginal("X(2)").variance
        2*q + 1
        """
        cpds = []
        for t in times(steps, self.variables):
            now = {v: at(v, t) for v in self.variables}
            step = {v: at(v, t - 1) for v in self.hidden} | {f"{v}'": now[v] for v in self.hidden}
            cpds.append(self._cpds[1]._renamed(step) if t else self._cpds[0]._renamed(now))
            cpds.append(self._cpds[2]._renamed(now))
        return GaussianNetwork(graph_of(cpds), cpds)

    def predict(self, belief: Normal) -> Normal:
        """Take the prediction step of the Kalman filter.

        Parameters
        ----------
        belief : Normal
            The state now, with mean m and covariance S.

        Returns
        -------
        Normal
            The state one step later, with mean A m + drift and covariance A S A' + Q.

        Examples
        --------
        >>> walk = LinearDynamicalSystem(A="a", Q="q", H=1, R="r")
        >>> walk.predict(walk.initial).variance
        a**2 + q
        """
        mean, covariance = self._own(belief)
        spread = self.A * covariance * self.A.T + self.Q
        return _tidy(self.hidden, self.A * mean + self.drift, spread)

    def update(self, belief: Normal, observation: Any) -> Normal:
        """Take the update step of the Kalman filter, with gain K = S H' (H S H' + R)^-1.

        Parameters
        ----------
        belief : Normal
            The state before the observation, with mean m and covariance S.
        observation : vector
            The value o of the observed variables.

        Returns
        -------
        Normal
            With mean m + K (o - H m - offset) and covariance S - K H S.

        Raises
        ------
        InputError
            If the noise is singular, and the observation is impossible.

        Examples
        --------
        >>> walk = LinearDynamicalSystem(A=1, Q=1, H=1, R=1)
        >>> walk.update(walk.initial, "y").mean[0]
        y/2
        """
        mean, covariance = self._own(belief)
        symbols = {**symbols_in(observation, mean, covariance), **self.symbols}
        seen = read_matrix(observation, len(self.observed), 1, symbols, "An observation")
        spread = (self.H * covariance * self.H.T + self.R).applyfunc(_tidied)
        surprise, inverse = seen - self.H * mean - self.offset, _inverse(spread)
        for gap in (surprise - spread * inverse * surprise).applyfunc(_tidied):
            if gap.is_number and gap != ZERO:
                raise InputError(f"The observation {', '.join(map(show, seen))} is impossible.")
        gain = covariance * self.H.T * inverse
        return _tidy(self.hidden, mean + gain * surprise, covariance - gain * self.H * covariance)

    def filter(self, observations: Iterable[Any]) -> list[Normal]:
        """Run the Kalman filter, exactly.

        Parameters
        ----------
        observations : iterable
            A vector for each time from 0. None is a time at which nothing was seen.

        Returns
        -------
        list of Normal
            For each time, the state given the observations up to then.

        Examples
        --------
        >>> [x.variance for x in LinearDynamicalSystem(A=1, Q=1, H=1, R=1).filter([0, None, 0])]
        [1/2, 3/2, 5/7]
        """
        found: list[Normal] = []
        for seen in as_observations(observations):
            belief = self.predict(found[-1]) if found else self.initial
            found.append(belief if seen is None else self.update(belief, seen))
        return found

    def _own(self, belief: Normal) -> tuple[Matrix, Matrix]:
        if not isinstance(belief, Normal) or len(belief.names) != len(self.hidden):
            raise InputError("A belief is a Normal over the state, such as .initial.")
        return belief.mean, belief.covariance

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        return self._with(_cpds=tuple(cpd._substituted(values) for cpd in self._cpds))

    def _identity(self) -> object:
        return self.variables, [cpd._matrices for cpd in self._cpds]

    def _parts(self) -> list[Part]:
        picture = draw(graph_of(self._cpds), observed=self.observed)
        return [Heading("Linear dynamical system"), picture, *(c._shown() for c in self._cpds)]

    def __repr__(self) -> str:
        first = self.initial
        matrices = (self.A, self.Q, self.H, self.R, first.mean, first.covariance)
        return (
            f"LinearDynamicalSystem({', '.join(repr(written(each)) for each in matrices)}, "
            f"drift={written(self.drift)!r}, offset={written(self.offset)!r}, "
            f"hidden={list(self.hidden)!r}, observed={list(self.observed)!r})"
        )


def _tidied(x: Entry) -> Entry:
    """In lowest terms."""
    if x.is_Rational:
        return x
    with quotients("The filter") as field:
        return field.write(field.read(x))


def _tidy(names: tuple[str, ...], mean: Matrix, covariance: Matrix) -> Normal:
    return Normal(names, *(Matrix(x.applyfunc(_tidied)) for x in (mean, covariance)))


def _inverse(spread: Matrix) -> Matrix:
    """Of a singular covariance, the inverse of its largest part that has one, and 0 elsewhere."""
    exact, inverse = DomainMatrix.from_Matrix(spread).to_field(), sympy.zeros(spread.rows)
    kept = list(exact.rref()[1])
    if kept:
        for (i, j), x in exact.extract(kept, kept).inv().to_Matrix().todok().items():
            inverse[kept[i], kept[j]] = x
    return Matrix(inverse)
