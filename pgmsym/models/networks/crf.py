"""A Markov network that is normalized for each value of its inputs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Self

from pgmsym.display.parts import Heading, Part
from pgmsym.errors import InputError
from pgmsym.graphs.drawing import draw
from pgmsym.logic.model import Block, FreeFactor, SparseFactor
from pgmsym.logic.names import Names, as_names, brief, spell
from pgmsym.models.core.entries import ONE, Entry
from pgmsym.models.core.factor import Assignment, Factor, read_assignment
from pgmsym.models.core.form import Form
from pgmsym.models.core.inference import CELLS, require_mass, to_sympy, too_large
from pgmsym.models.core.model import Model
from pgmsym.models.core.quantities import require_event
from pgmsym.models.core.states import StatesLike, require_known
from pgmsym.models.networks.conditional import Conditional
from pgmsym.models.networks.markov import MarkovNetwork, as_factor
from pgmsym.notation.graph import Graph, GraphLike
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.semantics.tables import multiply_all
from pgmsym.work import Work


class CRF(Conditional):
    """A conditional random field: a product of factors, divided by its sum Z(inputs).

    Parameters
    ----------
    graph : MarkovNetwork, LogLinearModel, Graph or str
        A network on the inputs and the outputs, or the graph of one.
    inputs : str or list of str
        The variables that are conditioned on, and whose distribution is left open.
    states, factors : optional
        With a graph, as `MarkovNetwork` takes them.

    Attributes
    ----------
    network : MarkovNetwork
        The network that holds the factors.
    outputs : tuple of str
        The variables that are not inputs.

    Examples
    --------
    >>> from pgmsym import LogLinearModel
    >>> crf = CRF(LogLinearModel(["Y", "X*Y"], ["b", "w"]), inputs="X")
    >>> crf.partition_function("X=1")
    exp(b)*exp(w) + 1
    """

    network: MarkovNetwork
    outputs: tuple[str, ...]

    def __init__(
        self,
        graph: MarkovNetwork | GraphLike,
        inputs: Names,
        states: StatesLike = None,
        factors: Iterable[Factor] | None = None,
    ) -> None:
        if not isinstance(network := graph, MarkovNetwork):
            network = MarkovNetwork(network, states, factors)
        elif states is not None or factors is not None:
            raise InputError("A network already has its states and factors. Give it alone.")
        names, own = as_names(inputs, "the inputs"), network._form
        require_known("variable", names, own.states)
        outputs = tuple(v for v in own.states if v not in set(names))
        if not names or not outputs:
            raise InputError("A CRF needs an input, and a variable that is not an input.")
        # The constant keeps one free factor from being read as a CPD, whose rows sum to 1.
        pieces = (*own.blocks[0].factors, SparseFactor((), {}, ONE))
        named = {(1, index): prefix for (_, index), prefix in own.prefixes.items()}
        blocks = Block[Entry](names, (FreeFactor(names),)), Block(outputs, pieces)
        form = Form(own.states, blocks, named=named)
        require_mass(form, "Z(x) = 0 for some value x of the inputs.")
        self._set(network=network, inputs=names, outputs=outputs, _form=form)

    @property
    def graph(self) -> Graph:
        """The undirected graph on the inputs and the outputs.

        Examples
        --------
        >>> from pgmsym import LogLinearModel
        >>> CRF(LogLinearModel(["X*Y", "Y*Z"], ["u", "v"]), inputs="X").graph
        Graph('X -- Y; Y -- Z')
        """
        return self.network.graph

    @property
    def factors(self) -> tuple[Factor, ...]:
        """The factors of the network.

        Examples
        --------
        >>> from pgmsym import LogLinearModel
        >>> crf = CRF(LogLinearModel(["Y", "X*Y"], ["b", "w"]), inputs="X")
        >>> [factor.scope for factor in crf.factors]
        [('Y',), ('X', 'Y')]
        """
        return self.network.factors

    def partition_function(self, inputs: Assignment) -> Entry:
        """Compute Z(x): the product of the factors, summed over the outputs.

        Parameters
        ----------
        inputs : str or mapping
            A state for each input.

        Returns
        -------
        sympy.Expr

        Examples
        --------
        >>> import pgmsym as pg
        >>> CRF(pg.LogLinearModel(["X*Y"], ["w"]), "X").partition_function("X=1")
        exp(w) + 1
        """
        labels, model = read_assignment(inputs), self._form.exact
        require_event(tuple(labels.items()), self.states)
        if labels.keys() != set(self.inputs):
            wanted = brief([spell(name) for name in self.inputs])
            raise InputError(f"Z needs a state for each input, and for nothing else: {wanted}.")
        evaluator = ExactEvaluator(model, Work(CELLS // 10))
        with too_large("The partition function is too large to work out exactly."):
            sums = evaluator.sums(model.blocks[1], evaluator.domains(model.cell(labels)))
            (total,) = multiply_all(sums, evaluator.work).cells.values()
        return to_sympy(total, self._form)

    def generic(self) -> CRF:
        """Put a free potential on each maximal clique, and keep the inputs and the states.

        Returns
        -------
        CRF

        Examples
        --------
        >>> import pgmsym as pg
        >>> CRF(pg.LogLinearModel(["X*Y"]), "X").generic()
        CRF(MarkovNetwork('X -- Y'), ['X'])
        """
        return CRF(self.network.generic(), self.inputs)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        return type(self)(self.network._substituted(values), self.inputs)

    def _at_witness(self, values: Mapping[str, Entry], witness: Form) -> Model | None:
        if self._chose_inputs(witness):
            return None
        if not self.network._form.prefixes:
            return self._substituted(values)
        factors = [as_factor(p, self.states) for p in witness.blocks[1].tables if p.scope]
        return CRF(self.graph, self.inputs, self.states, factors)

    def _parts(self) -> list[Part]:
        given = brief([spell(name) for name in self.inputs])
        heading = Heading("Conditional random field", f"given {given}")
        return [heading, draw(self.graph, observed=self.inputs), *self.network._parts()[2:]]

    def __repr__(self) -> str:
        return f"CRF({self.network!r}, {list(self.inputs)!r})"
