"""Joint tables that show why a hypothesis is needed."""

from fractions import Fraction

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
