"""Build the statement of a certificate from what the user wrote. No prover has a hand in this."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from pgmsym.errors import InputError
from pgmsym.graphs.order import directed_or_undirected
from pgmsym.kernel.data import Json
from pgmsym.kernel.syntax import NUMBER
from pgmsym.models import BayesianNetwork, Dataset, MarkovNetwork, Model
from pgmsym.models.core.entries import rounded_as
from pgmsym.models.core.form import Form
from pgmsym.models.core.model import kind_of, lowered, require_event
from pgmsym.models.core.templates import Template, network_for
from pgmsym.notation.ambiguity.claims import require_plain_claims, require_plain_inequality
from pgmsym.notation.ambiguity.formulas import require_no_exclusive_or, require_plain_base
from pgmsym.notation.claims import (
    MAPS,
    Claim,
    Dependence,
    Independence,
    Relation,
    Structure,
    bare_in,
    named,
)
from pgmsym.notation.expressions import (
    Apply,
    Expression,
    Name,
    Number,
    Probability,
    Sum,
    walk,
)
from pgmsym.notation.graph import Graph, GraphLike
from pgmsym.notation.names import spell, spell_label, unknown
from pgmsym.notation.numbers import number_text
from pgmsym.notation.parser import parse_claim

ClaimLike = str | Claim


@dataclass(frozen=True)
class Question:
    """What a verdict answers."""

    claim: Claim
    assuming: tuple[Claim, ...]
    positive: bool
    form: Form | None  # The model, with each free table written out whose symbols a claim names.
    data: Json


def as_model(
    model: "Model | Template | GraphLike | None", claims: Iterable[Claim] = ()
) -> Model | None:
    """A graph stands for its free network: arrows Bayesian, lines Markov.

    A model in time is unrolled as far as the claims go.
    """
    if isinstance(model, Template):
        if not (listed := list(claims)):
            raise InputError(f"This needs a network, not {kind_of(model)}.")
        bare = [part.name for part in _parts(listed) if isinstance(part, Name)]
        names = [*(name for each in listed for name, _ in named(each)), *bare]
        return rounded_as(network_for(model, names), model)
    if model is None or isinstance(model, Model):
        return model
    if not isinstance(model, str | Graph):
        from pgmsym.formats.interop import from_peer

        if isinstance(model, Dataset):
            raise InputError("A data set is no model. Its .empirical() distribution is one.")
        if (own := from_peer(model)) is not None:  # As a bare graph it would lose its numbers.
            return as_model(own)
    graph = directed_or_undirected(model)
    return MarkovNetwork(graph) if graph.lines else BayesianNetwork(graph)


def typed_model(text: str) -> "Model | Template | None":
    """Read an example's name, or a graph. Give None for text that looks like neither."""
    from pgmsym import examples

    if (name := text.strip().replace("_", "-")) in examples.BY_NAME:
        return examples.BY_NAME[name]()
    if name in examples.GRAPHS:
        return as_model(examples.GRAPHS[name])
    return as_model(text) if re.search(r"->|<-|--|[→←—;\n{]|^\s*\[", text) else None


def read_assumptions(assuming: ClaimLike | Iterable[ClaimLike]) -> tuple[Claim, ...]:
    if isinstance(assuming, str | Claim):
        return (parse_claim(assuming),)
    if not isinstance(assuming, Iterable):
        raise InputError(f"assuming takes a list of claims, not {assuming!r}.")
    claims = tuple(map(parse_claim, assuming))
    return tuple(sorted(claims, key=str)) if isinstance(assuming, set | frozenset) else claims


