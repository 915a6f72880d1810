"""The single checks that a statement comes to."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass

from pgmsym.checking import Status, Verdict, check
from pgmsym.display.parts import ShownTable
from pgmsym.display.picture import Picture
from pgmsym.models import Model
from pgmsym.notation import Formula, Graph
from pgmsym.theorems.engine.certificates import by_algebra

# A graph is drawn, and a model shows its tables.
Exhibit = str | ShownTable | Picture | Graph | Model


@dataclass(frozen=True)
class Case:
    """One call of `check`, and the status that a theorem predicts for it.

    Parameters
    ----------
    claim, model, assuming, positive, budget
        As for `check`.
    predicted : Status
        *Proved* or *refuted*.
    note, shown, moral
        For a counterexample: a sentence before it, what to show in place of the model's graph and
        tables, and a sentence after it.
    via : str
        Prove the claim through a factorization over this graph, and with no graphoid rule.
    premise : bool
        It is a premise of other cases. If it fails, they refute nothing.

    Examples
    --------
    >>> Case("A _|_ B", assuming=["A _|_ B, C"]).check()
    <Verdict proved: A _|_ B>
    """

    claim: str | Formula
    model: Model | None = None
    assuming: Sequence[str | Formula] = ()
    positive: bool = False
    predicted: Status = Status.PROVED
    note: str = ""
    budget: int | None = None
    shown: Sequence[Exhibit] = ()
    moral: str = ""
    via: str = ""
    premise: bool = False

    def check(self) -> Verdict:
        """Decide the claim in exact arithmetic.

        Returns
        -------
        Verdict

        Examples
        --------
        >>> Case("A _|_ B").check()
        <Verdict refuted: A _|_ B>
        """
        verdict = check(
            self.claim,
            self.model,
            assuming=self.assuming,
            positive=self.positive,
            method="exact",
            budget=self.budget,
        )
        return by_algebra(verdict, self.via) if self.via else verdict


@dataclass(frozen=True)
class Count:
    """A count of finite structures, settled by listing them. It has no certificate.

    Parameters
    ----------
    what : str
        What is counted, in the plural.
    listing : callable
        It returns them all.
    predicted : int
        How many there should be.

    Examples
    --------
    >>> len(Count("bits", lambda: [0, 1], 2).listing())
    2
    """

    what: str
    listing: Callable[[], Sized]
    predicted: int


@dataclass(frozen=True)
class Fact:
    """A definition, evaluated on one graph or one table. It has no certificate.

    Parameters
    ----------
    what : str
        A clause, to follow "it is false that".
    holds : bool or Verdict
        Whether it is so.
    note, shown
        For a counterexample: a sentence, and then the graphs, tables or paragraphs to show.
    found : str
        A sentence for the scope. Of several, the last is shown.

    Examples
    --------
    >>> Fact("A and B are adjacent", Graph("A -> B").adjacent("A", "B")).holds
    True
    """

    what: str
    holds: object
    note: str = ""
    found: str = ""
    shown: Sequence[Exhibit] = ()


AnyCase = Case | Count | Fact
