"""Build the statement of a certificate from what the user wrote. No prover has a hand in this."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import prod

from flint import fmpq

from pgmsym.errors import CertificateError, InputError
from pgmsym.graphs.order import directed_or_undirected
from pgmsym.jsondata import Unchecked
from pgmsym.logic.certificate import Statement
from pgmsym.logic.codec import write
from pgmsym.logic.formulas import (
    MAPS,
    And,
    Formula,
    Independence,
    Relation,
    Structure,
    atoms,
    intervenes,
    is_map,
    mentions,
    terms_in,
    with_atoms,
)
from pgmsym.logic.model import Block, FreeFactor
from pgmsym.logic.names import COPY, spell
from pgmsym.logic.terms import (
    Moment,
    MutualInformation,
    Probability,
    Symbol,
    Term,
    Value,
    substitute,
)
from pgmsym.logic.wellformed import require_statement
from pgmsym.models import BayesianNetwork, ChainGraphNetwork, Dataset, MarkovNetwork, Model
from pgmsym.models.core.entries import Entry, rounded_as
from pgmsym.models.core.form import Form
from pgmsym.models.core.model import kind_of, lowered
from pgmsym.models.core.quantities import require_fit, require_numbers, symbols_named
from pgmsym.models.core.templates import Template, network_for
from pgmsym.models.networks.from_blocks import form_from_blocks
from pgmsym.notation.ambiguity.claims import require_plain_claims, require_plain_inequality
from pgmsym.notation.ambiguity.formulas import require_no_exclusive_or
from pgmsym.notation.graph import Graph, GraphLike, as_graph
from pgmsym.notation.parser import parse_claim
from pgmsym.notation.reading.almost_surely import almost_surely, require_no_joined_events
from pgmsym.notation.reading.bare_events import as_events, is_about_events, require_no_partition
from pgmsym.notation.reading.claims import Reading, names_needed, read_claims
from pgmsym.notation.reading.doubts import require_known_letters
from pgmsym.notation.reading.events import require_one_style, require_plain_assumptions
from pgmsym.notation.reading.presuppositions import (
    presupposed,
    require_plain_connectives,
    with_presuppositions,
)
from pgmsym.notation.reading.quantifiers import require_plain_quantifiers

ClaimLike = str | Formula
MOST_VALUES = 32  # Of a function of a model's variables.


@dataclass(frozen=True)
class Question:
    """What a verdict answers."""

    claim: Formula  # This and the assumptions are as they were read.
    assuming: tuple[Formula, ...]
    statement: Statement  # It adds what those take for granted.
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
    try:
        form = form_from_blocks(statement.model) if statement.model else None
    except InputError as error:
        raise CertificateError(f"its statement cannot be read back: {error}") from None
    claim, *assuming = map(_as_written, (statement.claim, *statement.assuming))
    return Question(claim, tuple(assuming), replace(statement, any_states=False), None, form)


def as_model(
    model: "Model | Template | GraphLike | None", claims: Iterable[Formula] = ()
) -> Model | None:
    """A graph stands for its free network: arrows Bayesian, lines Markov, and both a chain graph.

    A model in time is unrolled as far as the claims go.
    """
    if isinstance(model, Template):
        if not (listed := list(claims)):
            raise InputError(f"This needs a network, not {kind_of(model)}.")
        return rounded_as(network_for(model, names_needed(listed)), model)
    if model is None or isinstance(model, Model):
        return model
    if not isinstance(model, str | Graph):
        from pgmsym.formats.interop import from_peer

        if isinstance(model, Dataset):
            raise InputError("A data set is no model. Its .empirical() distribution is one.")
        if (own := from_peer(model)) is not None:  # As a bare graph it would lose its numbers.
            return as_model(own)
    if (graph := as_graph(model)).lines:
        return ChainGraphNetwork(graph) if graph.arrows else MarkovNetwork(graph)
    return BayesianNetwork(graph)


def typed_model(text: str) -> "Model | Template | None":
    """Read an example's name, or a graph. Give None for text that looks like neither."""
    from pgmsym import examples

    if (name := text.strip().replace("_", "-")) in examples.BY_NAME:
        return examples.BY_NAME[name]()
    if name in examples.GRAPHS:
        return as_model(examples.GRAPHS[name])
    return (
        as_model(text)
        if re.search(r"->|<-|--|\s[-−]\s|[→←—–;\n{]|^\s*\[|\\(?:to|\w+arrow)\b", text)
        else None
    )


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
    written = (claim, *assuming)
    _require_no_maps(written[model is not None and is_map(claim) :])
    reading = read_claims(written, *((model.states, model.symbols) if model else ()))
    claims = [with_atoms(each, _with_checked_graph) for each in reading.claims]
    claims = _with_events(written, claims, reading)
    for each in claims:
        _require_plain(each, reading)
    require_one_style(claims)
    require_plain_quantifiers(written, claims, reading.words)
    claims = [almost_surely(*x, reading.words, positive) for x in zip(written, claims, strict=True)]
    form = None if model is None else _form_for(model, claims, reading, positive)
    if model is None:
        _require_no_model_needed(claims, reading)
    goal, facts = claims[0], [x for each in claims[1:] for x in _conjuncts(each)]
    facts += (_is_function(*each, positive) for each in reading.functions.items())
    if not (form and form.is_gaussian):
        goal, facts = with_presuppositions(goal), _presupposing(facts, positive)
    statement = Statement(form.exact if form else None, goal, tuple(facts), positive)
    try:
        require_statement(statement)
    except CertificateError as error:
        raise InputError(f"{claim} cannot be checked: {error}.") from None
    pairs = zip(written, map(_as_written, claims), strict=True)
    first, *rest = (own if own == read else read for own, read in pairs)
    is_own = not reading.functions and not (form and form.constants)
    return Question(first, tuple(rest), statement, model if is_own else None, form)


