"""What is stored of each family. The names here are the file format, so they never change."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any

from pgmsym import models as m
from pgmsym.errors import InputError
from pgmsym.formats.codecs import (
    CELLS,
    ENTRIES,
    ENTRY,
    FLAG,
    MATRIX,
    NAME,
    NAMES,
    ROW,
    STATE,
    STATES,
    WHOLE,
    Codec,
    Store,
    by_name,
    entry_or,
    keyed,
    listed,
    optional,
    pair,
    values_of,
)
from pgmsym.formats.registry import Registry
from pgmsym.jsondata import Unchecked
from pgmsym.logic.codec import read_model
from pgmsym.models.core.datasets import dataset_from_runs
from pgmsym.models.core.features import self_contained
from pgmsym.models.core.inference import require_mass
from pgmsym.models.core.model import FactoredJoint, lowered, require_apart
from pgmsym.models.core.quantities import require_event
from pgmsym.models.core.states import Row, State, States, read_states
from pgmsym.models.core.templates import Template
from pgmsym.models.cpds.aggregates import KINDS, Member, Summary, aggregator
from pgmsym.models.cpds.contexts import Branch
from pgmsym.models.cpds.tables import unchecked_table
from pgmsym.models.networks.from_blocks import form_from_blocks
from pgmsym.models.networks.markov import given_factors
from pgmsym.models.relational.directed import dependencies_of
from pgmsym.models.relational.undirected import templates_of
from pgmsym.notation.graph import Graph

MAX_SCOPE = 1_000
STANDING = (m.Model, Template, Graph, m.Dataset, m.Factor, m.Skeleton)  # A file holds one of these.
FAMILIES = Registry()
add, of = FAMILIES.add, FAMILIES.of


def _read_scope(data: Unchecked, store: Store) -> Any:
    if len(scope := NAMES.read(data, store)) > MAX_SCOPE:
        raise InputError(f"A scope has {len(scope):,} variables. The limit is {MAX_SCOPE:,}.")
    return scope


def _write_aggregate(kind: Any, _: Store) -> Unchecked:
    if kind not in KINDS:
        raise InputError(
            f"An aggregate is the Python function {getattr(kind, '__name__', kind)}, which no file "
            "can hold. Ground the model, and use analysis.to_table on that CPD."
        )
    return kind


def _write_cpd(cpd: m.CPD, store: Store) -> Unchecked:
    """No file can name a user's own class, so a CPD of one is written as its table."""
    if not FAMILIES.holds(cpd):
        store.tabled.add(type(cpd).__name__)
        cpd = unchecked_table(cpd.child, cpd.parents, cpd.rows, cpd.states)
    return of(m.CPD).write(cpd, store)


SCOPE = Codec(lambda x, store: list(_read_scope(list(x), store)), _read_scope)
AGGREGATE = Codec(_write_aggregate, NAME.read)
CPD = Codec(_write_cpd, of(m.CPD).read)
GRAPH, BRANCH = of(Graph), listed(pair(NAME, STATE))
CPDS, EDGES, TEXTS = values_of(CPD), listed(pair(NAME, NAME)), listed(NAME)
WEIGHTS = by_name(entry_or("by state", keyed(STATE, ENTRY)))
FAMILY = {"child": NAME, "parents": NAMES}

# Plain values

add(Graph, nodes=NAMES, arrows=EDGES, lines=EDGES)
add(m.Factor, scope=SCOPE, table=CELLS, states=STATES)
add(m.Feature, scope=SCOPE, values=entry_or("table", CELLS))
add(m.Dataset, dataset_from_runs, names=NAMES, runs=listed(pair(ROW, WHOLE)))


# CPDs


@dataclass(frozen=True)
class Tabled:
    """The function of a stored deterministic CPD."""

    values: Mapping[tuple[str, ...], State]

    def __call__(self, *given: State) -> State:
        return self.values[tuple(map(str, given))]


def _deterministic(child: str, parents: Sequence[str], values: Mapping[Row, State]) -> m.CPD:
    function = Tabled({tuple(map(str, given)): x for given, x in values.items()})
    return m.DeterministicCPD(child, parents, function)


def _tree(child: str, parents: Sequence[str], leaves: Mapping[Branch, Any]) -> m.CPD:
    top: dict[Any, Any] = {}
    for branch, row in leaves.items():
        outcomes, key = top, None
        for name, state in branch:
            test = outcomes.setdefault(key, [name, {}])
            if not isinstance(test, list) or test[0] != name:
                raise InputError(f"The leaves of the CPD of {child} do not make one tree.")
            outcomes, key = test[1], state
        if outcomes.setdefault(key, row) is not row:
            raise InputError(f"The leaves of the CPD of {child} do not make one tree.")
    return m.TreeCPD(child, parents, top.get(None))


