"""CPDs whose log odds are a sum with one term for each parent."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any

import sympy

from pgmsym.display.parts import Cell, ShownTable, cut_table
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.names import Names, spell, spell_event
from pgmsym.logic.terms import NUMBER
from pgmsym.models.core.entries import (
    ONE,
    ZERO,
    Entry,
    EntryLike,
    apply,
    evaluated,
    read_entry,
    show,
    symbols_of,
)
from pgmsym.models.core.factor import number_of
from pgmsym.models.core.form import Cells, Inner, kept_positive
from pgmsym.models.core.rows import Distribution
from pgmsym.models.core.showing import entry_cell, formula
from pgmsym.models.core.states import Lookup, Row, State, States
from pgmsym.models.cpds.base import CPD
from pgmsym.models.cpds.contexts import equal
from pgmsym.models.cpds.influences import on_state, per_parent

Weight = Entry | Mapping[State, Entry]  # To multiply the parent's label, or one for each state.
Scores = Mapping[State, tuple[Weight, ...]]  # By the child's state: the bias, then the weights.


def _mapped(scores: Scores, change: Callable[[Any], Any]) -> dict[State, tuple[Any, ...]]:
    def each(weight: Weight) -> Any:
        by_state = isinstance(weight, Mapping)
        return {s: change(x) for s, x in weight.items()} if by_state else change(weight)

    return {state: tuple(map(each, weights)) for state, weights in scores.items()}


def _numbers(scores: Scores) -> Iterator[EntryLike]:
    for weight in (weight for weights in scores.values() for weight in weights):
        yield from weight.values() if isinstance(weight, Mapping) else [weight]


class _Linear(CPD):
    """P(child = y | parents) is proportional to exp(score of y). A missing score is 0."""

    trusted_rows = True
    _scores: Scores
    _heading: str

    def _read(self, scores: Scores) -> None:
        declared = symbols_of(_numbers(scores))
        if any(isinstance(weights[0], Mapping) for weights in scores.values()):
            raise InputError(f"A bias of {self.name} must be one number or expression.")
        read = _mapped(scores, lambda x: read_entry(x, declared, f"a weight of {self.name}"))
        self._set(_scores=read, _declared=declared)

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        def bound(name: str, weight: Weight) -> Weight:
            if isinstance(weight, Mapping):
                return Lookup([name], states, self.name).by_state(weight)
            for state in (s for s in states[name] if not NUMBER.fullmatch(str(s))):
                raise InputError(
                    f"In {self.name}, a weight multiplies the label of {spell(name)}, and "
                    f"{str(state)!r} is not a number. Give weights by state: {{{state!r}: ...}}."
                )
            return weight

        changed = _mapped(self._scores, lambda x: evaluated(x, symbols, f"a weight of {self.name}"))
        scores = Lookup([self.child], states, self.name).by_state(changed).items()
        own = {y: (bias, *map(bound, self.parents, weights)) for y, (bias, *weights) in scores}
        return self.with_states(states, _scores=own, _declared=symbols_of(_numbers(own)))

    def _term(self, own: State, column: int, state: State = None) -> Entry:
        """What the bias, in column 0, or a parent in this state adds to a score."""
        weight = self._scores[own][column] if own in self._scores else ZERO
        if isinstance(weight, Mapping):
            return weight.get(state, ZERO)
        scaled = column and weight != ZERO
        return weight * number_of(self.parents[column - 1], state) if scaled else weight

    def row(self, given: Row) -> Distribution:
        columns, states = list(enumerate((None, *given))), self.states[self.child]
        scores = (sympy.Add(*(self._term(own, i, s) for i, s in columns)) for own in states)
        weights = [apply("exp", [score]) for score in scores]
        return tuple(weight / sympy.Add(*weights) for weight in weights)

    def depends_on(self, parent: str, context: Mapping[str, State]) -> bool:
        column, (first, *others) = 1 + self.parents.index(parent), self.states[self.child]
        for own in others:
            odds = [
                self._term(own, column, s) - self._term(first, column, s)
                for s in self.states[parent]
            ]
            if not all(equal(odds[0], each) for each in odds):
                return True
        return False

    @property
    def is_deterministic(self) -> bool:
        return len(self.states[self.child]) == 1

    def blocks(self, hidden: Inner) -> list[Block[Entry]]:
        # One factor for the bias, and one for each parent.
        own, terms = list(enumerate(self.states[self.child])), list[Entry]()

        def potential(term: Entry) -> Entry:
            terms.append(term)
            return apply("exp", [term])

        biases: Cells = {(j,): potential(self._term(y, 0)) for j, y in own}
        pieces = [SparseFactor((self.child,), biases, ONE)]
        for column, name in enumerate(self.parents, 1):
            rows: Cells = {
                (i, j): potential(self._term(y, column, state))
                for i, state in enumerate(self.states[name])
                for j, y in own
            }
            pieces.append(SparseFactor((name, self.child), rows, ONE))
        return [Block((self.child,), (*pieces, *kept_positive(terms)))]

    def display_table(self) -> ShownTable:
        lines: list[list[Cell]] = [["1", *(entry_cell(self._term(y, 0)) for y in self._scores)]]
        for i, name in enumerate(self.parents, 1):
            if not any(isinstance(weights[i], Mapping) for weights in self._scores.values()):
                terms = (entry_cell(weights[i]) for weights in self._scores.values())
                lines.append([formula(spell(name)), *terms])
                continue
            for state in self.states[name]:
                terms = (entry_cell(self._term(y, i, state)) for y in self._scores)
                lines.append([formula(spell_event([(name, str(state))])), *terms])
        columns = (f"weight for {spell_event([(self.child, str(y))])}" for y in self._scores)
        return cut_table(formula(self.name), [self._heading, *columns], lines, len(lines), 1)


class LogisticCPD(_Linear):
    """A logistic CPD: P(child is on | parents) = sigmoid(bias + sum of weight * parent).

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or list of str
        The variables that it is conditioned on, in order.
    weights : list or mapping
        One for each parent, in order or by name. A weight multiplies its parent's numeric label, or
        else maps some of its states to terms.
    bias : number, expression or str
        The log odds when every term is 0.
    on : state, optional
        The child's state that counts as on, where that is not 1, true, yes, on or present.

    Examples
    --------
    >>> from pgmsym import BayesianNetwork
    >>> pass_ = LogisticCPD("Y", ["A", "B"], ["w", {"high": "log(3)"}], bias="b")
    >>> network = BayesianNetwork("A -> Y <- B", {"B": ["low", "high"]}, [pass_])
    >>> network.prob("Y=0 | A=1, B=high")
    1/(3*exp(b)*exp(w) + 1)
    """

    _heading = "logistic: term"

    def __init__(
        self, child: str, parents: Names, weights: Any, bias: EntryLike = 0, *, on: State = None
    ) -> None:
        super().__init__(child, parents, by_name=isinstance(weights, Mapping))
        if isinstance(on, Mapping):
            on = per_parent(on, [child], f"the states that are on in {self.name}")[0]
        self._read({on: (bias, *per_parent(weights, self.parents, f"the weights of {self.name}"))})

    @property
    def on(self) -> State:
        """The child's state that counts as on. Until the CPD is bound, it may be None.

        Examples
        --------
        >>> from pgmsym import BayesianNetwork
        >>> cpd = LogisticCPD("Y", ["A"], ["w"])
        >>> cpd.on, BayesianNetwork("A -> Y", cpds=[cpd]).cpds["Y"].on
        (None, 1)
        """
        (state,) = self._scores
        return state

    @property
    def bias(self) -> Entry:
        """The constant term of the log odds.

        Examples
        --------
        >>> LogisticCPD("Y", ["A", "B"], [2, "w"], bias=-3).bias
        -3
        """
        return self._scores[self.on][0]

    @property
    def weights(self) -> Mapping[str, Weight]:
        """Each parent's weight, or its terms by state.

        Examples
        --------
        >>> LogisticCPD("Y", ["A", "B"], ["w", {"high": "log(3)"}]).weights
        {'A': w, 'B': {'high': log(3)}}
        """
        return dict(zip(self.parents, self._scores[self.on][1:], strict=True))

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        given = {} if self.on is None else {self.child: self.on}
        on = on_state(self.child, states, given, self.name)
        return _Linear.within(self._with(_scores={on: self._scores[self.on]}), states, symbols)

    def __repr__(self) -> str:
        bias, *weights = _mapped(self._scores, show)[self.on]
        on = "" if self.on in (None, 1) else f", on={self.on!r}"
        family = f"{self.child!r}, {list(self.parents)!r}"
        return f"LogisticCPD({family}, {weights!r}, bias={bias!r}{on})"


class SoftmaxCPD(_Linear):
    """A multinomial logistic CPD: P(child = y | parents) is proportional to exp(y's score).

    The score of y is its bias, plus the sum of its weight times the parent. A state that is left
    out has the score 0.

    Parameters
    ----------
    child : str
        The variable whose distribution this gives.
    parents : str or list of str
        The variables that it is conditioned on, in order.
    weights : mapping
        For each state of the child, weights as a `LogisticCPD` takes them.
    biases : mapping, optional
        For each state of the child, its bias.

    Examples
    --------
    >>> from pgmsym import BayesianNetwork
    >>> choice = SoftmaxCPD("Y", ["A"], {1: ["u"], 2: ["v"]})
    >>> BayesianNetwork("A -> Y", {"Y": 3}, [choice]).prob("Y=2 | A=1")
    exp(v)/(exp(u) + exp(v) + 1)
    """

    _heading = "softmax: term"

    def __init__(
        self,
        child: str,
        parents: Names,
        weights: Mapping[State, Any],
        biases: Mapping[State, EntryLike] | None = None,
    ) -> None:
        super().__init__(child, parents)
        if not isinstance(weights, Mapping) or not isinstance(biases, Mapping | None):
            raise InputError(
                f"The weights and biases of {self.name} must be mappings by the child's state."
            )
        what, none = f"the weights of {self.name}", [0] * len(self.parents)
        own = {str(state): x for state, x in (biases or {}).items()}
        listed = {**{s: none for s in biases or {} if str(s) not in map(str, weights)}, **weights}
        by_parent = {s: per_parent(x, self.parents, what) for s, x in listed.items()}
        self._read({s: (own.get(str(s), 0), *x) for s, x in by_parent.items()})

    @property
    def biases(self) -> Mapping[State, Entry]:
        """The constant term of each state's score.

        Examples
        --------
        >>> SoftmaxCPD("Y", ["A"], {1: ["u"], 2: ["v"]}, biases={2: "b"}).biases
        {1: 0, 2: b}
        """
        return {state: weights[0] for state, weights in self._scores.items()}

    @property
    def weights(self) -> Mapping[State, Mapping[str, Weight]]:
        """For each state of the child, each parent's weight.

        Examples
        --------
        >>> SoftmaxCPD("Y", ["A"], {1: ["u"], 2: ["v"]}).weights
        {1: {'A': u}, 2: {'A': v}}
        """
        return {s: dict(zip(self.parents, x[1:], strict=True)) for s, x in self._scores.items()}

    def __repr__(self) -> str:
        shown = _mapped(self._scores, show).items()
        weights, biases = {s: list(x[1:]) for s, x in shown}, {s: x[0] for s, x in shown}
        return f"SoftmaxCPD({self.child!r}, {list(self.parents)!r}, {weights!r}, {biases!r})"
