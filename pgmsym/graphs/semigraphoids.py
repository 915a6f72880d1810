"""What the semigraphoid rules derive, and with intersection, the graphoid rules.

A statement about sets is equivalent, under the rules, to statements about two single variables.
So the closure is worked out on those, with each set as the bits of an integer.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Formula, Independence
from pgmsym.logic.names import as_list
from pgmsym.notation.ambiguity.claims import require_plain_claims
from pgmsym.notation.parser import bare_in, parse_claim

Triple = tuple[int, int, int]  # X, Y and Z, with X < Y.
Reason = tuple[str, Triple, Triple] | None  # A rule and its premises, or None for what was given.
MOST_LISTED = 8  # Variables of a closure that is written out in full.


def triple(x: int, y: int, z: int) -> Triple:
    return (x, y, z) if x < y else (y, x, z)


def members(mask: int) -> list[int]:
    return [1 << i for i in range(mask.bit_length()) if mask >> i & 1]


def subsets(mask: int) -> Iterator[int]:
    subset = 0
    while True:
        yield subset
        if not (subset := (subset - mask) & mask):
            return


def elementary(statement: Triple) -> Iterator[Triple]:
    """All that decomposition and weak union give about two single variables."""
    x, y, z = statement
    for a in members(x):
        for b in members(y):
            yield from (triple(a, b, z | more) for more in subsets((x | y) ^ a ^ b))


def chain(statement: Triple) -> list[Triple]:
    """A few of those, from which contraction gives the statement back."""
    x, y, z = statement
    return [triple(a, b, z | x & (a - 1) | y & (b - 1)) for a in members(x) for b in members(y)]


def close(
    given: Iterable[Triple],
    count: int,
    intersection: bool,
    wanted: Sequence[Triple] = (),
    spend: Callable[[int], None] = lambda _: None,
) -> dict[Triple, Reason]:
    """Every elementary consequence on ``count`` variables, with its reason.

    The search stops early once it has all that is `wanted`.
    """
    found: dict[Triple, Reason] = dict.fromkeys(e for each in given for e in elementary(each))
    missing = set(wanted) - found.keys()
    if wanted and not missing:
        return found
    queue, variables = deque(found), members(2**count - 1)
    while queue:
        spend(count)
        for pair, reason in _combinations(queue.popleft(), variables, found, intersection):
            for new in pair:
                if new not in found:
                    found[new] = reason
                    queue.append(new)
                    missing.discard(new)
                    if wanted and not missing:
                        return found
    return found


def _combinations(
    this: Triple, variables: list[int], found: dict[Triple, Reason], intersection: bool
) -> Iterator[tuple[list[Triple], Reason]]:
    """Each rule gives a _|_ b, c | z, and so two more elementary statements."""
    x, y, given = this
    for a, b in ((x, y), (y, x)):
        for c in variables:
            if c & (a | b):
                continue
            z, (low, high) = given & ~c, (a, c) if a < c else (c, a)
            if not c & given:
                if (other := (low, high, z | b)) in found:
                    yield [(low, high, z), (x, y, z | c)], ("contraction", this, other)
            elif (other := (low, high, z)) in found:
                yield [(x, y, z), (low, high, z | b)], ("contraction", other, this)
            elif intersection and (other := (low, high, z | b)) in found:
                yield [(x, y, z), (low, high, z)], ("intersection", this, other)


def mask_of(names: Iterable[str], variables: Sequence[str]) -> int:
    return sum(1 << variables.index(name) for name in names)


def names_of(mask: int, variables: Sequence[str]) -> list[str]:
    return [name for i, name in enumerate(variables) if mask >> i & 1]


def semigraphoid_closure(statements: Iterable[str | Formula] | str) -> list[Independence]:
    """Close some independences under symmetry, decomposition, weak union and contraction.

    Each result holds in every distribution in which the statements do. Others may hold too.

    Parameters
    ----------
    statements : str or iterable of str or Independence
        Independences with no context, on at most 8 variables.

    Returns
    -------
    list of Independence
        The closure, shortest first.

    Examples
    --------
    >>> [str(each) for each in semigraphoid_closure(["A _|_ B", "A _|_ C | B"])]
    ['A _|_ B', 'A _|_ C', 'A _|_ B | C', 'A _|_ C | B', 'A _|_ B, C']
    """
    return _closure(statements, intersection=False)


def graphoid_closure(statements: Iterable[str | Formula] | str) -> list[Independence]:
    """Close some independences under the semigraphoid rules and intersection.

    Each result holds in every positive distribution in which the statements do.

    Parameters
    ----------
    statements : str or iterable of str or Independence
        Independences with no context, on at most 8 variables.

    Returns
    -------
    list of Independence
        The closure, shortest first.

    Examples
    --------
    >>> given = ["A _|_ B | C", "A _|_ C | B"]
    >>> len(semigraphoid_closure(given)), len(graphoid_closure(given))
    (2, 5)
    """
    return _closure(statements, intersection=True)


def _closure(statements: Iterable[str | Formula] | str, intersection: bool) -> list[Independence]:
    claims, read = list(map(parse_claim, as_list(statements))), []
    require_plain_claims(claims, bare_in(claims))
    for claim in claims:
        if not isinstance(claim, Independence) or claim.context:
            raise InputError(
                f"A closure is of independences with no context, and {claim} is not one."
            )
        read.append((claim.left, claim.right, claim.given))
    variables = sorted({name for sets in read for names in sets for name in names})
    if len(variables) > MOST_LISTED:
        raise InputError(
            f"A closure is listed for up to {MOST_LISTED} variables, and these have "
            f"{len(variables)}. Ask for one statement with check(claim, assuming=...)."
        )
    given = [triple(*(mask_of(names, variables) for names in sets)) for sets in read]
    found, everything = close(given, len(variables), intersection), 2 ** len(variables) - 1
    listed = [
        Independence(names_of(x, variables), names_of(y, variables), names_of(z, variables))
        for z in subsets(everything)
        for x in subsets(everything ^ z)
        for y in subsets(everything ^ z ^ x)
        if 0 < x < y and all(each in found for each in chain((x, y, z)))
    ]
    return sorted(
        listed, key=lambda s: (len(s.left + s.right), len(s.given), s.left, s.right, s.given)
    )