def ask(claim: Claim, model: Model | None, assuming: tuple[Claim, ...], positive: bool) -> Question:
    claims = (claim, *assuming)
    for each in claims if model is None else assuming:
        if isinstance(each, Structure) and each.kind in MAPS:
            raise InputError(
                f"{each.kind}(...) speaks of all that a model's distributions share, so it needs a "
                f"model and cannot be assumed. Assume imap(...) and dependences instead."
            )
    for each in claims:
        require_plain_inequality(each)
    bare = {part.name for part in _parts(claims) if isinstance(part, Name)}
    form, variables = None, {name for each in claims for name, _ in named(each)}
    for side in (x for c in claims if isinstance(c, Relation) for x in (c.left, c.right)):
        own = (variables,) if model is None else (model.states, model.symbols)
        require_no_exclusive_or(side, own[0])
        require_plain_base(side, [e for e in bare & {"e", "E"} if all(e not in x for x in own)])
    if model is None:
        require_plain_claims(claims, bare_in(claims))
    else:
        for each in claims:
            require_event(named(each), model.states)
        for name in sorted(bare):
            _require_arithmetic(name, model)
        form, variables = lowered(model, continuous=True), set(model.states)
        if form.normals:
            _require_continuous(claims, bare & variables, positive)
        form = form.spelling(form.places_of(bare - variables - form.symbols.keys()))
    for name in sorted(bare - variables) if model is None else ():
        raise InputError(
            f"{spell(name)} is in no probability, and with no model there are no symbols."
        )
    data = {
        "model": form and form.data,
        "claim": claim_data(claim, variables),
        "assuming": [claim_data(each, variables) for each in assuming],
        "positive": positive,
    }
    return Question(claim, assuming, positive, form, data)


def _require_continuous(claims: Iterable[Claim], in_arithmetic: set[str], positive: bool) -> None:
    if positive:
        raise InputError(
            "positive=True is about the cells of a table. A Gaussian network has none."
        )
    for each in claims:
        factorizes = isinstance(each, Structure) and each.kind == "factorizes"
        if factorizes or in_arithmetic or (isinstance(each, Relation) and named(each)):
            raise InputError(
                "On a Gaussian network, a claim is an independence, a dependence, a map, or a "
                "relation among symbols. For a mean or a covariance, use its .prob()."
            )


def _parts(claims: Iterable[Claim]) -> Iterator[Expression]:
    for claim in claims:
        if isinstance(claim, Relation):
            yield from walk(claim.left)
            yield from walk(claim.right)


def _require_arithmetic(name: str, model: Model) -> None:
    states: Mapping[str, tuple[object, ...]] = model.states
    if name not in states and name not in model.symbols:
        symbols = list(model.symbols) if len(model.symbols) < 2000 else []
        raise unknown("variable or symbol", name, [*states, *symbols])
    for state in states.get(name, ()):
        if not re.fullmatch(NUMBER, str(state)):
            raise InputError(
                f"{spell(name)} stands alone in arithmetic, where it is its label, but its state "
                f"{spell_label(state)} is not a whole number or a fraction."
            )


def claim_data(claim: Claim, variables: set[str]) -> Json:
    match claim:
        case Independence():
            sets = {"left": claim.left, "right": claim.right, "given": claim.given}
            lists = {key: list(names) for key, names in sets.items()}
            return {"kind": "independence", **lists, "context": dict(claim.context)}
        case Dependence(denied):
            return claim_data(denied, variables) | {"kind": "dependence"}
        case Relation(left, op, right):
            sides = {"left": _expression(left, variables), "right": _expression(right, variables)}
            return {"kind": "relation", "op": op, **sides}
    graph = directed_or_undirected(claim.graph)
    if not graph.nodes:
        raise InputError(f"{claim.kind}(...) needs a graph with at least one node.")
    edges = {"arrows": list(map(list, graph.arrows)), "lines": list(map(list, graph.lines))}
    return {"kind": claim.kind, "graph": {"nodes": list(graph.nodes), **edges}}


def _expression(x: Expression, variables: set[str]) -> Json:
    match x:
        case Number(value):
            return number_text(value)
        case Name(name):
            return ["value" if name in variables else "symbol", name]
        case Probability(event, condition):
            return ["P", list(map(list, event)), list(map(list, condition))]
        case Sum(over, body):
            return ["sum", list(over), _expression(body, variables)]
        case Apply(op, operands):
            return [op, *(_expression(each, variables) for each in operands)]
