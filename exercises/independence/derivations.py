"""The semigraphoid axioms in words, and the renaming of variables in a derivation."""

from collections.abc import Sequence

RULES = (
    r"Symmetry: if $X \perp Y \mid Z$, then $Y \perp X \mid Z$.",
    r"Decomposition: if $X \perp Y, W \mid Z$, then $X \perp Y \mid Z$.",
    r"Weak union: if $X \perp Y, W \mid Z$, then $X \perp Y \mid Z, W$.",
    r"Contraction: if $X \perp Y \mid Z$ and $X \perp W \mid Y, Z$, then $X \perp Y, W \mid Z$.",
)


def renamed(texts: Sequence[str], letters: Sequence[str]) -> list[str]:
    """Patterns on A, B and so on, in other letters. They must have no other capitals."""
    names = dict(zip(sorted(letters), letters, strict=True))
    return [text.translate(str.maketrans(names)) for text in texts]
