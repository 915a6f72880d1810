"""The connectives and operations of a formal statement, each with the way it is written."""

import operator
from collections.abc import Callable

from pgmsym.notation import Structure
from pgmsym.notation.graph import as_graph
from pgmsym.theorems.engine.formulas import Fails, Holds
from pgmsym.theorems.engine.terms import Call, Deferred, Variable, written


def _operation(function: Callable[..., object], pattern: str) -> Callable[..., Deferred]:
    """Make the builder of a term that applies this function, and that reads as this pattern."""
    return lambda *operands: Call(function, operands, (), pattern)


equal = _operation(operator.eq, "{} = {}")
differ = _operation(operator.ne, "{} != {}")
times = _operation(operator.mul, "{} * {}")
iff = _operation(lambda a, b: bool(a) == bool(b), "({}) if and only if ({})")
implies = _operation(lambda a, b: not a or bool(b), "if {}, then {}")
both = _operation(lambda a, b: bool(a and b), "{} and {}")
no = _operation(operator.not_, "not {}")
among = _operation(lambda member, collection: member in collection, "{} is in {}")
size = _operation(len, "len({})")


def series(template: str, joint: str, last: Variable, first: int = 1) -> Deferred:
    """The text ``X1, ..., Xk``, from the template ``X{i}``."""

    def spelled(n: int) -> str:
        return joint.join(template.format(i=i) for i in range(first, n + 1))

    ends = template.format(i=first), template.format(i="{0}")
    return Call(spelled, (last,), (), f"{joint}...{joint}".join(ends))


def structure(kind: str, graph: object) -> Deferred:
    """A claim such as ``imap(G)``. It is built and not spelled, since graphs are slow to parse."""
    return Call(lambda g: Structure(kind, as_graph(g)), (graph,), (), f"{kind}({written(graph)})")


def negated(formula: Holds) -> Fails:
    """The formula that the same claim fails somewhere."""
    return Fails(**vars(formula))
