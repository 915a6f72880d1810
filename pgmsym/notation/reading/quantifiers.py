"""An assumption with a letter in it may be meant for one number, or for every number."""

from collections.abc import Sequence

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Formula, Relation, atoms, terms_in
from pgmsym.logic.names import spell, variable_of
from pgmsym.logic.terms import (
    Apply,
    EventProbability,
    Moment,
    Value,
    subterms,
    symbols_in,
)
from pgmsym.notation.parser import words_of
from pgmsym.notation.reading.words import Vocabulary


def require_plain_quantifiers(
    written: Sequence[Formula], read: Sequence[Formula], words: Vocabulary
) -> None:
    """Refuse to assume what a sheet would say of every real number. The claim comes first."""
    in_claim = words_of(written[0]) | words_of(read[0])
    for own, fact in zip(written[1:], read[1:], strict=True):
        for relation in (x for x in atoms(fact) if isinstance(x, Relation)):
            _require_own_values(own, relation, words)
            for name in sorted(_thresholds(relation) - in_claim) if not words.has_model else ():
                raise InputError(
                    f"{own} may be assumed for one {name}, or for every {name}. For the first, "
                    "write the number, or name it in the claim. For the second, assume it of "
                    "each state, as in P(X=x) = P(Y=x)."
                )


def _thresholds(fact: Relation) -> set[str]:
    """Find the constants that stand on both sides, and in an event or a moment on one."""
    random = (x for x in terms_in(fact) if isinstance(x, EventProbability | Moment))
    return {name for x in random for name in symbols_in(x)}.intersection(
        symbols_in(fact.left), symbols_in(fact.right)
    )


def _require_own_values(written: Formula, fact: Relation, words: Vocabulary) -> None:
    """Refuse ``P(X <= x) = P(Y <= x)``, in which x would miss the values that only Y has."""
    for part in terms_in(fact):
        if isinstance(part, Apply) and part.op in ("<", "<=", ">", ">="):
            names = {x.variable for x in subterms(part) if isinstance(x, Value)}
            copied = {
                variable_of(x) for x in names.intersection(fact.ranging) if x != variable_of(x)
            }
            for name, other in sorted((a, b) for a in copied for b in map(variable_of, names)):
                states = words.variables[name]
                if name != other and (states is None or states != words.variables[other]):
                    raise InputError(
                        f"{written} may be assumed at each value of {spell(name)}, or at every "
                        "real number. Assume it of each state, as in P(X=x) = P(Y=x), or give a "
                        f"model in which {spell(name)} and {spell(other)} have the same states."
                    )
