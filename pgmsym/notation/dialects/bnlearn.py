"""The model strings of bnlearn."""

import re

from pgmsym.errors import InputError
from pgmsym.logic.names import spell
from pgmsym.notation.dialects.parts import Parts
from pgmsym.notation.grammar import located

_FAMILY = re.compile(r"\s*\[([^\[\]|:]*)(?:\|([^\[\]|]*))?\]\s*")


def read_model_string(text: str) -> Parts:
    """Read ``[A][B|A][C|A:B]``."""
    families, at = dict[str, list[str]](), 0
    while at < len(text):
        found = _FAMILY.match(text, at)
        names = [found[1], *(found[2].split(":") if found[2] is not None else ())] if found else []
        child, *parents = [name.strip() for name in names] or [""]
        if not found or not child or not all(parents):
            raise located("A model string is written like [A][B|A][C|A:B].", text, at)
        if families.setdefault(child, parents) is not parents:
            raise located(f"{spell(child)} has two pairs of brackets.", text, at)
        at = found.end()
    arrows = [(parent, child) for child, parents in families.items() for parent in parents]
    for parent, child in (arrow for arrow in arrows if arrow[0] not in families):
        raise InputError(
            f"{spell(parent)}, a parent of {spell(child)}, has no brackets of its own."
        )
    return Parts(list(families), arrows)