def _with_events(
    written: Sequence[Formula], claims: list[Formula], reading: Reading
) -> list[Formula]:
    """Where an assumption may be about events, read them as that if it is plain, or refuse."""
    try:
        require_plain_assumptions(written[0], written[1:], reading.words)
    except InputError:
        if not is_about_events(written, claims, reading.words):
            raise
    else:
        return claims
    require_no_partition(claims)
    return list(map(as_events, claims))


def _require_no_maps(claims: Iterable[Formula]) -> None:
    for each in (atom for claim in claims for atom in atoms(claim)):
        if isinstance(each, Structure) and each.kind in MAPS:
            raise InputError(
                f"{each.kind}(...) speaks of all that a model's distributions share, so it needs a "
                f"model and cannot be assumed or joined to others. Assume imap(...) and "
                "dependences instead."
            )


def _presupposing(facts: list[Formula], positive: bool) -> list[Formula]:
    """Follow the assumptions by what they take for granted, where positivity does not say that."""
    needed = dict.fromkeys(x for fact in facts for x in presupposed(fact))
    new = (
        x for x in needed if x not in facts and not (positive and isinstance(x.left, Probability))
    )
    own = [x if isinstance(x, Relation) else with_presuppositions(x, True) for x in facts]
    return [*own, *new]


def _conjuncts(fact: Formula) -> Iterator[Formula]:
    for each in fact.parts if isinstance(fact, And) else ():
        yield from _conjuncts(each)
    yield from () if isinstance(fact, And) else (fact,)


def _is_function(name: str, arguments: tuple[str, ...], positive: bool) -> Formula:
    if positive:
        raise InputError(
            f"{name} is a function of others, so some cell is impossible. Leave positive out."
        )
    return Relation(MutualInformation((name,), (name,), arguments), "=", fmpq(0))


def _require_plain(claim: Formula, reading: Reading) -> None:
    require_plain_connectives(claim)
    require_no_joined_events(claim, reading.words)
    for each in atoms(claim):
        require_plain_inequality(each)
    for part in terms_in(_as_written(claim)):
        require_no_exclusive_or(part, reading.words.variables)


def _require_no_model_needed(claims: Sequence[Formula], reading: Reading) -> None:
    if any(map(intervenes, claims)):
        raise InputError("do(...) needs a directed model, such as 'X <- U -> Y; X -> Y'.")
    functions = (x.operands[0] for each in claims for x in terms_in(each) if isinstance(x, Moment))
    exact = {x.variable for x in functions if isinstance(x, Value) and "(" in x.variable}
    exact.update(reading.functions)
    words = {word for each in claims for pair in mentions(each) for word in pair if word}
    require_plain_claims(claims, {x for x in words - exact if x in reading.words.bare})
    for name in sorted(symbols_named(claims) - set(reading.words.symbols)):
        raise InputError(
            f"{spell(name)} is in no probability, and with no model there are no symbols. Write a "
            "variable with a capital, and a constant as a small letter such as a or c."
        )
    require_known_letters(claims, reading.words)
    numeric = {x.variable for each in claims for x in terms_in(each) if isinstance(x, Value)}
    for name, label in (pair for each in claims for pair in mentions(each)):
        require_numbers(name, [label] if label is not None and name in numeric else [])


def _form_for(model: Model, claims: Sequence[Formula], reading: Reading, positive: bool) -> Form:
    """Lower the model, with a new variable for each function of its own."""
    form = lowered(model, continuous=True)
    if form.is_gaussian and positive:
        raise InputError(
            "positive=True is about the cells of a table. A Gaussian network has none."
        )
    for name, arguments in reading.functions.items():
        if not 0 < (count := prod(len(form.states[v]) for v in arguments)) <= MOST_VALUES:
            raise InputError(f"{name} needs discrete arguments, with up to {MOST_VALUES} cells.")
        block = Block[Entry]((name,), (FreeFactor((*arguments, name)),))
        form = replace(
            form, states={**form.states, name: tuple(range(count))}, blocks=(*form.blocks, block)
        )
    states = {**model.states, **{name: form.states[name] for name in reading.functions}}
    require_fit(claims, model, states, reading.constants)
    form = replace(form, constants=reading.constants) if reading.constants else form
    return form.with_written_out(form.places_of(symbols_named(claims) - form.symbols.keys()))


def _with_checked_graph(claim: Independence | Relation | Structure) -> Formula:
    if not isinstance(claim, Structure):
        return claim
    if not claim.graph.nodes:
        raise InputError(f"{claim.kind}(...) needs a graph with at least one node.")
    return Structure(claim.kind, directed_or_undirected(claim.graph))


def _as_written(formula: Formula) -> Formula:
    """In text, nothing tells a variable's value from a symbol."""

    def leaf(x: Term) -> Term:
        return Symbol(x.variable) if isinstance(x, Value) and COPY not in x.variable else x

    def atom(x: Independence | Relation | Structure) -> Formula:
        if isinstance(x, Relation):
            return Relation(substitute(x.left, leaf), x.op, substitute(x.right, leaf))
        return _with_checked_graph(x)

    return with_atoms(formula, atom)
