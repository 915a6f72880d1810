"""The connectives and operations of a formal statement, each with the way it is written."""

import operator

from pgmsym.notation import Structure
from pgmsym.notation.graph import as_graph
from pgmsym.theorems.engine.formulas import Fails, Holds
from pgmsym.theorems.engine.terms import Call, Deferred, Variable, call, written


def equal(left: object, right: object) -> Deferred:
    return Call(operator.eq, (left, right), (), "{} = {}")


def differ(left: object, right: object) -> Deferred:
    return Call(operator.ne, (left, right), (), "{} != {}")


def times(left: Deferred, right: Deferred) -> Deferred:
    return Call(operator.mul, (left, right), (), "{} * {}")


def iff(left: Deferred, right: Deferred) -> Deferred:
    return Call(lambda a, b: bool(a) == bool(b), (left, right), (), "({}) if and only if ({})")


def implies(left: Deferred, right: Deferred) -> Deferred:
    return Call(lambda a, b: not a or bool(b), (left, right), (), "if {}, then {}")


def both(left: Deferred, right: Deferred) -> Deferred:
    return Call(lambda a, b: bool(a and b), (left, right), (), "{} and {}")


def no(term: Deferred) -> Deferred:
    return Call(operator.not_, (term,), (), "not {}")


def among(member: object, collection: object) -> Deferred:
    return Call(operator.contains, (collection, member), (), "{1} is in {0}")


def size(term: Deferred) -> Deferred:
    return call(len, term)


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
