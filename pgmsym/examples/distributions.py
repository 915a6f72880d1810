"""Joint tables that show why a hypothesis is needed."""

from fractions import Fraction
from itertools import product

from pgmsym.models import Joint


def uniform_on(names: str, cells: str) -> Joint:
    """One letter for each variable, and one digit for each state."""
    rows = [tuple(map(int, cell)) for cell in cells.split()]
    return Joint(list(names), dict.fromkeys(rows, Fraction(1, len(rows))))


def xor() -> Joint:
    """Two fair coins and their parity. Any two are independent, and the three are not."""
    return uniform_on("ABC", "000 011 101 110")


def three_copies() -> Joint:
    """A = B = C, one fair coin. Intersection fails here."""
    return uniform_on("ABC", "000 111")


def moussouris() -> Joint:
    """The cycle A -- B -- C -- D -- A is an I-map for it, yet it does not factorize over that."""
    return uniform_on("ABCD", "0000 1000 1100 1110 0001 0011 0111 1111")


def four_copies() -> Joint:
    """A = B = C = D. For A -- B; C -- D it has the local Markov property, and not the global."""
    return uniform_on("ABCD", "0000 1111")


def three_point() -> Joint:
    """The same failure as Moussouris's distribution, on only three cells."""
    return uniform_on("ABCD", "0000 0011 1101")


def soft_xor() -> Joint:
    """Parity with noise. It is positive, and no graph is a perfect map for it."""
    cells = product((0, 1), repeat=3)
    return Joint(list("ABC"), {cell: Fraction(1 if sum(cell) % 2 else 3, 16) for cell in cells})


def kidney_stones() -> Joint:
    """Simpson's paradox, in 700 patients: the Treatment, the Size of the stone, and a Cure."""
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
