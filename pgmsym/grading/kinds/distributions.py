"""Answers that build a distribution in which some claims hold and others fail."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any

import sympy

from pgmsym.checking import check
from pgmsym.errors import InputError
from pgmsym.grading.kinds.base import Kind, holds, items, known, reason
from pgmsym.grading.kinds.facts import claims
from pgmsym.grading.marks import Mark, faulty, right
from pgmsym.logic.formulas import Formula, Independence, Relation, Structure, mentions, with_atoms
from pgmsym.logic.names import as_names, read_name, spell, spell_all
from pgmsym.logic.terms import Symbol, Term, substitute
from pgmsym.models import Joint, Model
from pgmsym.models.core.entries import Entry, read_entry, show
from pgmsym.models.core.factor import read_assignment
from pgmsym.notation import parse_claim
from pgmsym.notation.parser import parse_expression
from pgmsym.notation.reading.claims import read_claims

MOST_ROWS = 300


def _judged(model: Model, holding: Sequence[str], failing: Sequence[str], positive: bool) -> Mark:
    """Mark a distribution by the first thing that it does not meet."""
    if positive:
        cells = model.prob(spell_all(model.states)).table
        for row in (row for row, p in cells.items() if p == 0):
            where = ", ".join(f"{spell(v)}={s}" for v, s in zip(model.states, row, strict=True))
            return faulty("not positive", f"It must be positive, but P({where}) = 0.")
    for claim, wanted in [(c, True) for c in holding] + [(c, False) for c in failing]:
        try:
            verdict = check(claim, model, method="exact")
        except InputError as error:
            return faulty("a claim has no meaning in it", str(error))
        if verdict.vacuous:
            return faulty("a claim has no meaning in it", f"The context of {claim} is impossible.")
        if holds(verdict) and not wanted:
            return faulty("what must fail holds", f"{claim} must fail, but it holds.")
        if wanted and not verdict:
            feedback = f"{claim} must hold, but it fails.\n{reason(verdict)}"
            return faulty("what must hold fails", feedback)
    return right()


def _number(text: str, what: str) -> Entry:
    if not (value := read_entry(text, {}, what)).is_number:
        raise InputError(f"In {what}, {text!r} is not a number.")
    return value


@dataclass(frozen=True)
class Counterexample(Kind):
    """An answer that is any joint table in which some claims hold and others fail.

    Parameters
    ----------
    holding, failing : claim or iterable of claims
        The claims that must hold, and those that must fail.
    positive : bool, optional
        Whether every cell must be positive.
    names : iterable of str, optional
        The table's variables. By default they are those of the claims.
    most_states : int, optional
        The most states that a variable may have.

    Examples
    --------
    >>> kind = Counterexample(holding="A _|_ B", failing="A _|_ B | C")
    >>> kind.mark(kind.read("uniform: 000, 011, 101, 110"))
    Right.
    """

    title = "a counterexample"
    holding: Any
    failing: Any = ()
    positive: bool = False
    names: Any = ()
    most_states: int = 4

    def __post_init__(self) -> None:
        holding, failing = claims(self.holding), claims(self.failing)
        read = read_claims([*map(parse_claim, holding + failing)]).claims
        mentioned = {v for each in read for v, _ in mentions(each)}
        names = as_names(self.names or sorted(mentioned), "names")
        self._set(holding=holding, failing=failing, names=names)

    @property
    def form(self) -> str:
        size, states = len(self.names), ", ".join(map(str, range(self.most_states)))
        return (
            f"Write one line for each cell that is not 0: the states of {spell_all(self.names)}, "
            f"and then its probability or a whole-number weight, as in `{'0 ' * (size - 1)}1: 1/8`."
            f" States are among {states}. For equal weights, list the cells, as in "
            f"`uniform: {'0' * size}, {'0' * (size - 1)}1`."
        )

    def for_reading(self) -> Kind:
        return Counterexample((), names=self.names, most_states=self.most_states)

    def read(self, text: str) -> Joint:
        names, table = list(self.names), dict[tuple[int, ...], Entry]()
        if even := re.match(r"(?i)\s*(?:uniform(?: on| over)?|U)\s*[:{]?(?=[\s\d(])", text):
            listed = items(text[even.end() :].strip(" .}\n"), ",;\n")
            text = "\n".join(f"{cell}: 1" for cell in listed)
        lines = items(text)
        header = [read_name(word) for word in re.findall(r"[^\s,|:]+", lines[0])] if lines else []
        if set(header[: len(names)]) == set(names):
            names, lines = header[: len(names)], lines[1:]
        if not 0 < len(lines) <= MOST_ROWS:
            raise InputError(f"A table needs from 1 to {MOST_ROWS} rows. {self.form}")
        for line in lines:
            row, weight = self._row(line, names)
            if row in table:
                raise InputError(f"The cell in {line[:40]!r} is given twice.")
            table[row] = weight
        total = sympy.Add(*table.values())
        if total != 1 and not (total > 0 and all(p.is_Integer for p in table.values())):
            raise InputError(f"The probabilities sum to {show(total)}, not 1.")
        return Joint(self.names, {row: p / total for row, p in table.items() if p != 0})

    def _row(self, line: str, names: list[str]) -> tuple[tuple[int, ...], Entry]:
        parts = re.fullmatch(r"(.*)[:|](.*)", line) or re.fullmatch(r"(.*\))\s*=(.*)", line)
        parts = parts or re.fullmatch(r"(.*)[\s,](\S+)", line)
        cell = re.sub(r"^[Pp]?\((.*)\)$", r"\1", parts[1].strip()) if parts else ""
        if "=" in cell:
            known(labels := read_assignment(cell), names)
        else:
            digits = re.findall(r"[^\s,]", cell)
            labels = dict(zip(names, digits, strict=True)) if len(digits) == len(names) else {}
        allowed = [*map(str, range(self.most_states))]
        if not parts or len(labels) < len(names) or not set(labels.values()) <= set(allowed):
            raise InputError(
                f"{line[:40]!r} must give each of {spell_all(names)} a state among "
                f"{', '.join(allowed)}, and then a probability."
            )
        row = tuple(int(labels[v]) for v in self.names)
        return row, _number(parts[2], f"the row {line[:40]!r}")

    def canonical(self, answer: Joint) -> str:
        return str(sorted(answer.table.items()))

    def mark(self, answer: Joint) -> Mark:
        return _judged(answer, self.holding, self.failing, self.positive)

    def guesses(self) -> Iterator[str]:
        yield f"{'0' * len(self.names)}: 1"
        yield "uniform: " + ", ".join(map("".join, product("01", repeat=min(len(self.names), 8))))


@dataclass(frozen=True)
class Values(Kind):
    """An answer that is any values of a model's symbols at which some claims hold and others fail.

    Parameters
    ----------
    model : Model
        Each of its symbols needs a value.
    holding, failing : claim or iterable of claims
        The claims that must hold, and those that must fail. They may compare the symbols
        themselves, as in ``"p > 0"``.
    positive : bool, optional
        Whether the distribution must be positive.

    Examples
    --------
    >>> from pgmsym import BayesianNetwork, TableCPD
    >>> coin = BayesianNetwork("A", cpds=[TableCPD("A", [], ["1 - p", "p"])])
    >>> kind = Values(coin, holding="P(A=1) = 2 * P(A=0)")
    >>> kind.mark(kind.read("p = 2/3"))
    Right.
    """

    title = "values for the parameters"
    model: Any
    holding: Any
    failing: Any = ()
    positive: bool = False

    def __post_init__(self) -> None:
        self._set(holding=claims(self.holding), failing=claims(self.failing))

    @property
    def form(self) -> str:
        example = "; ".join(f"{spell(name)} = ..." for name in self.model.symbols)
        return f"Give each an exact value: `{example}`."

    def for_reading(self) -> Kind:
        return Values(self.model, ())

    def read(self, text: str) -> dict[str, Entry]:
        found = {}
        for line in items(text, ";\n,"):
            name, *value = items(line, "=:")
            known([name := read_name(name)], self.model.symbols, "symbol")
            if len(value) != 1 or name in found:
                raise InputError(f"Give {name} one value, as in: {name} = 1/3.")
            found[name] = _number(value[0].removesuffix("."), f"the value of {name}")
        for name in (each for each in self.model.symbols if each not in found):
            raise InputError(f"Give {name} a value too.")
        return dict(sorted(found.items()))

    def mark(self, answer: dict[str, Entry]) -> Mark:
        try:
            model = self.model.subs(answer)
        except InputError as error:
            return faulty("not a distribution", f"These values give no distribution. {error}")
        holding = [_put(claim, answer) for claim in self.holding]
        failing = [_put(claim, answer) for claim in self.failing]
        return _judged(model, claims(holding), claims(failing), self.positive)

    def guesses(self) -> Iterator[str]:
        for value in (0, 1, Fraction(1, 2)):
            yield "; ".join(f"{spell(name)} = {value}" for name in self.model.symbols)


def _put(text: str, values: dict[str, Entry]) -> str:
    def put(part: Term) -> Term:
        if isinstance(part, Symbol) and part.name in values:
            return parse_expression(show(values[part.name]))
        return part

    def atom(x: Independence | Relation | Structure) -> Formula:
        if not isinstance(x, Relation):
            return x
        return replace(x, left=substitute(x.left, put), right=substitute(x.right, put))

    return str(with_atoms(parse_claim(text), atom))
