"""Symbols in a formula that may be made of its variables, or of other symbols."""

from collections.abc import Collection, Iterable

from pgmsym.errors import InputError
from pgmsym.logic.names import quote, spell, spell_all
from pgmsym.logic.terms import Apply, Symbol, Term, applications, subterms, symbols_in
from pgmsym.notation.ambiguity.names import SMALL, arguments_of, folded, split_into

_GREEK = frozenset({"mu", "nu", "pi", "xi", "eta", "tau", "rho", "phi", "psi", "chi", "beta"})
_WEIGHTS = frozenset({"J", "h", "W", "w", "b"})  # As in J(A,B), which `ising` and `rbm` write.


def require_no_exclusive_or(formula: Term, variables: Collection[str]) -> None:
    """Refuse one variable to the power of another, since A^B is how programs write xor."""
    for part in subterms(formula):
        match part:
            case Apply("pow", (Symbol(a), Symbol(b))) if a in variables and b in variables:
                a, b = spell(a), spell(b)
                raise InputError(
                    f"{a}^{b} may be an exclusive or. For that, write {a} + {b} - 2*{a}*{b}. For "
                    f"a power, write {a}^(1*{b})."
                )


def require_plain_formula(formula: Term, variables: Collection[str], new: Collection[str]) -> None:
    """Refuse a new symbol that seems to be made of the formula's variables.

    A weight may be named after the variables that it multiplies, as in ``wAB*A*B``.
    """
    used = symbols_in(formula)
    unused = {folded(name): name for name in variables if name not in used}
    for name in sorted(new):
        mend = f"For a symbol of its own, write {quote(name)}."
        runs = (
            x for word in arguments_of(name) for x in [word, *_weighted_product(word, variables)]
        )
        if inside := [each for each in runs if each in variables]:
            if name.partition("(")[0] not in _WEIGHTS or not multiplies(formula, name, inside):
                raise InputError(
                    f"There is no function {name}. Write its formula out, or give the values as "
                    f"a table. {mend}"
                )
        elif parts := split_into(name, variables):
            raise InputError(f"{name} may be a product. For that, write {'*'.join(parts)}. {mend}")
        elif folded(name) in unused:
            raise InputError(f"{name} is not the variable {unused[folded(name)]}. {mend}")
        elif (parts := _weighted_product(name, variables)) and not multiplies(
            formula, name, parts[1:]
        ):
            raise InputError(f"{name} may be a product. For that, write {'*'.join(parts)}. {mend}")
    if new and variables and used.isdisjoint(variables) and len(used) > 1:
        raise InputError(
            f"The formula has none of the variables {spell_all(variables)}. If it is meant to be "
            "constant, put its symbols in quotes."
        )


def _weighted_product(name: str, variables: Collection[str]) -> list[str]:
    """Split a name such as wAB or betaX into a weight and the variables that follow or lead it."""
    for at in range(1, len(name)) if "_" not in name else ():
        for weight, rest in ((name[:at], name[at:]), (name[at:], name[:at])):
            parts = [rest] if rest in variables else split_into(rest, variables)
            short = SMALL.fullmatch(weight.lower()) and name not in _GREEK and len(weight) <= 2
            word = name.startswith(weight) and weight.islower() and rest[0].isupper()
            if parts and (short or word):
                return [weight, *parts]
    return []


def multiplies(formula: Term, weight: str, variables: Collection[str]) -> bool:
    """Say whether the weight stands in one product or power with all of the variables."""
    holding = (x for x in applications(formula, "mul", "pow") if Symbol(weight) in x.operands)
    return any(symbols_in(x).issuperset(variables) for x in holding)


def require_no_products(symbols: Collection[str], written: Iterable[str]) -> None:
    """Refuse a symbol such as pq that was written as text in a model that has both p and q."""
    letters = {name for name in symbols if SMALL.fullmatch(name.lower())}
    for name in sorted(written) if letters else ():
        if name not in _GREEK and len(set(parts := split_into(name, letters))) > 1:
            raise InputError(
                f"{name} may be a product of this model's symbols. For that, write "
                f"{'*'.join(parts)}. For a symbol of its own, write {'_'.join(parts)}."
            )