def _aggregate(inner: m.CPD, summaries: Mapping[str, Summary], states: States) -> m.CPD:
    known = read_states(states, states)
    inside = known | {name: each.aggregator.states for name, each in summaries.items()}
    require_event(tuple((v, None) for v in (inner.child, *inner.parents)), inside)
    for name, each in summaries.items():
        for member in each.members:
            require_event(tuple((v, None) for v in member.scope), known)
            if known[member.name] != each.aggregator.values or name not in inner.parents:
                raise InputError(f"The summary {name} does not fit its member {member.name}.")
    if not summaries.keys() <= set(inner.parents) or not summaries.keys().isdisjoint(known):
        raise InputError(f"Each summary in {inner.name} must be a parent with a name of its own.")
    return m.AggregateCPD(inner.within(inside, {}), summaries, known)


def _summary(aggregate: str, values: Row, states: Row, members: tuple[Member, ...]) -> Summary:
    own = read_states(["values", "summary"], {"values": values, "summary": states})
    return Summary(aggregator(aggregate, own["values"], own["summary"], "a summary"), members)


add(m.FreeCPD, **FAMILY)
add(m.TableCPD, **FAMILY, rows=keyed(ROW, ENTRIES))
add(m.DeterministicCPD, _deterministic, **FAMILY, values=keyed(ROW, STATE))
add(m.TreeCPD, _tree, **FAMILY, leaves=keyed(BRANCH, ENTRIES))
add(m.RuleCPD, **FAMILY, rules=listed(pair(by_name(STATE), ENTRY)))
add(m.MultiplexerCPD, **FAMILY, choices=keyed(STATE, NAME))
add(m.NoisyOrCPD, **FAMILY, strengths=by_name(ENTRY), leak=ENTRY, on=by_name(STATE))
add(m.LogisticCPD, **FAMILY, weights=WEIGHTS, bias=ENTRY, on=STATE)
add(m.SoftmaxCPD, **FAMILY, weights=keyed(STATE, WEIGHTS), biases=keyed(STATE, ENTRY))
add(m.EncapsulatedCPD, **FAMILY, network=of(m.ConditionalBayesianNetwork))
add(Member, name=NAME, guards=listed(listed(pair(NAME, WHOLE))))
add(
    Summary,
    _summary,
    aggregate=AGGREGATE.taking(lambda s: s.aggregator.kind),
    values=ROW.taking(lambda s: s.aggregator.values),
    states=ROW.taking(lambda s: s.aggregator.states),
    members=listed(of(Member)),
)
add(m.AggregateCPD, _aggregate, inner=CPD, summaries=by_name(of(Summary)), states=STATES)
add(
    m.LinearGaussianCPD,
    **FAMILY,
    coefficients=ENTRIES.taking(lambda c: c.coefficients.flat()),
    intercept=ENTRY.taking(lambda c: c.intercepts[0]),
    variance=ENTRY.taking(lambda c: c.covariance[0]),
)
add(
    m.GaussianCPD,
    children=NAMES,
    parents=NAMES,
    coefficients=MATRIX,
    intercepts=MATRIX,
    covariance=MATRIX,
    definite=FLAG,
)


def add_by_parameters(kind: type[m.CPD]) -> None:
    """Store a family whose arguments are the child, the parents, and then its parameters."""

    def parameter(name: str) -> Codec:
        return entry_or("list", ENTRIES).taking(lambda cpd: cpd.parameters[name])

    codecs = {name: parameter(name) for name in list(signature(kind.__init__).parameters)[3:]}
    add(kind, lambda child, parents, **own: kind(child, parents, **own), **FAMILY, **codecs)


# Each family that `models` exports, and that has no row above.
for _name in m.__all__:
    if _name.endswith("CPD") and _name not in ("CPD", *FAMILIES.by_name):
        add_by_parameters(getattr(m, _name))

# Networks and joints


def _factored(names: tuple[str, ...], blocks: Unchecked, prefixes: Any, legend: Any) -> m.Model:
    model = read_model(blocks)
    if model.normals or len(set(prefixes.values())) < len(prefixes):
        raise InputError("A joint's blocks are discrete, and each free one has its own prefix.")
    form = replace(form_from_blocks(model), named=prefixes, legend=legend)
    require_event(tuple((name, None) for name in names), form.states)
    require_mass(require_apart(form), "The factors of a block of this joint sum to 0.")
    return FactoredJoint(form, names)


