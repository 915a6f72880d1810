"""Which independences hold: in a graph, in a model, or as consequences of a list."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from pgmsym.checking import Verdict, check
from pgmsym.display.picture import Picture
from pgmsym.errors import InputError
from pgmsym.grading.kinds.base import holds, reason
from pgmsym.graphs import draw, separated
from pgmsym.graphs.statements import elementary_statements
from pgmsym.logic.names import as_list
from pgmsym.models import Model
from pgmsym.notation import Graph, Independence, parse_claim

Source = Graph | Model | tuple[str, ...]


def as_source(given: Any) -> Source:
    """Text is a graph. A list holds independences that are assumed."""
    if isinstance(given, Graph | Model | str):
        return Graph(given) if isinstance(given, str) else given
    return claims(given)


def claims(given: Any) -> tuple[str, ...]:
    return tuple(str(parse_claim(each)) for each in as_list(given))


def independence(text: str | Independence) -> Independence:
    if not isinstance(claim := parse_claim(text), Independence):
        raise InputError(f"{claim} is not an independence. Write it like: A _|_ B | C, D.")
    return claim


def names_in(statements: Iterable[Independence]) -> list[str]:
    return sorted({v for x in statements for v in (*x.left, *x.right, *x.given, *dict(x.context))})


def variables_of(source: Source) -> tuple[str, ...]:
    if isinstance(source, tuple):
        return tuple(names_in(map(independence, source)))
    return source.nodes if isinstance(source, Graph) else tuple(sorted(source.states))


@dataclass
class Facts:
    source: Source
    positive: bool = False
    _verdicts: dict[Independence, Verdict] = field(default_factory=dict)

    def _verdict(self, claim: Independence) -> Verdict:
        if claim not in self._verdicts:
            source = self.source
            model, assumed = (None, source) if isinstance(source, tuple) else (source, ())
            found = check(claim, model, assuming=assumed, positive=self.positive, method="exact")
            self._verdicts[claim] = found
        return self._verdicts[claim]

    def __contains__(self, claim: Independence) -> bool:
        if isinstance(self.source, Graph):
            return bool(separated(self.source, claim.left, claim.right, _observed(claim)))
        return holds(self._verdict(claim))

    def elementary(self, names: Sequence[str]) -> list[Independence]:
        return [each for each in elementary_statements(names) if each in self]

    def against(self, claim: Independence) -> tuple[str, Picture | None]:
        """Why a statement fails: the end of a sentence, and perhaps a picture."""
        if isinstance(self.source, Graph):
            trail = separated(self.source, claim.left, claim.right, _observed(claim)).trail
            picture = draw(self.source, observed=_observed(claim), trail=trail)
            return f"in the given graph this trail is active: {trail}.", picture
        if (verdict := self._verdict(claim)).vacuous:
            return "that context is impossible, so it says nothing.", None
        fails = "it does not follow" if isinstance(self.source, tuple) else "that is false here"
        return f"{fails}.\n{reason(verdict)}", None


def _observed(claim: Independence) -> list[str]:
    return [*claim.given, *dict(claim.context)]
