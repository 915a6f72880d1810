"""Text to frozen values. Nothing in the text is ever run."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from flint import fmpq

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Formula, Independence, Not, Relation, Structure, mentions
from pgmsym.logic.names import LACKING, as_names, read_name
from pgmsym.logic.terms import Apply, Event, Probability, Sum, Symbol, Term
from pgmsym.notation.grammar import PERP, QUOTES, STRUCTURE, located, parse, require_small
from pgmsym.notation.graph import Graph, read_tree
from pgmsym.notation.limits import MAX_DEPTH, within_limits
from pgmsym.notation.numbers import read_decimal

if TYPE_CHECKING:
    from lark import Token, Tree

_SPELLINGS = {"==": "=", "≠": "!=", "≤": "<=", "≥": ">="}


def parse_claim(text: str | Formula) -> Formula:
    """Read an independence, a dependence, an identity, a comparison or a structure claim.

    Parameters
    ----------
    text
        The claim, as it is written on a board. One that has already been read is given back.

    Returns
    -------
    Formula
        A frozen value, which prints as text that reads back as itself.

    Raises
    ------
    InputError
        If the text is not a claim, or can be read in two ways.

    Examples
    --------
    >>> parse_claim("(B ⊥ {A} | C)")
    parse_claim('A _|_ B | C')
    """
    if isinstance(text, Formula):
        return text
    if not isinstance(text, str):
        raise InputError(f"A claim is text such as 'A _|_ B | C', not {type(text).__name__}.")
    claim = _claim(text)
    words = {word for pair in mentions(claim) for word in pair if word is not None}
    object.__setattr__(claim, "bare", frozenset(words - quoted_in(text)))
    return claim


def bare_in(claims: Sequence[Formula]) -> frozenset[str]:
    """Find the names and states that were written bare in each claim that has them."""
    words = [({x for pair in mentions(claim) for x in pair}, claim.bare) for claim in claims]
    exact = set[str | None]().union(*(every - bare for every, bare in words))
    return frozenset[str]().union(*(bare for _, bare in words)) - exact


def quoted_in(text: str) -> set[str]:
    """Find the names and states that the text puts in quotes."""
    return {read_name(token) for token in QUOTES.findall(text)}


def _claim(text: str) -> Formula:
    if re.search(PERP, QUOTES.sub("", require_small(text))):
        return _independence(parse(text, "independence"))
    if re.match(STRUCTURE, text.lstrip()):
        kind, tree = _children(parse(text, "structure"))
        nodes, arrows, lines = read_tree(tree)
        return Structure(kind[:-1].strip(), Graph(nodes=set(nodes), arrows=arrows, lines=lines))
    left, op, right = _children(parse(text, "relation"))
    return Relation(_term(left, text), _SPELLINGS.get(op, str(op)), _term(right, text))


def parse_query(text: str) -> Probability:
    """Read ``L=1 | I=1``, with or without ``P( )`` around it."""
    if not isinstance(text, str):
        raise InputError(f"A query is text such as 'A=1 | B=0', not {type(text).__name__}.")
    return _probability(parse(text, "query"))


@lru_cache(maxsize=1024)
def parse_expression(text: str) -> Term:
    return _term(_children(parse(text, "entry"))[0], text)


def _term(tree: Tree[Token], text: str) -> Term:
    return within_limits(_expression(tree, text))


def _children(tree: Tree[Token]) -> list[Any]:
    return tree.children


def _event(tree: Tree[Token]) -> Event:
    pairs = ([read_name(token) for token in item.children] for item in _children(tree))
    return tuple((name, label[0] if label else None) for name, *label in pairs)


def _probability(tree: Tree[Token]) -> Probability:
    return Probability(*map(_event, _children(tree)))


def _independence(tree: Tree[Token]) -> Formula:
    parts = _children(tree)
    denied = isinstance(parts[0], str)
    left, right, *rest = parts[denied:]
    given = _event(rest[0]) if rest else ()
    x, y = ([read_name(token) for token in side.children] for side in (left, right))
    context = [(name, label) for name, label in given if label is not None]
    claim = Independence(x, y, [name for name, label in given if label is None], context)
    return Not(claim) if denied else claim


def _negative(x: Term) -> Term:
    return -x if isinstance(x, fmpq) else Apply("neg", (x,))


def _product(factors: list[Term]) -> Term:
    return factors[0] if len(factors) == 1 else Apply("mul", tuple(factors))


def _quotient(top: Term, bottom: Term) -> Term:
    if isinstance(top, fmpq) and isinstance(bottom, fmpq) and bottom:
        return top / bottom
    return Apply("div", (top, bottom))


def _function(token: Token, operands: list[Term], text: str) -> Term:
    name = token[:-1].strip()
    if name in LACKING:
        message = f"There is no function {name}. If this is a name, put it in quotes."
        raise located(message, text, token.start_pos or 0)
    if len(operands) > 1:
        raise located(f"{name} takes one argument.", text, token.start_pos or 0)
    if name == "tan":
        return Apply("div", (Apply("sin", (*operands,)), Apply("cos", (*operands,))))
    return Apply({"ln": "log", "Abs": "abs"}.get(name, name), (*operands,))


def _expression(tree: Tree[Token], text: str, depth: int = 0) -> Term:
    if depth > MAX_DEPTH:
        raise InputError(f"The expression is nested more than {MAX_DEPTH} deep.")

    def read(part: Tree[Token]) -> Term:
        return _expression(part, text, depth + 1)

    match tree.data, _children(tree):
        case "number", [token]:
            return fmpq(*read_decimal(token).as_integer_ratio())
        case "name", [token]:
            return Symbol(read_name(token))
        case "probability", _:
            return _probability(tree)
        case "function", [name, *operands]:
            return _function(name, [read(each) for each in operands], text)
        case "signed", [sign, operand]:
            return read(operand) if sign == "+" else _negative(read(operand))
        case "beside", [term]:
            return read(term)
        case "power" | "beside", [base, _, exponent]:
            return Apply("pow", (read(base), read(exponent)))
        case "sum", [first, *rest]:
            pairs = zip(rest[::2], rest[1::2], strict=True)
            terms = [read(x) if sign == "+" else _negative(read(x)) for sign, x in pairs]
            return Apply("add", (read(first), *terms))
        case "summation", [*over, body]:
            parts = [
                Symbol(read_name(each)) if isinstance(each, str) else read(each) for each in over
            ]
            names = [part.name for part in parts if isinstance(part, Symbol)]
            if len(names) < len(parts):
                raise located("Write sum(variables, expression).", text, over[0].start_pos)
            return Sum(as_names(names, "a sum"), read(body))
        case _, [first, *rest]:
            factors, op = [read(first)], None
            for part in rest:
                if isinstance(part, str):
                    op = part
                elif op != "/":
                    factors.append(read(part))
                elif part.data == "beside":
                    message = "a / b c is ambiguous. Write a / (b c), or a c / b."
                    raise located(message, text, getattr(op, "start_pos", 0))
                else:
                    factors = [_quotient(_product(factors), read(part))]
            return _product(factors)
    raise AssertionError(f"the grammar has a rule {tree.data} that nothing reads")
