"""An entry of the catalogue: a formal statement, and the words that gloss it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pgmsym.errors import InputError
from pgmsym.theorems.engine.cases import AnyCase
from pgmsym.theorems.engine.families import Family
from pgmsym.theorems.engine.formulas import ForAll, Formula, as_formulas, family_of, one_or_many
from pgmsym.theorems.engine.terms import Binding, Deferred, functions_in


def _paragraphs(words: str) -> str:
    return "\n\n".join(" ".join(each.split()) for each in words.strip().split("\n\n"))


@dataclass(frozen=True, eq=False)
class FormalStatement:
    """A conjunction of formulas. Its cases, its text and its hypotheses all come from them."""

    formulas: tuple[Formula, ...]
    gloss: str = ""

    @cached_property
    def family(self) -> Family | None:
        """What it ranges over. With several formulas, a member is paired with its formula."""
        found = [family for each in self.formulas if (family := family_of(each))]
        if not found or len(self.formulas) == 1:
            return next(iter(found), None)
        beyond = tuple(dict.fromkeys(x for each in found for x in each.beyond))
        costly, names_states = any(x.costly for x in found), any(x.names_states for x in found)
        return Family(self._pairs, self._describe, costly, beyond, names_states)

    def _pairs(self, nodes: int) -> list[tuple[int, object]]:
        families = enumerate(map(family_of, self.formulas))
        return [(i, x) for i, each in families for x in (each.members(nodes) if each else [None])]

    def _describe(self, pairs: Sequence[tuple[int, object]]) -> str:
        families = [(i, each) for i, each in enumerate(map(family_of, self.formulas)) if each]
        said = (each.describe([x for j, x in pairs if j == i]) for i, each in families)
        return "; and on ".join(dict.fromkeys(said))

    def cases(self, *member: Any) -> Iterator[AnyCase]:
        """The cases for one member of its family, or all of them if it has no family."""
        formulas, binding = self.formulas, Binding()
        if member and len(formulas) > 1:
            ((index, value),) = member
            formulas, member = (formulas[index],), (value,)
        for each in formulas:
            if isinstance(each, ForAll) and family_of(each):
                yield from each._cases_at(member[0], binding)
            else:
                yield from each._cases(binding)

    def text(self, nodes: int) -> str:
        """The statement written out, with its families as they are on this many nodes."""
        return "\n".join(line for each in self.formulas for line in each._lines(nodes))

    def hypotheses(self) -> list[str]:
        return [x for each in self.formulas for x in each._hypotheses()]

    def definitions(self) -> tuple[str, ...]:
        """The opening of the docstring of each function that the catalogue defines for it."""
        used = dict.fromkeys(functions_in([each._terms() for each in self.formulas]))
        own = (f for f in used if str(getattr(f, "__module__", "")).startswith("pgmsym.theorems"))
        said = ((f.__name__, _paragraphs(f.__doc__ or "").split("\n")[0]) for f in own)
        return tuple(f"{name}: {words}" for name, words in said if words)


@dataclass(frozen=True)
class Theorem:
    """A theorem, or a tempting false claim, with the cases that check it.

    `entry` makes one from a formal statement. Its words, cases and family then cannot be replaced.
    If you list the cases yourself, the report's statement is written from those cases. Either way,
    the words are a gloss, and get no status.

    Parameters
    ----------
    id : str
        Its name in `verify`.
    statement : str
        The words, with LaTeX between dollars, and blank lines between paragraphs.
    cases : callable
        It gives the cases for a member of the `family`. With no family, it takes no argument.
    family : Family, optional
        What it ranges over. The best status is then *exhaustive*.
    true : bool
        Whether it is expected to hold.
    sharpness : callable
        It gives counterexamples that show why each hypothesis is there.
    covers : str
        Sentences for the scope, on which instances the cases are.
    unchecked : tuple of str
        What else the words say. With this or `covers`, it is never *proved*.
    informal : tuple of str
        Each step from the cases to the words that no program checks, as a sentence.
    formal : Statement, optional
        The formal statement, which `entry` fills in.

    Examples
    --------
    >>> from pgmsym.theorems import Case, verify
    >>> mine = Theorem("mine", "Any words.", lambda: [Case("A _|_ B", assuming=["A _|_ B, C"])])
    >>> verify(mine)[0].statement
    'A _|_ B holds in every distribution with A _|_ B, C.'
    """

    id: str
    statement: str
    cases: Callable[..., Iterable[AnyCase]]
    family: Family | None = None
    true: bool = True
    sharpness: Callable[[], Iterable[AnyCase]] = tuple
    covers: str = ""
    unchecked: tuple[str, ...] = ()
    informal: tuple[str, ...] = ()
    formal: FormalStatement | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "statement", _paragraphs(self.statement))
        own = self.formal and (self.formal.gloss, self.formal.cases, self.formal.family)
        if own and own != (self.statement, self.cases, self.family):
            raise InputError(
                f"The words, cases and family of {self.id} belong to its formal statement. "
                "To check something else, state it with entry()."
            )


def entry(
    id: str,
    gloss: str,
    *formulas: Formula | Deferred,
    true: bool = True,
    sharpness: Formula | Sequence[Formula] = (),
    covers: str = "",
    unchecked: str | Sequence[str] = (),
    informal: str | Sequence[str] = (),
) -> Theorem:
    """State a theorem formally. Its cases are derived from the statement.

    Parameters
    ----------
    id, true, covers
        As for `Theorem`.
    unchecked, informal : str, or a list of them
        As for `Theorem`.
    gloss : str
        The theorem in words.
    *formulas : Holds, Fails, ForAll or Term
        The formal statement, which is their conjunction. That of a false claim is an instance.
    sharpness : formula, or a list of them
        What happens without each hypothesis.

    Returns
    -------
    Theorem
        For `verify`.

    Examples
    --------
    >>> from pgmsym.theorems import Holds, verify
    >>> wrong = entry("wrong", "Every two variables are independent.", Holds("A _|_ B"))
    >>> print(verify(wrong)[0].status)
    refuted
    """
    formal = FormalStatement(as_formulas(formulas), _paragraphs(gloss))
    limits = FormalStatement(as_formulas(one_or_many(sharpness))).cases
    rest = covers, tuple(one_or_many(unchecked)), tuple(one_or_many(informal))
    return Theorem(id, gloss, formal.cases, formal.family, true, limits, *rest, formal)
