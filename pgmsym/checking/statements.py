"""Build the statement of a certificate from what the user wrote. No prover has a hand in this."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from pgmsym.errors import CertificateError, InputError
from pgmsym.graphs.order import directed_or_undirected
from pgmsym.jsondata import Unchecked
from pgmsym.logic.certificate import Statement
from pgmsym.logic.codec import write
from pgmsym.logic.formulas import MAPS, Formula, Relation, Structure, mentions
from pgmsym.logic.names import spell, spell_label, unknown
from pgmsym.logic.terms import NUMBER, Symbol, Term, Value, substitute, subterms
from pgmsym.logic.wellformed import require_statement
from pgmsym.models import BayesianNetwork, Dataset, MarkovNetwork, Model
from pgmsym.models.core.entries import rounded_as
from pgmsym.models.core.form import Form
from pgmsym.models.core.model import kind_of, lowered, require_event
from pgmsym.models.core.templates import Template, network_for
from pgmsym.models.networks.from_blocks import form_from_blocks
from pgmsym.notation.ambiguity.claims import require_plain_claims, require_plain_inequality
from pgmsym.notation.ambiguity.formulas import require_no_exclusive_or, require_plain_base
from pgmsym.notation.graph import Graph, GraphLike
from pgmsym.notation.parser import bare_in, parse_claim

ClaimLike = str | Formula


@dataclass(frozen=True)
class Question:
    """What a verdict answers."""

    claim: Formula  # This and the assumptions are as they were written.
    assuming: tuple[Formula, ...]
    statement: Statement  # In it, a bare name is known to be a variable or a symbol.
    model: Model | None  # The user's own. A certificate has none.
    form: Form | None  # The model, with each free table written out whose symbols a claim names.

    @cached_property
    def data(self) -> Unchecked:
        """The statement of a certificate. Its model is shared, so must not be changed."""
        rest: Unchecked = write(replace(self.statement, model=None))
        model = self.form.data if self.form and self.model else write(self.statement.model)
        return rest | {"model": model}


def question_of(statement: Statement) -> Question:
    """Read the statement of a certificate back as a user would have written it."""

    def unbound(x: Term) -> Term:
        return Symbol(x.variable) if isinstance(x, Value) else x

    try:
        form = form_from_blocks(statement.model) if statement.model else None
    except InputError as error:
        raise CertificateError(f"its statement cannot be read back: {error}") from None
    claim, *assuming = (_rebuilt(each, unbound) for each in (statement.claim, *statement.assuming))
    return Question(claim, tuple(assuming), replace(statement, any_states=False), None, form)


def as_model(
    model: "Model | Template | GraphLike | None", claims: Iterable[Formula] = ()
) -> Model | None:
    """A graph stands for its free network: arrows Bayesian, lines Markov.

    A model in time is unrolled as far as the claims go.
    """
    if isinstance(model, Template):
        if not (listed := list(claims)):
            raise InputError(f"This needs a network, not {kind_of(model)}.")
        bare = [part.name for part in _parts(listed) if isinstance(part, Symbol)]
        names = [*(name for each in listed for name, _ in mentions(each)), *bare]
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


def read_assumptions(assuming: ClaimLike | Iterable[ClaimLike]) -> tuple[Formula, ...]:
    if isinstance(assuming, str | Formula):
        return (parse_claim(assuming),)
    if not isinstance(assuming, Iterable):
        raise InputError(f"assuming takes a list of claims, not {assuming!r}.")
    claims = tuple(map(parse_claim, assuming))
    return tuple(sorted(claims, key=str)) if isinstance(assuming, set | frozenset) else claims


def build_question(
    claim: Formula, model: Model | None, assuming: tuple[Formula, ...], positive: bool
) -> Question:
    """Read a claim against its model, and refuse what does not fit or has two readings."""
    claims = (claim, *assuming)
    for each in claims if model is None else assuming:
        if isinstance(each, Structure) and each.kind in MAPS:
            raise InputError(
                f"{each.kind}(...) speaks of all that a model's distributions share, so it needs a "
                f"model and cannot be assumed. Assume imap(...) and dependences instead."
            )
    for each in claims:
        require_plain_inequality(each)
    bare = {part.name for part in _parts(claims) if isinstance(part, Symbol)}
    form, variables = None, {name for each in claims for name, _ in mentions(each)}
    for side in (x for c in claims if isinstance(c, Relation) for x in (c.left, c.right)):
        own = (variables,) if model is None else (model.states, model.symbols)
        require_no_exclusive_or(side, own[0])
        require_plain_base(side, [e for e in bare & {"e", "E"} if all(e not in x for x in own)])
    if model is None:
        require_plain_claims(claims, bare_in(claims))
    else:
        for each in claims:
            require_event(mentions(each), model.states)
        for name in sorted(bare):
            _require_arithmetic(name, model)
        form, variables = lowered(model, continuous=True), set(model.states)
        if form.is_gaussian:
            _require_continuous(claims, bare & variables, positive)
        form = form.with_written_out(form.places_of(bare - variables - form.symbols.keys()))
    for name in sorted(bare - variables) if model is None else ():
        raise InputError(
            f"{spell(name)} is in no probability, and with no model there are no symbols."
        )

    def bound(x: Term) -> Term:
        return Value(x.name) if isinstance(x, Symbol) and x.name in variables else x

    first, *rest = (_rebuilt(each, bound) for each in claims)
    statement = Statement(form.exact if form else None, first, tuple(rest), positive)
    try:
        require_statement(statement)
    except CertificateError as error:
        raise InputError(f"{claim} cannot be checked: {error}.") from None
    return Question(claim, assuming, statement, model, form)


def _require_continuous(claims: Iterable[Formula], in_arithmetic: set[str], positive: bool) -> None:
    if positive:
        raise InputError(
            "positive=True is about the cells of a table. A Gaussian network has none."
        )
    for each in claims:
        factorizes = isinstance(each, Structure) and each.kind == "factorizes"
        if factorizes or in_arithmetic or (isinstance(each, Relation) and mentions(each)):
            raise InputError(
                "On a Gaussian network, a claim is an independence, a dependence, a map, or a "
                "relation among symbols. For a mean or a covariance, use its .prob()."
            )


def _parts(claims: Iterable[Formula]) -> Iterator[Term]:
    for claim in claims:
        if isinstance(claim, Relation):
            yield from subterms(claim.left)
            yield from subterms(claim.right)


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


def _rebuilt(formula: Formula, leaf: Callable[[Term], Term]) -> Formula:
    """Change the leaves of a relation's terms, and check the graph of a structure claim."""
    match formula:
        case Relation(left, op, right):
            return Relation(substitute(left, leaf), op, substitute(right, leaf))
        case Structure(kind, graph):
            if not graph.nodes:
                raise InputError(f"{kind}(...) needs a graph with at least one node.")
            return Structure(kind, directed_or_undirected(graph))
    return formula
