"""A Series or a DataFrame of pandas has labels, and is never read by position against them."""

from typing import Any

from pgmsym.errors import InputError


def by_label(value: Any) -> Any:
    """Turn a Series into a mapping, and a DataFrame into a mapping of rows. Leave all else alone.

    An axis that has only pandas's own numbering gives a list instead.
    """
    if not hasattr(value, "iloc"):
        return value
    entries = [by_label(row) for _, row in value.iterrows()] if value.ndim == 2 else value.array
    labels = value.index.tolist()
    if type(value.index).__name__ == "RangeIndex" and labels == list(range(len(labels))):
        return list(entries)
    if len(set(labels)) < len(labels):
        raise InputError(f"This {type(value).__name__} has the same label twice.")
    return dict(zip(labels, entries, strict=True))


def by_position(value: Any, what: str) -> Any:
    """Refuse labels where only a position can say what an entry is for."""
    found = by_label(value)
    if found is not value and any(isinstance(each, dict) for each in (found, *found)):
        raise InputError(
            f"The labels of a {type(value).__name__} cannot be used for {what}. Put it in order, "
            "and pass its .to_numpy()."
        )
    return found
