"""A DAG of continuous variables, each of which is linear in its parents, plus normal noise."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from types import MappingProxyType
from typing import Any, Self

import sympy
from flint import fmpq

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import CertificateError, InputError, LimitError
from pgmsym.graphs.drawing import draw
from pgmsym.graphs.order import topological_order
from pgmsym.logic.names import Names, as_names, spell
from pgmsym.logic.terms import Probability
from pgmsym.models.core.entries import Entry, read_entry, rounded_as, show, symbols_of
from pgmsym.models.core.factor import Assignment, read_assignment
from pgmsym.models.core.form import Form
from pgmsym.models.core.inference import CELLS, to_sympy, values_of
from pgmsym.models.core.model import Model, quantity_in, require_apart
from pgmsym.models.core.showing import first_tables
from pgmsym.models.core.states import require_known
from pgmsym.models.cpds.normals import GaussianCPD, LinearGaussianCPD, Matrix, Normal
from pgmsym.models.networks.assembly import by_child
from pgmsym.notation.ambiguity.formulas import require_no_products
from pgmsym.notation.graph import Graph, GraphLike, as_graph
from pgmsym.notation.reading.queries import parse_quantity
from pgmsym.semantics import gaussian
from pgmsym.semantics.algebra import ZERO, Number
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.gaussian import covariances, schur_complement
from pgmsym.work import Work

PER_TERM = 500  # The work of writing one term of a symbolic answer.


class GaussianNetwork(Model):
    """A linear Gaussian network: each variable is linear in its parents, plus noise.

    Parameters
    ----------
    graph : Graph or str
        The DAG.
    cpds : iterable or mapping of GaussianCPD, optional
        A node Y with none gets an intercept m(Y), a coefficient b(X,Y) for each parent, and a
        positive variance v(Y). The children of one CPD share their parents, and have no edges among
        them.

    Examples
    --------
    >>> print(GaussianNetwork("X -> Y").prob("Y | X=2"))
      | mean             variance
    Y | 2*b(X,Y) + m(Y)  v(Y)
    """

    graph: Graph
    _cpds: tuple[GaussianCPD, ...]

    def __init__(
        self, graph: GraphLike, cpds: Iterable[GaussianCPD] | Mapping[str, GaussianCPD] = ()
    ) -> None:
        dag = as_graph(graph)
        if not dag.nodes:
            raise InputError("A network needs at least one node.")
        each = dict.fromkeys(cpds.values()).keys() if isinstance(cpds, Mapping) else cpds
        order, given = topological_order(dag), by_child(each, dag, GaussianCPD)
        declared = symbols_of({s for cpd in given.values() for s in cpd._declared.values()})
        own = {cpd: cpd._declaring(declared) for cpd in given.values()}
        every = {name for cpd in own.values() for name in cpd._declared}
        require_no_products(every, every - declared.keys())
        tail = "_" * next(i for i in count() if not _starts_any({*dag.nodes, *every}, "_" * i))
        listed = (own[given[v]] if v in given else _free(v, dag, tail) for v in order)
        bound = tuple(dict.fromkeys(listed))
        self._set(graph=dag, _cpds=bound, _form=require_apart(gaussian_form(bound)))
        rounded_as(self, given)

    @property
    def variables(self) -> tuple[str, ...]:
        """The variables, parents first.

        Examples
        --------
        >>> GaussianNetwork("Z -> X -> Y").variables
        ('Z', 'X', 'Y')
        """
        return tuple(self._form.states)

    @property
    def cpds(self) -> Mapping[str, GaussianCPD]:
        """Each node's CPD, parents first.

        Examples
        --------
        >>> print(GaussianNetwork("X -> Y").cpds["Y"])
        p(Y | X)
          | intercept  times X  variance
        Y | m(Y)       b(X,Y)   v(Y)
        """
        return MappingProxyType({name: cpd for cpd in self._cpds for name in cpd.children})

    @property
    def mean(self) -> Matrix:
        """The mean vector of the joint, in the order of `variables`.

        Examples
        --------
        >>> list(GaussianNetwork("X -> Y").mean)
        [m(X), b(X,Y)*m(X) + m(Y)]
        """
        return self.marginal(self.variables).mean

    @property
    def covariance(self) -> Matrix:
        """The covariance matrix of the joint, in the order of `variables`.

        Examples
        --------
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

    def generic(self) -> GaussianNetwork:
        """Give each node a free CPD of its own, and keep the graph.

        Returns
        -------
        GaussianNetwork

        Examples
        --------
        >>> list(GaussianNetwork("X", [LinearGaussianCPD("X", [])]).generic().symbols)
        ['m(X)', 'v(X)']
        """
        return GaussianNetwork(self.graph)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        return type(self)(self.graph, [cpd._substituted(values) for cpd in self._cpds])

    def _at_witness(self, values: Mapping[str, Entry], witness: Form) -> Model | None:
        return self._substituted(values)

    def _parts(self) -> list[Part]:
        tables = first_tables((cpd._shown() for cpd in self._cpds), len(self._cpds), ".cpds")
        shared = [(a, b) for cpd in self._cpds for a, b in cpd._correlated()]
        graph = Graph(self.graph, lines=shared)
        note = ["A line joins two variables whose noises are correlated."] if shared else []
        return [Heading("Linear Gaussian network"), draw(graph), *note, *tables]

    def __repr__(self) -> str:
        return f"GaussianNetwork({str(self.graph)!r}, {list(self._cpds)!r})"


def _starts_any(names: set[str], tail: str) -> bool:
    return any(name.startswith((f"m{tail}(", f"b{tail}(", f"v{tail}(")) for name in names)


def _free(name: str, dag: Graph, tail: str) -> GaussianCPD:
    parents, own = sorted(dag.parents(name)), spell(name)
    slopes = [sympy.Symbol(f"b{tail}({spell(parent)},{own})") for parent in parents]
    variance = sympy.Symbol(f"v{tail}({own})", positive=True)
    return LinearGaussianCPD(name, parents, slopes, sympy.Symbol(f"m{tail}({own})"), variance)


def gaussian_form(cpds: Sequence[GaussianCPD]) -> Form:
    """Lower CPDs that are listed parents first."""
    return Form({v: () for cpd in cpds for v in cpd.children}, tuple(c._block() for c in cpds))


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