FACTORS, FEATURES = listed(of(m.Factor)), listed(of(m.Feature))
MARKOV, NORMALS = of(m.MarkovNetwork), listed(of(m.GaussianCPD))
AS_IT_IS = Codec(lambda data, _: data, lambda data, _: data)
add(m.BayesianNetwork, graph=GRAPH, states=STATES, cpds=CPDS)
add(m.ConditionalBayesianNetwork, graph=GRAPH, inputs=NAMES, states=STATES, cpds=CPDS)
add(m.MarkovNetwork, graph=GRAPH, states=STATES, factors=optional(FACTORS).taking(given_factors))
add(
    m.ChainGraphNetwork,
    graph=GRAPH,
    states=STATES,
    factors=optional(FACTORS).taking(given_factors),
)
add(
    m.LogLinearModel,
    features=FEATURES.taking(lambda n: map(self_contained, n.features, n.feature_tables)),
    weights=ENTRIES,
    states=STATES,
)
add(m.CRF, lambda network, inputs: m.CRF(network, inputs), network=MARKOV, inputs=NAMES)
add(m.GaussianNetwork, graph=GRAPH, cpds=NORMALS.taking(lambda n: dict.fromkeys(n.cpds.values())))
add(
    m.GaussianMarkovNetwork,
    graph=GRAPH,
    precision=optional(MATRIX).taking(lambda n: None if n == n.generic() else n.precision),
    mean=optional(MATRIX).taking(lambda n: None if n == n.generic() else n.mean),
)
add(m.Joint, names=NAMES, table=CELLS, states=STATES)
add(
    FactoredJoint,
    _factored,
    names=NAMES,
    blocks=AS_IT_IS.taking(lambda j: lowered(j).data),  # As in a certificate.
    prefixes=keyed(pair(WHOLE, WHOLE), NAME).taking(lambda j: lowered(j).prefixes),
    legend=by_name(NAME).taking(lambda j: lowered(j).legend),
)


# Time


SLICES = {"initial": of(m.BayesianNetwork), "transition": of(m.TwoSliceNetwork)}
TRANSITION = listed(ENTRIES).taking(lambda c: c.transition.cpds["X'"].rows.values())
INITIAL = ENTRIES.taking(lambda c: c.initial.cpds["X"].rows[()])
HIDDEN = ROW.taking(lambda c: c.states["X"])
add(m.TwoSliceNetwork, graph=GRAPH, states=STATES.taking(lambda n: n.slice_states), cpds=CPDS)
add(m.DynamicBayesianNetwork, **SLICES)
add(m.StateObservationModel, **SLICES, observed=NAMES)
add(m.MarkovChain, transition=TRANSITION, initial=INITIAL, states=HIDDEN)
add(
    m.HiddenMarkovModel,
    transition=TRANSITION,
    emission=listed(ENTRIES).taking(lambda c: c.initial.cpds["O"].rows.values()),
    initial=INITIAL,
    states=HIDDEN,
    observations=ROW.taking(lambda c: c.states["O"]),
)
add(
    m.LinearDynamicalSystem,
    **dict.fromkeys(["A", "Q", "H", "R"], MATRIX),
    mean=MATRIX.taking(lambda s: s.initial.mean),
    covariance=MATRIX.taking(lambda s: s.initial.covariance),
    drift=MATRIX,
    offset=MATRIX,
    hidden=NAMES,
    observed=NAMES,
)
add(m.NonlinearSystem, **dict.fromkeys(["transition", "observation", "noises"], by_name(ENTRY)))

# Objects


ATTRIBUTES, TUPLES = values_of(of(m.Attribute)), by_name(listed(TEXTS))
add(m.Attribute, name=NAME, classes=TEXTS, states=ROW)
add(m.Skeleton, objects=by_name(TEXTS), relations=TUPLES, legal=TUPLES)
add(m.Parent, term=NAME, guard=TEXTS, aggregate=optional(AGGREGATE), states=optional(ROW))
add(m.Dependency, child=NAME, parents=listed(of(m.Parent)), cpd=CPD)
add(m.TemplateFeature, feature=of(m.Feature), weight=ENTRY, guard=TEXTS)
add(m.TemplateFactor, factor=of(m.Factor), guard=TEXTS)
add(
    m.RelationalModel,
    attributes=ATTRIBUTES,
    dependencies=listed(of(m.Dependency)).taking(dependencies_of),
)
add(
    m.PlateModel,
    graph=GRAPH,
    attributes=ATTRIBUTES,
    cpds=listed(CPD).taking(lambda r: [each.cpd for each in dependencies_of(r)]),
)
add(
    m.RelationalMarkovNetwork,
    attributes=ATTRIBUTES,
    templates=listed(of(m.TemplateFeature, m.TemplateFactor)).taking(templates_of),
)
