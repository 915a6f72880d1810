"""At which values of its symbols a model has an independence."""

from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from math import prod
from typing import Any

import sympy

from pgmsym.analysis.independences import model_of
from pgmsym.checking.checker import BUDGET
from pgmsym.checking.statements import build_question
from pgmsym.errors import InputError, LimitError
from pgmsym.logic.names import spell, spell_event
from pgmsym.models import BayesianNetwork, Model
from pgmsym.models.core.entries import Entry, show
from pgmsym.models.core.inference import to_sympy
from pgmsym.models.core.model import lowered
from pgmsym.models.core.states import Row
from pgmsym.notation import Independence, parse_claim
from pgmsym.notation.graph import GraphLike
from pgmsym.semantics.differences import differences
from pgmsym.semantics.evaluate import ExactEvaluator
from pgmsym.work import Work

MOST_TERMS = 2_000


@dataclass(frozen=True)
class Vanishing:
    """What `when_independent` found: the values at which an independence holds.

    At an admissible value, it holds just when one of the factors is 0, or all the rest are. With no
    factors and no rest, it holds always or never.

    Attributes
    ----------
    claim : Independence
        The independence.
    always : bool
        Whether it holds at every value.
    factors : tuple of sympy.Expr
        The irreducible factors that its polynomials share.
    meanings : tuple of str
        What it means for each factor to be 0, or an empty string.
    rest : tuple of sympy.Expr
        What is left of those polynomials.

    Examples
    --------
    >>> when_independent("A _|_ B", "A -> B").meanings
    ('A is constant', 'A is constant', 'B ignores A')
    """

    claim: Independence
    always: bool
    factors: tuple[Entry, ...] = ()
    meanings: tuple[str, ...] = ()  # Of each factor, in words, where there are any.
    rest: tuple[Entry, ...] = ()

    def __str__(self) -> str:
        if self.always or not (self.factors or self.rest):
            return f"{self.claim} holds at {'every' if self.always else 'no'} admissible value."
        pairs = zip(self.factors, self.meanings, strict=True)
        noted = ((show(factor), meaning and f"  ({meaning})") for factor, meaning in pairs)
        lines = [f"{factor} = 0{note}" for factor, note in noted]
        lines += ["\n    and ".join(f"{show(each)} = 0" for each in self.rest)] if self.rest else []
        heading = f"{self.claim} holds just when{' one of these does' * (len(lines) > 1)}:"
        return "\n  ".join([heading, *lines])


def when_independent(claim: str | Independence, model: "Model | GraphLike") -> Vanishing:
    """Find the parameters at which an independence holds, by factoring polynomials.

    A polynomial that is not 0 vanishes only on a set of measure zero. So unless the claim always
    holds, almost no choice of free parameters has it.

    Parameters
    ----------
    claim : Independence or str
        The independence.
    model : Model, Graph or str
        A graph stands for the network on it in which every table is free.

    Returns
    -------
    Vanishing

    Raises
    ------
    InputError
        If the polynomials are too large.

    Examples
    --------
    >>> print(when_independent("A _|_ C", "A -> B -> C"))
    A _|_ C holds just when one of these does:
      1 - theta_A(1) = 0  (A is constant)
      theta_A(1) = 0  (A is constant)
      -theta_B(1|A=0) + theta_B(1|A=1) = 0  (B ignores A)
      -theta_C(1|B=0) + theta_C(1|B=1) = 0  (C ignores B)
    """
    own = model_of(model)
    parsed = (question := build_question(parse_claim(claim), own, (), False)).claim
    if not isinstance(parsed, Independence) or question.model is None:
        raise InputError(
            f"This needs an independence of the model's variables, and {parsed} is not one."
        )
    form = lowered(own)
    evaluator = ExactEvaluator(form.exact, Work(BUDGET))
    algebra = evaluator.algebra
    try:
        gaps = [each.value for each in differences(evaluator, parsed) if each.value]
        polynomials = [algebra.strip_nonzero_factors(x) for x in gaps]
        if any(len(f) > MOST_TERMS for f in polynomials):
            raise LimitError(f"a polynomial has more than {MOST_TERMS:,} terms")
    except LimitError as error:
        raise InputError(f"This model is too large to show when {parsed} holds: {error}.") from None
    if not polynomials:
        return Vanishing(parsed, always=True)
    common = reduce(lambda f, g: f.gcd(g), polynomials)

    def parts(f: Any) -> list[Entry]:
        """The irreducible factors that can be 0."""
        found = (algebra.ratio(g if g.coeffs()[-1] > 0 else -g) for g, _ in f.factor()[1])
        return [to_sympy(x, form) for x in found if 0 in algebra.signs(x)]

    factors = sorted(parts(common), key=lambda x: (sorted(map(str, x.free_symbols)), str(x)))
    rest = dict.fromkeys(sympy.Mul(*parts(f / common)) for f in polynomials)
    meanings = tuple(_meaning(factor, own) for factor in factors)
    others = () if sympy.S.One in rest else tuple(rest)
    return Vanishing(parsed, False, tuple(factors), meanings, others)


def _meaning(factor: Entry, model: Model) -> str:
    """Say in words when a factor is an entry of a CPD, or the gap between two of its rows."""

    def is_it(entry: Entry) -> bool:
        is_alike = entry != 0 and entry.free_symbols == factor.free_symbols
        return bool(is_alike and sympy.cancel(entry / factor).is_number)

    for name, cpd in model.cpds.items() if isinstance(model, BayesianNetwork) else ():
        if prod(len(model.states[v]) for v in (name, *cpd.parents)) > 64:
            continue
        rows, binary = cpd.rows, len(model.states[name]) == 2
        for given, row in rows.items():
            for state, entry in zip(model.states[name], row, strict=True):
                if is_it(entry):
                    what = "constant" if binary else f"never {state}"
                    return f"{spell(name)} is {what}{_when(cpd.parents, given)}"
        for a, b in combinations(rows, 2) if binary else ():
            parent, *others = (v for v, x, y in zip(cpd.parents, a, b, strict=True) if x != y)
            if not others and len(model.states[parent]) == 2 and is_it(rows[a][1] - rows[b][1]):
                return f"{spell(name)} ignores {spell(parent)}{_when(cpd.parents, a, parent)}"
    return ""


def _when(parents: tuple[str, ...], given: Row, ignored: str | None = None) -> str:
    context = spell_event((v, s) for v, s in zip(parents, given, strict=True) if v != ignored)
    return context and f" when {context}"
