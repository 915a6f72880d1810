"""Joint tables that show why a hypothesis is needed."""

from fractions import Fraction
from itertools import product

from pgmsym.models import Joint


def uniform_on(names: str, cells: str) -> Joint:
    """One letter for each variable, and one digit for each state."""
    rows = [tuple(map(int, cell)) for cell in cells.split()]
    return Joint(list(names), dict.fromkeys(rows, Fraction(1, len(rows))))


def xor() -> Joint:
    """Build two fair coins and their parity, which are pairwise but not mutually independent.

    Returns
    -------
    Joint
        Of A, B and C = A xor B.

    Examples
    --------
    >>> xor().prob("C=1 | A=1"), xor().prob("C=1 | A=1, B=1")
    (1/2, 0)
    """
    return uniform_on("ABC", "000 011 101 110")


def three_copies() -> Joint:
    """Build three copies of one fair coin, for which the intersection rule fails.

    Returns
    -------
    Joint
        Of A = B = C.

    Examples
    --------
    >>> three_copies().prob("A=1, B=1, C=1")
    1/2
    """
    return uniform_on("ABC", "000 111")


def moussouris() -> Joint:
    """Build Moussouris's example, which is Markov on a cycle and does not factorize over it.

    Returns
    -------
    Joint
        Uniform on 8 of the 16 cells of A, B, C and D. The cycle is ``A -- B -- C -- D -- A``.

    Examples
    --------
    >>> moussouris().prob("A=1, B=1, C=0, D=0"), moussouris().prob("A=1, B=0, C=1, D=0")
    (1/8, 0)
    """
    return uniform_on("ABCD", "0000 1000 1100 1110 0001 0011 0111 1111")


def four_copies() -> Joint:
    """Build four copies of one fair coin, which has the local Markov property and not the global.

    Returns
    -------
    Joint
        Of A = B = C = D. The graph is ``A -- B; C -- D``.

    Examples
    --------
    >>> four_copies().prob("A=1 | C=1")
    1
    """
    return uniform_on("ABCD", "0000 1111")


def three_point() -> Joint:
    """Build a distribution on three cells that is Markov on a cycle and does not factorize over it.

    Returns
    -------
    Joint
        Uniform on the cells 0000, 0011 and 1101 of A, B, C and D.

    Examples
    --------
    >>> three_point().prob("D=1")
    2/3
    """
    return uniform_on("ABCD", "0000 0011 1101")


def soft_xor() -> Joint:
    """Build parity with noise, a positive distribution that has no perfect map.

    Returns
    -------
    Joint
        Of two fair coins A and B, and C, which is their parity three times in four.

    Examples
    --------
    >>> soft_xor().prob("C=1 | A=1, B=0")
    3/4
    """
    cells = product((0, 1), repeat=3)
    return Joint(list("ABC"), {cell: Fraction(1 if sum(cell) % 2 else 3, 16) for cell in cells})


def kidney_stones() -> Joint:
    """Build the study of 700 patients with kidney stones that shows Simpson's paradox.

    Returns
    -------
    Joint
        Of the Treatment (open or keyhole), the Size of the stone (small or large), and a Cure.

    Examples
    --------
    >>> [kidney_stones().prob(f"Cure=1 | Treatment={t}") for t in ("open", "keyhole")]
    [39/50, 289/350]
    """
    cured = {
        ("open", "small"): (81, 87),
        ("open", "large"): (192, 263),
        ("keyhole", "small"): (234, 270),
        ("keyhole", "large"): (55, 80),
    }
    table = {
        (*group, cure): Fraction(k if cure else n - k, 700)
        for group, (k, n) in cured.items()
        for cure in (0, 1)
    }
    return Joint(["Treatment", "Size", "Cure"], table)
