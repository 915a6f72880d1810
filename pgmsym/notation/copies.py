"""Put copies in place of a term's free variables."""

from collections.abc import Mapping
from dataclasses import replace

from pgmsym.logic.terms import (
    Event,
    Intervened,
    Is,
    MutualInformation,
    Probability,
    Term,
    Value,
    at_cell,
    with_parts,
)

_MARK = "\0"  # It begins a label that stands for a new name.


def renamed(term: Term, names: Mapping[str, str]) -> Term:
    """Rename free variables and copies. No sum in the term may run over a new name."""

    def pairs(event: Event) -> Event:
        return tuple((s[1:], None) if s and s.startswith(_MARK) else (v, s) for v, s in event)

    def restored(x: Term) -> Term:
        match x:
            case Value(name, label) | Is(name, label):
                return type(x)(*pairs(((name, label),))[0])
            case Probability(event, condition):
                return Probability(pairs(event), pairs(condition))
            case MutualInformation(context=context):
                return replace(x, context=pairs(context))
            case Intervened(body, do):
                return Intervened(restored(body), pairs(do))
        return with_parts(x, restored)

    return restored(at_cell(term, {old: _MARK + new for old, new in names.items()}))
