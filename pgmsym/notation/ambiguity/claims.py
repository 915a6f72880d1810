"""Claims whose names, states or sums have a second reading on paper."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Formula, Independence, Not, Relation, mentions
from pgmsym.logic.names import quote, spell, spell_label, top_level_parts
from pgmsym.logic.terms import (
    Apply,
    Probability,
    Sum,
    Term,
    applications,
    free_variables,
    probabilities_in,
    subterms,
    symbols_in,
)
from pgmsym.notation.ambiguity.names import folded, require_plain_names

_NEGATIONS = ("not", "non", "no", "neg", "n")
_SUFFIX = re.compile(
    r"(.+?)(?:_?(?:bar|c|ᶜ|[0-9]+)|'+)"
)  # Of a complement, a value or a component.
_DIGITS, _MULTIPLE = re.compile(r"[0-9.]+"), re.compile(r"(?:[0-9.]+|[a-zα-ω](?=[A-Z]))(\D\w*)")
_EMPTY_SIGNS = ("0", "φ", "ϕ", "Φ", "phi")  # They are that only when they stand alone after a bar.
_SPELLED_CONNECTIVE = re.compile(r"(?<=\w)_?(?:and|or|cap|cup|AND|OR|[nuv])_?(?=[A-Z])")
_SAMPLE_SPACE = ("Ω", "Omega")


def require_plain_claims(claims: Sequence[Formula], bare: Collection[str]) -> None:
    """Refuse claims with no model in which a bare name or state has a second reading.

    >>> from pgmsym.notation import parse_claim
    >>> require_plain_claims([parse_claim("P(A=a) >= 0")], bare={"A", "a"})
    Traceback (most recent call last):
    pgmsym.errors.InputError: In A=a, a may stand for any value of A. For that, write A alone...
    """
    pairs = dict.fromkeys(pair for claim in claims for pair in mentions(claim))
    names = {name for name, _ in pairs}
    _require_plain_states([(v, s) for v, s in pairs if s is not None and s in bare], names)
    require_plain_names(names, names.intersection(bare))
    for name in sorted(name for name in names if not name.isalnum()):
        if not names.isdisjoint(parts := top_level_parts(name, ",=")) and len(parts) > 1:
            raise InputError(
                f"{spell(name)} would be one variable. Give several names as a list, and a "
                "context as a mapping."
            )
    for claim in claims if bare else ():
        if isinstance(claim, Relation):
            _require_plain_sums(claim, bare)
            _require_plain_terms(claim, bare)
        match claim.denied if isinstance(claim, Not) else claim:
            case Independence(left=(first, *_), given=(only,)) if only in _EMPTY_SIGNS:
                if only in bare and not first.isdigit() and len(_uses(only, claims)) == 1:
                    raise InputError(
                        f"For the empty set, leave {only} out. For a variable of its own, write "
                        f"{quote(only)}."
                    )
    _require_plain_copies(claims, names, bare)
    _require_no_arithmetic(names, bare)
    _require_no_sets(claims, names, bare)


def _require_no_sets(claims: Sequence[Formula], names: set[str], bare: Collection[str]) -> None:
    """Refuse the AuB of ``P(AuB)`` and the Ω of ``P(A ∩ Ω)``, which would be new variables."""
    own = (x for claim in claims if not isinstance(claim, Independence) for x in mentions(claim))
    for name in sorted({x for x, _ in own if x in bare}):
        mend = f"For a variable of its own, write {quote(name)}."
        if name in _SAMPLE_SPACE:
            raise InputError(
                f"{name} may be the whole sample space. For that, leave it out, or write 1 for "
                f"its probability. {mend}"
            )
        parts = _SPELLED_CONNECTIVE.split(name)
        if parts[1:] and all(x in names or re.fullmatch(r"[A-Z]\d*[c']?", x) for x in parts):
            raise InputError(
                f"{name} may be a union or an intersection. For that, write "
                f"{' or '.join(parts)}, or {' and '.join(parts)}. {mend}"
            )


def _require_no_arithmetic(names: set[str], bare: Collection[str]) -> None:
    """Refuse the 2 of ``P(X=1 or 2)`` and the 2X of ``H(2X)``, which would be variables."""
    for name in sorted(names.intersection(bare)):
        mend = f"For a variable of its own, write {quote(name)}."
        if _DIGITS.fullmatch(name) and not all(map(_DIGITS.fullmatch, names)):
            raise InputError(f"{name} may be a state. Give it its variable, as in X={name}. {mend}")
        if (found := _MULTIPLE.fullmatch(name)) and found[1] in names:
            raise InputError(
                f"{name} may be a multiple of {found[1]}. Write any function of it as "
                f"f({found[1]}). {mend}"
            )


def _uses(name: str, claims: Sequence[Formula]) -> list[Formula]:
    return [claim for claim in claims if any(v == name for v, _ in mentions(claim))]


def _require_plain_sums(claim: Relation, bare: Collection[str]) -> None:
    """Refuse a sum over an index, as in ``sum(i, P(A_i))``. The index is no variable."""
    for part in (each for each in subterms(claim.difference) if isinstance(each, Sum)):
        inside = {name for name, _ in mentions(Relation(part.body, "=", part.body))}
        for name in (x for x in part.over if x in bare and x not in inside | symbols_in(part.body)):
            raise InputError(
                f"The sum is over {name}, which is no variable inside it. Sum over the variable "
                f"itself, as in sum(A, P(B | A) P(A)). To count the states of a variable, write "
                f"{quote(name)}."
            )


def _require_plain_terms(claim: Relation, bare: Collection[str]) -> None:
    """Refuse ``P(i0) + P(i1)``, in which i0 and i1 are values of one variable on paper."""

    def factors(term: Term) -> set[str]:
        if isinstance(term, Apply) and term.op in ("mul", "div"):
            return set().union(*map(factors, term.operands))
        return free_variables(term).intersection(bare) if isinstance(term, Probability) else set()

    for part in applications(claim.left, "add") + applications(claim.right, "add"):
        for first, second in pairwise(map(factors, part.operands)):
            stems = {name.rstrip("_0123456789"): name for name in sorted(first - second)}
            for name in sorted(second - first):
                stem = name.rstrip("_0123456789")
                if stem in stems and not any({name, stems[stem]} <= x for x in _together([claim])):
                    raise InputError(
                        f"{stems[stem]} and {name} would be two variables. If they are values of "
                        f"one, name its states, as in {stem.upper()}=0 and {stem.upper()}=1. For "
                        f"a variable of its own, write {quote(name)}."
                    )


def require_plain_inequality(claim: Formula) -> None:
    """Refuse ``P(X,Y) != P(X) P(Y)``, which may speak of some cell or of every cell."""
    if not isinstance(claim, Relation) or claim.op != "!=":
        return
    held = probabilities_in(claim.difference)
    if len(held) > 1 and any(free_variables(p).intersection(claim.ranging) for p in held):
        raise InputError(
            f"{claim} may mean that the sides differ in some cell, or in every cell. For the "
            "first, write a dependence such as not X _|_ Y, or name the states. For the second, "
            "write (left - right)**2 > 0."
        )


def _require_plain_states(pairs: Sequence[tuple[str, str]], names: Collection[str]) -> None:
    variables, seen = {folded(name) for name in names}, dict[tuple[str, str], str]()
    for name, label in pairs:
        event = f"{spell(name)}={spell_label(label)}"
        mend = f"For one fixed state, write {spell(name)}={quote(label)}."
        are_capitals = re.fullmatch("[A-Z](?:_?[0-9]+)?=[A-EGI-SU-Z](?:_?[0-9]+)?", event)
        if are_capitals or (label in names and not label.islower() and not label.isdigit()):
            raise InputError(
                f"{event} may compare two variables. For that, write {name} - {label} = 0. {mend}"
            )
        stem = re.sub(r"(?<=.)_[a-z]$|(?<=^[a-z])[ijk]$", "", label.rstrip("'"))  # As in x_i.
        is_value = stem != stem.upper() and folded(stem) in variables
        is_letter = re.fullmatch("[a-eg-su-z](?:_[a-z])?", label.rstrip("'"))
        if is_value or is_letter:  # t and f are truth values.
            raise InputError(
                f"In {event}, {label} may stand for any value of {spell(name)}. For that, write "
                f"{spell(name)} alone, which ranges over its states. {mend}"
            )
        is_number = re.fullmatch(r"[+-]?[0-9]{1,30}(?:\.[0-9]{1,30}|/[1-9][0-9]{0,30})?", label)
        key = (
            str(Fraction(label))
            if is_number and not re.match("0[0-9]", label)
            else label.casefold()
        )
        key = {"t": "true", "f": "false"}.get(key, key)
        if (first := seen.setdefault((name, key), label)) != label:
            raise InputError(
                f"{first} and {label} would be two states of {spell(name)}. If they are one, "
                f"spell it one way. {mend}"
            )


def _require_plain_copies(
    claims: Sequence[Formula], names: set[str], bare: Collection[str]
) -> None:
    """Refuse x', x1 or notA as a value, a component or the complement of x or A.

    Two names that stand in one probability or one independence are plainly two variables.
    """
    for name in sorted(names.intersection(bare)):
        bases = [name[len(x) :] for x in _NEGATIONS if name.lower().startswith(x)]
        bases += [found[1]] if (found := _SUFFIX.fullmatch(name)) else []
        bases = [folded(base) for base in bases]
        for original in (v for v in sorted(names) if v != name and folded(v) in bases):
            if not any({name, original} <= each for each in _together(claims)):
                raise InputError(
                    f"{name} would be a variable with no tie to {original}. For a value of "
                    f"{original}, name its state, as in {original}=0, or sum over {original} "
                    "itself. For a vector, list its components. For a variable of its own, write "
                    f"{quote(name)}."
                )


def _together(claims: Iterable[Formula]) -> Iterator[set[str]]:
    for claim in claims:
        if isinstance(claim, Relation):
            events = (p.event + p.condition for p in probabilities_in(claim.difference))
            yield from ({name for name, _ in event} for event in events)
        else:
            yield {name for name, _ in mentions(claim)}
