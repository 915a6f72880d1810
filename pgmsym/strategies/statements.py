"""Random events, and random claims of each kind. Most such claims are false."""

from collections.abc import Callable, Iterable, Mapping

from hypothesis import strategies as st

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Formula
from pgmsym.logic.names import as_names, new_names, quote
from pgmsym.notation import parse_claim
from pgmsym.strategies.graphs import independences

Text = st.SearchStrategy[str]
SIGNS = ("=", "<=", "<", ">=", ">")
CONSTANTS = ("0", "1/2", "1")


def _names(variables: Iterable[str]) -> tuple[str, ...]:
    names = as_names(new_names(variables, "the variables"), "the variables")
    if len(names) < 2:
        raise InputError("This needs at least two variables.")
    return names


def _filled(names: tuple[str, ...], *forms: str) -> Text:
    """Fill a form with different variables x and y, perhaps a third z, and states s and t."""
    usable = st.sampled_from([form for form in forms if "{z}" not in form or len(names) > 2])
    orders, states = st.permutations([*map(quote, names)]), st.integers(0, 1)

    def fill(form: str, order: list[str], s: int, t: int) -> str:
        return form.format(**dict(zip("xyz", order, strict=False)), s=s, t=t)

    return st.builds(fill, usable, orders, states, states)


def events(variables: Iterable[str]) -> Text:
    """Draw events about the states 0 and 1, as text for ``P(...)``. They shrink to one state.

    Parameters
    ----------
    variables : iterable of str
        The variables to choose from, two or more.

    Returns
    -------
    strategy of str

    Examples
    --------
    >>> from hypothesis import find
    >>> from pgmsym import parse_claim
    >>> print(parse_claim(f"P({find(events(['A', 'B']), lambda text: ' or ' in text)}) > 0"))
    P(A=0 or A=0) > 0
    """
    atom = _filled(_names(variables), "{x}={s}", "{x}!={s}", "{x} >= {s}", "{x} + {y} <= {s}")

    def joined(part: Text) -> Text:
        pairs = st.builds("({} {} {})".format, part, st.sampled_from(("and", "or")), part)
        return pairs | part.map("(not {})".format)

    return st.recursive(atom, joined, max_leaves=3)


def _probabilities(names: tuple[str, ...]) -> Text:
    given = _filled(names, "", " | {x}={s}", " | {x}={s}, {y}={t}")
    return st.builds("P({}{})".format, events(names), given)


_FORMS: Mapping[str, tuple[str, ...]] = {
    "moment": (
        *("E[{x}]", "E[{x}*{y}]", "E[{x} | {y}={s}]", "E[E[{x} | {y}]]"),
        *("Var({x})", "Var({x} + {y})", "E[Var({x} | {y})]", "Cov({x}, {y})"),
        "Cov({x}, {y} | {z}={s})",
    ),
    "information": (
        *("H({x})", "H({x}, {y})", "H({x} | {y})", "I({x}; {y})", "I({x}; {y} | {z})"),
        "KL(P({x} | {y}=0), P({x} | {y}=1))",
    ),
    "extreme": (
        "max({x}, P({x}))",
        "min({x}, P({x} | {y}={s}))",
        "max({x}, {y}, P({x}, {y}))",
        "sum({y}, max({x}, P({x}, {y})))",
    ),
    "intervention": (
        *("P({x}={s} | do({y}={t}))", "P({x}={s} | {y}={t})", "P({x}={s})"),
        "sum({z}, P({x}={s} | {y}={t}, {z}) P({z}))",
    ),
}
KINDS = ("independence", "event", *_FORMS, "connective")


def _comparisons(term: Text) -> Text:
    right = st.sampled_from(CONSTANTS) | term | st.builds("{}*{}".format, term, term)
    return st.builds("{} {} {}".format, term, st.sampled_from(SIGNS), right)


def claims(
    variables: Iterable[str], *, kinds: str | Iterable[str] = ("independence", "event")
) -> st.SearchStrategy[Formula]:
    """Draw claims about variables that have the states 0 and 1. They shrink to short ones.

    Parameters
    ----------
    variables : iterable of str
        The variables to choose from, two or more.
    kinds : str or iterable of str
        Any of "independence", "event", "moment", "information", "extreme" (with max or min),
        "intervention" (which needs a directed model) and "connective". The last joins the other
        kinds that are named, or independences if there is none.

    Returns
    -------
    strategy of Formula

    Examples
    --------
    >>> from hypothesis import find
    >>> print(find(claims(["A", "B"], kinds="information"), lambda _: True))
    H(A) = 0
    """
    names, wanted = _names(variables), as_names(kinds, "kinds")
    if not wanted or not set(wanted) <= set(KINDS):
        raise InputError(f"kinds takes some of: {', '.join(KINDS)}.")
    special: Mapping[str, Callable[[], Text]] = {
        "independence": lambda: independences(names).map(str),
        "event": lambda: _comparisons(_probabilities(names)),
    }
    plain = [kind for kind in KINDS[:-1] if kind in wanted] or ["independence"]
    atom = st.one_of(
        [special[k]() if k in special else _comparisons(_filled(names, *_FORMS[k])) for k in plain]
    )
    joined = st.builds(
        "({}) {} ({})".format, atom, st.sampled_from(("and", "or", "=>", "<=>")), atom
    )
    joined |= atom.map("not ({})".format)
    texts = atom if "connective" not in wanted else atom | joined if wanted[1:] else joined
    return texts.map(parse_claim)
