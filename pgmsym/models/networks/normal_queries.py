"""What the directed and the undirected Gaussian models share: their queries."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import sympy
from flint import fmpq

from pgmsym.errors import CertificateError, InputError, LimitError
from pgmsym.logic.names import Names, as_names, spell
from pgmsym.logic.terms import Probability
from pgmsym.models.core.entries import Entry, read_entry, show, symbols_of
from pgmsym.models.core.factor import Assignment, read_assignment
from pgmsym.models.core.form import Form
from pgmsym.models.core.inference import CELLS, to_sympy, values_of
from pgmsym.models.core.model import Model, quantity_in
from pgmsym.models.core.states import require_known
from pgmsym.models.cpds.normals import Matrix, Normal
from pgmsym.notation.reading.queries import parse_quantity
from pgmsym.semantics import gaussian
from pgmsym.semantics.algebra import ZERO, Number
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.gaussian import covariances, schur_complement
from pgmsym.work import Work

PER_TERM = 500  # The work of writing one term of a symbolic answer.


class GaussianModel(Model):
    """A model of jointly normal variables."""

    @property
    def variables(self) -> tuple[str, ...]:
        """The variables, parents first.

        Examples
        --------
        >>> from pgmsym import GaussianNetwork
        >>> GaussianNetwork("Z -> X -> Y").variables
        ('Z', 'X', 'Y')
        """
        return tuple(self._form.states)

    @property
    def mean(self) -> Matrix:
        """The mean vector of the joint, in the order of `variables`.

        Examples
        --------
        >>> from pgmsym import GaussianNetwork
        >>> list(GaussianNetwork("X -> Y").mean)
        [m(X), b(X,Y)*m(X) + m(Y)]
        """
        return self.marginal(self.variables).mean

    @property
    def covariance(self) -> Matrix:
        """The covariance matrix of the joint, in the order of `variables`.

        Examples
        --------
        >>> from pgmsym import GaussianNetwork
        >>> network = GaussianNetwork("X -> Y").subs({"v(X)": 1, "b(X,Y)": 2, "v(Y)": 3})
        >>> network.covariance.tolist()
        [[1, 2], [2, 7]]
        """
        return self.marginal(self.variables).covariance

    def prob(self, text: str) -> Any:
        """Compute a marginal or a conditional distribution, exactly.

        Parameters
        ----------
        text : str
            A query, such as ``"X, Y | Z=1"``. A condition with no value stays in the answer as a
            symbol. A moment will do too, such as ``"E[Y | do(X=1)]"``.

        Returns
        -------
        Normal or sympy.Expr
            With symbols, it is right wherever its denominators are not 0.

        Examples
        --------
        >>> from pgmsym import GaussianNetwork
        >>> GaussianNetwork("X -> Y").prob("Y | X").mean[0]
        X*b(X,Y) + m(Y)
        """
        asked = parse_quantity(text, self.states).left
        if not isinstance(asked, Probability) or any(
            v.startswith("do(") for v, _ in asked.condition
        ):
            moment = quantity_in(self, text)
            return values_of(self._form, moment, ())[()]
        query = asked
        for name in (v for v, label in query.event if label is not None):
            raise InputError(
                f"{spell(name)} is continuous, so one value of it has no probability. Leave the "
                "value out, to get its mean and variance."
            )
        as_names([name for name, _ in query.event + query.condition], "the query")
        values = {v: sympy.Symbol(v) if x is None else x for v, x in query.condition}
        return self._normal([name for name, _ in query.event], values)

    def marginal(self, names: Names) -> Normal:  # type: ignore[override]
        """Compute the marginal distribution of some variables.

        Parameters
        ----------
        names : str or list of str
            The variables to keep.

        Returns
        -------
        Normal

        Examples
        --------
        >>> from pgmsym import GaussianNetwork
        >>> GaussianNetwork("X -> Y").marginal("Y").variance
        b(X,Y)**2*v(X) + v(Y)
        """
        return self._normal(as_names(names, "the variables to keep"), {})

    def condition(self, text: Assignment) -> Normal:  # type: ignore[override]
        """Compute the distribution of the other variables, given evidence.

        Parameters
        ----------
        text : str or mapping
            The evidence, as in ``"Y=1.5"``, or a mapping to numbers or expressions.

        Returns
        -------
        Normal

        Raises
        ------
        InputError
            If a variable of variance 0 is given a value that it cannot take.

        Examples
        --------
        >>> from pgmsym import GaussianNetwork
        >>> GaussianNetwork("X -> Y").condition({"X": 0}).mean[0]
        m(Y)
        """
        values = text if isinstance(text, Mapping) else read_assignment(text)
        return self._normal([name for name in self.variables if name not in values], values)

    def _normal(self, names: Sequence[str], given: Mapping[str, Any]) -> Normal:
        require_known("variable", (*names, *given), self._form.states)
        if not names:
            raise InputError("No variable would be left.")
        symbols = {**symbols_of(given.values()), **self.symbols}
        values = {v: read_entry(x, symbols, f"the value of {spell(v)}") for v, x in given.items()}
        try:
            return _conditional(self._form, tuple(names), values)
        except LimitError:
            raise InputError("This distribution is too large to work out exactly.") from None
        except CertificateError as error:
            raise InputError(f"This distribution has no value: {error}.") from None


def _conditional(form: Form, names: tuple[str, ...], values: Mapping[str, Entry]) -> Normal:
    """A mean is held as a constant and a gain for each given variable, since those may be new."""
    evaluator, every = ExactEvaluator(form.exact, Work(CELLS // 3)), [*names, *values]
    matrix, plain = covariances(evaluator, every), gaussian.means(evaluator, every, {})
    means = {name: [x] + [ZERO] * len(values) for name, x in plain.items()}

    def shown(x: Number) -> Entry:
        if not isinstance(x, fmpq):
            terms = sum(map(len, evaluator.algebra.split(x)))
            evaluator.work.spend(PER_TERM * terms, "writing the answer")
        return to_sympy(x, form)

    def mean(name: str) -> Entry:
        terms = zip(means[name], (1, *values.values()), strict=True)
        return sympy.Add(*(shown(x) * value for x, value in terms))

    for i, (name, value) in enumerate(values.items(), 1):
        beyond = any(atom.origin[0] != "symbol" for atom in evaluator.algebra.atoms)
        if beyond and matrix[name, name] and sympy.expand(shown(matrix[name, name])) == 0:
            matrix[name, name] = ZERO  # The algebra does not see that sqrt(2) squared is 2.
        if pivot := matrix[name, name]:
            surprise = [ZERO + int(k == i) - x for k, x in enumerate(means[name])]
            for other in (*names, *list(values)[i:]):
                gain = matrix[other, name] / pivot
                means[other] = [x + gain * y for x, y in zip(means[other], surprise, strict=True)]
        elif (gap := sympy.expand(value - mean(name))).is_number and gap != 0:
            raise InputError(
                f"The condition is impossible: {spell(name)} can only be {show(mean(name))}."
            )
        matrix = schur_complement(matrix, name, evaluator.work)
    cells = {pair: shown(x) for pair, x in matrix.items() if pair[0] <= pair[1]}
    rows = [[cells[min(a, b), max(a, b)] for b in names] for a in names]
    return Normal(names, Matrix(list(map(mean, names))), Matrix(rows))
