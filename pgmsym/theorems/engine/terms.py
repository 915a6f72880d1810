"""The terms of a formal statement. Each can be written out, and evaluated."""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from pgmsym.errors import InputError
from pgmsym.notation import Formula, Graph


class Deferred:
    """An expression that is evaluated later. ``G.parents(v)`` is a term if ``G`` is one."""

    def __getattr__(self, name: str) -> "Deferred":
        if name.startswith("_"):
            raise AttributeError(name)
        return Call(getattr, (self, name), (), f"{{0}}.{name}")

    def __call__(self, *arguments: object) -> "Deferred":
        places = ", ".join("{}" for _ in arguments)
        return Call(operator.call, (self, *arguments), (), f"{{}}({places})")

    def __bool__(self) -> bool:
        raise InputError(f"{written(self)} is a term, and has no truth value until it is checked.")


@dataclass(frozen=True, eq=False)
class Variable(Deferred):
    """A variable of a formal statement, for `ForAll` to bind.

    Parameters
    ----------
    symbol : str
        How it is written.

    Examples
    --------
    >>> print(written(Variable("G").parents("A")))
    G.parents("A")
    """

    symbol: str


@dataclass(frozen=True, eq=False)
class Call(Deferred):
    """A function of terms. The last arguments go by the `keywords`. `pattern` is how it reads."""

    function: Callable[..., Any]
    arguments: tuple[object, ...]
    keywords: tuple[str, ...]
    pattern: str


@dataclass(frozen=True)
class Binding:
    """The values of the variables, and the last value of each call, which a loop may use again."""

    values: Mapping[str, object] = field(default_factory=dict)
    last: dict[Call, tuple[list[Any], object]] = field(default_factory=dict)


def call(function: Callable[..., Any], /, *arguments: object, **keywords: object) -> Deferred:
    """Apply a named function to terms, in a formal statement.

    Parameters
    ----------
    function : callable
        It is written by its name, so a lambda is refused.
    *arguments, **keywords
        Terms, plain values, or lists of them.

    Returns
    -------
    Term
        The call, which is not made until the statement is checked.

    Examples
    --------
    >>> from pgmsym.graphs import moralize
    >>> print(written(call(moralize, Variable("G"))))
    moralize(G)
    """
    name = getattr(function, "__name__", "")
    if not name.isidentifier():
        raise InputError("A formal statement calls functions by name. Define this one with def.")
    places = ", ".join([*("{}" for _ in arguments), *(f"{key}={{}}" for key in keywords)])
    return Call(function, (*arguments, *keywords.values()), tuple(keywords), f"{name}({places})")


def text(template: str, *arguments: object) -> Deferred:
    """Text, such as a claim, with the value of a term in each pair of braces."""
    return Call(template.format, arguments, (), template)


def once(term: Deferred) -> Deferred:
    """A term with no variable, whose value is kept from one member of a family to the next."""
    return Call(partial(evaluate, term, Binding()), (), (), written(term))


def evaluate(term: object, binding: Binding) -> Any:
    """The value of a term, or of a list of terms. Anything else stands for itself."""
    if isinstance(term, Variable):
        if term.symbol not in binding.values:
            raise InputError(f"No ForAll binds the variable {term.symbol}.")
        return binding.values[term.symbol]
    if isinstance(term, list):
        return [evaluate(each, binding) for each in term]
    if not isinstance(term, Call):
        return term
    values = [evaluate(each, binding) for each in term.arguments]
    if term not in binding.last or not all(map(operator.is_, values, binding.last[term][0])):
        count = len(values) - len(term.keywords)
        keywords = dict(zip(term.keywords, values[count:], strict=True))
        value = term.function(*values[:count], **keywords)
        binding.last[term] = values, list(value) if isinstance(value, Iterator) else value
    return binding.last[term][1]


def written(term: object, *, quoted: bool = False) -> str:
    """A term as text. As the argument of a function, text is `quoted`."""
    match term:
        case Variable(symbol):
            return symbol
        case Call(function, arguments, _, pattern):
            is_text = function == pattern.format
            said = pattern.format(*(written(each, quoted=not is_text) for each in arguments))
            return f'"{said}"' if quoted and is_text else said
        case list() | tuple():
            return f"[{', '.join(written(each, quoted=True) for each in term)}]"
        case set() | frozenset():
            return f"{{{', '.join(sorted(written(each, quoted=True) for each in term))}}}"
    if isinstance(term, str | Graph | Formula):
        return f'"{term}"' if quoted else str(term)
    return getattr(term, "__name__", None) or repr(term)


def functions_in(term: object) -> Iterator[Callable[..., Any]]:
    """Each function that a term, or a list of terms, calls."""
    if isinstance(term, Call):
        yield term.function
        term = term.arguments
    for each in term if isinstance(term, list | tuple) else ():
        yield from functions_in(each)
