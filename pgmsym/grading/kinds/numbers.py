"""Answers that are exact numbers, closed forms, or tables of them."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Context, Decimal
from functools import reduce
from operator import add, mul, neg, truediv
from random import Random
from typing import Any

import sympy
from flint import arb, ctx, fmpq

from pgmsym.errors import InputError
from pgmsym.grading.keys import Key
from pgmsym.grading.kinds.base import THEREFORE, Kind, items, known, right_side
from pgmsym.grading.marks import HALF, Mark, Undecided, averaged, faulty, right
from pgmsym.logic.names import as_names
from pgmsym.logic.terms import ARITY, Apply, Symbol, Term, subterms
from pgmsym.models.core.entries import read_entry, show
from pgmsym.notation.parser import parse_expression

BITS, DIGITS, POINTS = 800, 50, 3
ROUNDINGS = range(2, 9)
GUESSES = ("0", "1", "1/2")
_CONSTANTS: Mapping[str, Callable[[], Any]] = {"pi": arb.pi, "e": arb.const_e, "E": arb.const_e}
_OPERATIONS: Mapping[str, Callable[..., Any]] = {
    "add": lambda *terms: reduce(add, terms),
    "mul": lambda *factors: reduce(mul, factors),
    "neg": neg,
    "div": truediv,
    "pow": pow,
    "abs": abs,
    "sigmoid": lambda a: 1 / (1 + (-a).exp()),
    "logit": lambda a: (a / (1 - a)).log(),
}


def read_value(text: str, symbols: tuple[str, ...]) -> Term:
    if re.fullmatch(r"\s*-?\d+,\d+\s*", text):
        raise InputError("Write a decimal with a point, or better a fraction, as in 3/8.")
    if found := re.search(r"(?<![\w.])([2-9]|[1-9][0-9])e([-+][12])(?![0-9])", text):
        raise InputError(f"For {found[0]}, write {found[1]}*e{found[2]}, or a plain decimal.")
    expression = parse_expression(right_side(text))
    for part in subterms(expression):
        if not isinstance(part, fmpq | Symbol | Apply):
            raise InputError(f"Work out {part}. The answer may hold no P(...) and no sum(...).")
        if isinstance(part, Apply) and part.op not in ("add", "mul", *ARITY):
            raise InputError(f"Work out {part}.")
        if isinstance(part, Symbol) and part.name not in _CONSTANTS:
            if not symbols:
                raise InputError(f"The answer is a number, so it cannot hold {part}.")
            known([part.name], symbols, "symbol")
    return expression


def _ball(expression: Term, at: Mapping[str, Any]) -> Any:
    match expression:
        case fmpq():
            return arb(expression)
        case Symbol(name):
            return at[name] if name in at else _CONSTANTS[name]()
        case Apply(op, operands):
            balls = [_ball(each, at) for each in operands]
            return _OPERATIONS[op](*balls) if op in _OPERATIONS else getattr(balls[0], op)()
    raise InputError(f"{expression} is no number.")


def values(expression: Term, symbols: tuple[str, ...]) -> list[Decimal] | None:
    """At fixed points with each symbol between 0 and 1/2. None if it has no value at one."""
    found = []
    with ctx.workprec(BITS):
        for point in range(POINTS if symbols else 1):
            draws = {name: Random(f"{point} {name}").randrange(2**60, 2**63) for name in symbols}
            ball = _ball(expression, {name: arb(fmpq(k, 2**64)) for name, k in draws.items()})
            if not ball.is_finite() or not abs(ball) < arb(10) ** 1000:
                return None
            if not abs(ball) > arb(10) ** -150:
                ball = arb(0) if abs(ball) < arb(10) ** -149 else ball
            if ball != 0 and ball.rel_accuracy_bits() < 5 * DIGITS:
                raise Undecided(f"{str(expression)[:80]} could not be worked out closely enough.")
            found.append(Decimal(ball.mid().str(DIGITS + 20, radius=False)))
    return found


def _rounded(numbers: list[Decimal], digits: int) -> str:
    context = Context(prec=digits, rounding="ROUND_HALF_UP")
    return f"{digits}: " + " ".join(str(context.normalize(each) or 0) for each in numbers)


def key_entries(value: Any, symbols: tuple[str, ...], label: str = "") -> list[str]:
    text = value if isinstance(value, str) else show(read_entry(value, {}, "the key"))
    if (numbers := values(read_value(text, symbols), symbols)) is None:
        raise InputError(f"The key {text} has no value when each symbol is between 0 and 1/2.")
    precisions = DIGITS, *(() if symbols else ROUNDINGS)
    return [label + _rounded(numbers, digits) for digits in precisions]


def symbols_in(keys: list[Any], given: Any) -> tuple[str, ...]:
    found = {s.name for k in keys if isinstance(k, sympy.Expr) for s in k.free_symbols}
    parts = (p for k in keys if isinstance(k, str) for p in subterms(parse_expression(k)))
    found |= {p.name for p in parts if isinstance(p, Symbol) and p.name not in _CONSTANTS}
    return tuple(sorted(found.union(as_names(given, "the symbols"))))


def _start(label: str) -> str:
    """The pattern of a label with any spacing, and then its colon or equals sign."""
    return r"\s*".join([*map(re.escape, "".join(label.split())), "[:=]"])


def _is_closed(text: str) -> bool:
    return text.count("(") == text.count(")")


@dataclass(frozen=True)
class _Numeric(Kind):
    key: Any
    symbols: Any = ()
    digits: int | None = None

    def _mark(self, answer: Term, label: str = "") -> Mark:
        if (numbers := values(answer, self.symbols)) is None:
            return faulty("has no value", f"{answer} has no value.")
        if label + _rounded(numbers, self.digits or DIGITS) in self.key:
            return right()
        written = len(Context(prec=DIGITS).normalize(numbers[0]).as_tuple().digits)
        if written in ROUNDINGS and label + _rounded(numbers, written) in self.key:
            wanted = f"{self.digits} digits" if self.digits else "the exact value"
            return faulty("rounded", f"{float(numbers[0]):g} is close, but give {wanted}.", HALF)
        return faulty("a wrong value", f"{answer} is not the value.")

    def _canonical(self, answer: Term) -> str:
        return _rounded(values(answer, self.symbols) or [], self.digits or DIGITS)

    @property
    def _each(self) -> str:
        if self.digits:
            return f"a decimal with {self.digits} significant digits"
        if self.symbols:
            symbols = ", ".join(f"`{s}`" for s in self.symbols)
            return f"a formula in {symbols}, with `*` for products"
        return "an exact number, such as `12`, `3/8` or `log(2)`"


@dataclass(frozen=True)
class Number(_Numeric):
    """An answer that is a number, or a closed form in some symbols, written in any way.

    It is compared with the key to 50 digits, with symbols at three fixed points between 0 and 1/2.

    Parameters
    ----------
    key : number, str or sympy expression
        The right value.
    symbols : str or iterable of str, optional
        Symbols that the answer may hold, besides those of the key.
    digits : int, optional
        Ask for a decimal with this many significant digits, from 2 to 8. Otherwise a rounded
        decimal gets half.

    Examples
    --------
    >>> kind = Number("1 - (1 - p)^2")
    >>> kind.mark(kind.read("2*p - p^2"))
    Right.
    """

    title = "an exact number"

    def __post_init__(self) -> None:
        if not isinstance(self.key, Key):
            symbols = symbols_in([self.key], self.symbols)
            self._set(key=Key.of(key_entries(self.key, symbols)), symbols=symbols)

    @property
    def form(self) -> str:
        return f"Write {self._each}."

    def read(self, text: str) -> Term:
        return read_value(text, self.symbols)

    def canonical(self, answer: Term) -> str:
        return self._canonical(answer)

    def mark(self, answer: Term) -> Mark:
        return self._mark(answer)

    def guesses(self) -> Iterator[str]:
        yield from (*GUESSES, *self.symbols)


@dataclass(frozen=True)
class Table(_Numeric):
    """An answer that is several labelled values. Each is marked as a `Number`, for an equal share.

    Parameters
    ----------
    key : mapping of str to value
        Each label, with its right value.
    symbols, digits : optional
        As for `Number`.
    labels : tuple of str, optional
        Leave this out. It is taken from the key, and kept for when the key is sealed.

    Examples
    --------
    >>> kind = Table({"P(A=0)": "1/3", "P(A=1)": "2/3"})
    >>> kind.mark(kind.read("P(A=0) = 1/3; P(A=1) = 1/3"))
    Partly right (50%). P(A=1): 1/3 is not the value.
    """

    title = "a table"
    labels: Any = ()

    def __post_init__(self) -> None:
        if not isinstance(self.key, Key):
            symbols = symbols_in([*self.key.values()], self.symbols)
            entries = (e for k, v in self.key.items() for e in key_entries(v, symbols, f"{k}\0"))
            self._set(labels=tuple(self.key), key=Key.of(entries), symbols=symbols)

    @property
    def form(self) -> str:
        lines = "\n".join(f"    {label}: ..." for label in self.labels)
        return f"Fill in each line with {self._each}.\n\n{lines}"

    def read(self, text: str) -> dict[str, Term]:
        # Labelled lines in any order, or else the bare values in order.
        if not re.search("[:=]", text):
            bare = items(text, ";\n,")
            if len(bare) != len(self.labels):
                raise InputError(f"This needs {len(self.labels)} values, and has {len(bare)}.")
            return {k: read_value(v, self.symbols) for k, v in zip(self.labels, bare, strict=True)}
        found: dict[str, str] = {}
        for label, value in (pair for line in items(text) for pair in self._labelled(line)):
            if label in found:
                raise InputError(f"{label} is given twice.")
            if value.strip(" ."):
                found[label] = value
        for label in (each for each in self.labels if each not in found):
            if any(re.search(rf"(?:^|[\d)=,])\s*{_start(label)}", text) for text in found.values()):
                raise InputError(f"Put {label} at the start of a line of its own.")
        return {label: read_value(value, self.symbols) for label, value in found.items()}

    def _labelled(self, line: str) -> Iterator[tuple[str, str]]:
        """Give each label of a line with its value. A comma or a word may lead to the next."""
        longest = sorted(self.labels, key=len, reverse=True)
        while line:
            starts = ((each, re.match(_start(each), line)) for each in longest)
            label, start = next((pair for pair in starts if pair[1]), ("", None))
            if start is None:
                raise InputError(f"Start {line[:40]!r} with one of: {'; '.join(self.labels)}.")
            rest = line[start.end() :]
            others = "|".join(_start(each) for each in longest if each != label) or "(?!)"
            joints = re.finditer(rf"(?i:,|\.\s|\b(?:and|{THEREFORE})\b)\s*(?={others})", rest)
            end = next((each for each in joints if _is_closed(rest[: each.start()])), None)
            value, line = (rest[: end.start()], rest[end.end() :]) if end else (rest, "")
            yield label, value.rstrip(" ,.")

    def canonical(self, answer: dict[str, Term]) -> str:
        return str(sorted((label, self._canonical(value)) for label, value in answer.items()))

    def mark(self, answer: dict[str, Term]) -> Mark:
        gap = faulty("left a cell empty", "It is missing.")
        marks = {k: self._mark(answer[k], f"{k}\0") if k in answer else gap for k in self.labels}
        return averaged([*marks.items()])

    def guesses(self) -> Iterator[str]:
        yield from ("; ".join([value] * len(self.labels)) for value in GUESSES)
