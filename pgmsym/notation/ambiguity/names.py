"""Names that may be lists, functions or respellings of the names around them."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from pgmsym.errors import InputError
from pgmsym.logic.names import quote, spell_all

_CALL = re.compile(r"([^()]+)\((.*)\)'*")
_CAPITALS = re.compile(r"[A-Z](?:_?[0-9]+)?'*")
SMALL = re.compile(r"[a-zα-ωϑϕϵ](?:_?[0-9]+)?")
_EMPTY_SET = frozenset({"Ø", "ø", "empty", "emptyset", "none", "None", "nothing"})
_LONGEST = 24  # A longer name is no run of other names.


@lru_cache(maxsize=4096)
def folded(name: str) -> str:
    """Reduce a name to what its other spellings share: x_1, X1 and x₁ all give x1."""
    letters = unicodedata.normalize("NFKD", name.replace("_", "")).casefold()
    return "".join(c for c in letters if not unicodedata.combining(c))


def split_into(name: str, known: Collection[str]) -> list[str]:
    """Find two or more known names that spell this one when run together, or else none.

    >>> split_into("X1X2", {"X1", "X2"}), split_into("X12", {"X1", "X2"})
    (['X1', 'X2'], [])
    """
    ways: dict[int, list[str]] = {0: []}
    for end in range(1, len(name) + 1) if len(name) <= _LONGEST else ():
        for start in list(ways):
            if (part := name[start:end]) != name and part in known:
                ways.setdefault(end, [*ways[start], part])
    return ways.get(len(name), [])


def arguments_of(name: str) -> list[str]:
    """List the words inside the brackets of a name such as f(X,Y)."""
    call = _CALL.fullmatch(name)
    return re.findall(r"[^,|=()]+", call[2]) if call else []


def _letters(name: str) -> list[str]:
    """Split a name such as BD or X1Y2 into the variables that it would list on paper."""
    is_short = len(name) <= 3 or name[-1].isdigit()
    parts = _CAPITALS.findall(name) or (SMALL.findall(name) if is_short else [])
    if len(name) > 3 and name.islower() and not all(part[-1].isdigit() for part in parts):
        return []
    return parts if len(set(parts)) == len(parts) > 1 and "".join(parts) == name else []


def _are_alike(first: set[str], second: set[str], in_features: bool) -> bool:
    """Say whether two runs of letters look like lists, as XY and XYZ do, and HR and HREKG not."""
    is_short = max(len(first), len(second)) <= 3 or first == second
    are_nested = first <= second or second <= first
    return is_short and (are_nested or (in_features and len(first | second) == 3))


def require_plain_names(
    names: Collection[str], bare: Collection[str], in_features: bool = False
) -> None:
    """Refuse a bare name that may be a list, a function or a respelling of the other names."""
    if not bare:
        return
    spellings: dict[str, list[str]] = {}
    for name in sorted(names):
        spellings.setdefault(folded(name), []).append(name)
    runs = {name: set(parts) for name in names if (parts := _letters(name))}
    lettered = any(_CAPITALS.fullmatch(name) for name in names)
    for name in sorted(bare):
        mend = f"For a variable of its own, write {quote(name)}."
        if name.startswith("do("):
            raise InputError(f"{name} is an intervention, which stands only after a bar. {mend}")
        if inside := [each for each in arguments_of(name) if folded(each) in spellings]:
            raise InputError(
                f"{name} may be a function of {spell_all(inside)}, which cannot stand here. {mend}"
            )
        if twins := [each for each in spellings[folded(name)] if each != name]:
            if not set(twins) <= set(bare):
                continue  # The other is in quotes, so the two are meant to differ.
            raise InputError(
                f"{name} and {twins[0]} would be two unrelated variables. If they are one, spell "
                f"it one way: a variable with no state ranges over its states. {mend}"
            )
        own = runs.get(name, set())
        shared = own and any(
            other != name and own & parts and (lettered or _are_alike(own, parts, in_features))
            for other, parts in runs.items()
        )
        listed = _letters(name) if shared or not own.isdisjoint(names) else []
        dotted = name.split(".") if "." in name and set(name.split(".")) <= set(names) else []
        if parts := split_into(name, names) or listed or dotted:
            raise InputError(f"{name} may be a list. For that, write {spell_all(parts)}. {mend}")
        if in_features and SMALL.fullmatch(name) and any(each[0].isupper() for each in names):
            raise InputError(
                f"{name} may be a weight. Give the weights as a list of their own. {mend}"
            )
        if name in _EMPTY_SET:
            raise InputError(f"For the empty set, leave {name} out. {mend}")
