"""Probabilistic relational models: each attribute's parents are found through guards."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import sympy

from pgmsym.display.parts import Heading, Part
from pgmsym.display.plates import Plates
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, FreeFactor
from pgmsym.logic.names import as_list, as_names, brief, spell_all, unused
from pgmsym.models.core.entries import Entry, symbols_of
from pgmsym.models.core.form import Form
from pgmsym.models.core.showing import first_tables
from pgmsym.models.core.states import States, read_states
from pgmsym.models.core.templates import Template, building
from pgmsym.models.cpds.aggregates import (
    AggregateCPD,
    Aggregator,
    Conjunction,
    Member,
    Summary,
    aggregator,
)
from pgmsym.models.cpds.base import CPD
from pgmsym.models.cpds.tables import FreeCPD
from pgmsym.models.networks.assembly import expand_free_cpd, graph_of
from pgmsym.models.networks.bayesian import BayesianNetwork
from pgmsym.models.relational.guards import Binding, Guard, World, read_guard, require_bound
from pgmsym.models.relational.schema import (
    Attribute,
    AttributeTerm,
    Skeleton,
    applied,
    by_name,
    classes_of,
    read_term,
)


@dataclass(frozen=True)
class Parent:
    """A template parent in a relational model, with its guard and its aggregator.

    Parameters
    ----------
    term : str
        An attribute with its logical variables. It may bring some that the child does not have.
    guard : str or iterable of str, optional
        Conditions: relations of the skeleton, attributes as in ``Likes(s,c)=1``, and ``a != b``.
    aggregate : str or callable, optional
        With none, the guard must pick out one instance. With one, the CPD sees a summary of all of
        them. ``"max"`` and ``"min"`` go by the order of the states, so on 0 and 1 they are *or* and
        *and*. ``"mode"`` is the commonest value, and the first of several. ``"count"`` is how many
        are in the last state. A function takes the list of values.
    states : int or list, optional
        The summary's states, by default the attribute's own. A count needs ``states=k``, and stops
        at k-1.

    Examples
    --------
    >>> Parent("Grade(s,c)", guard="Takes(s,c)", aggregate="max").aggregate
    'max'
    """

    term: str
    guard: str | Iterable[str] = ()
    aggregate: Any = None
    states: Any = None


@dataclass(frozen=True)
class Dependency:
    """The parents of an attribute in a relational model, and the CPD of all its instances.

    Parameters
    ----------
    child : str
        An attribute with its logical variables, such as ``"Grade(s,c)"``.
    parents : str, Parent, or iterable of those, optional
        Text is a term with no guard.
    cpd : CPD, optional
        It names the child and the parents by their terms. By default it is free.

    Examples
    --------
    >>> Dependency("Grade(s,c)", ["Smart(s)", "Hard(c)"]).parents
    ['Smart(s)', 'Hard(c)']
    """

    child: str
    parents: Iterable[str | Parent] | str | Parent = ()
    cpd: CPD | None = None


@dataclass(frozen=True)
class _Link:
    term: AttributeTerm
    guard: Guard
    fold: Aggregator | None
    said: str


@dataclass(frozen=True)
class _Family:
    child: AttributeTerm
    links: tuple[_Link, ...]
    cpd: CPD
    copies: tuple[Aggregator, ...]  # For an instance that is two of the parents at once.


class RelationalModel(Template):
    """A probabilistic relational model: a Bayesian network for each skeleton.

    Parameters
    ----------
    attributes : iterable of Attribute
        The template variables.
    dependencies : iterable of Dependency, optional
        An attribute may have several. Each instance takes the first for which it has every parent
        that is not aggregated. An attribute with none is a root with a free CPD.

    Examples
    --------
    >>> genes = RelationalModel(
    ...     [Attribute("Gene", "Person")],
    ...     [Dependency("Gene(p)", Parent("Gene(m)", guard="Mother(m,p)")), Dependency("Gene(p)")],
    ... )
    >>> mothers = [("ann", "bea"), ("bea", "cy")]
    >>> family = Skeleton({"Person": ["ann", "bea", "cy"]}, {"Mother": mothers})
    >>> print(genes.ground(family).graph)
    Gene(ann) -> Gene(bea); Gene(bea) -> Gene(cy)
    """

    _advice = ": call its .ground(skeleton) first"
    _title = "Probabilistic relational model"
    attributes: Mapping[str, Attribute]
    _families: tuple[_Family, ...]

    def __init__(
        self, attributes: Iterable[Attribute], dependencies: Iterable[Dependency] = ()
    ) -> None:
        known = by_name(attributes)
        listed = as_list(dependencies)
        for each in (each for each in listed if not isinstance(each, Dependency)):
            raise InputError(f"dependencies must hold Dependency values, not {each!r}.")
        defined = {read_term(each.child).name for each in listed}
        listed += [Dependency(_root(each)) for each in known.values() if each.name not in defined]
        given = [each.cpd for each in listed if isinstance(each.cpd, CPD)]
        declared = symbols_of(s for cpd in given for s in cpd._declared.values())
        families = [_family(each, known, declared) for each in listed]
        taken = {name.partition("(")[0] for f in families for name in f.cpd._declared} | {*known}
        own = tuple(replace(each, cpd=_expand_free(each, taken)) for each in families)
        self._set(attributes=known, _families=own)

    @property
    def symbols(self) -> Mapping[str, sympy.Symbol]:
        return symbols_of(s for each in self._families for s in each.cpd._declared.values())

    @building()
    def ground(self, skeleton: Skeleton | Mapping[str, Any]) -> BayesianNetwork:
        """Build the ground Bayesian network on a skeleton.

        Parameters
        ----------
        skeleton : Skeleton or mapping
            The objects and their relations, or only the objects of each class.

        Returns
        -------
        BayesianNetwork
            A variable for each attribute and legal tuple, each with a copy of its template's CPD.

        Raises
        ------
        InputError
            If an instance lacks a parent, has several that are not aggregated, or is on a cycle.

        Examples
        --------
        >>> import pgmsym as pg
        >>> print(pg.PlateModel("Bias -> Toss(i)").ground({"i": 2}).graph)
        Bias -> Toss(1); Bias -> Toss(2)
        """
        world, cpds = World(skeleton, self.attributes), []
        for each in self._families:
            world.require_fit([each.child], read_guard((), {}))
            for link in each.links:
                world.require_fit([each.child, link.term], link.guard)
        for name, tuples in world.tuples.items():
            families = [each for each in self._families if each.child.name == name]
            for objects in tuples:
                for family in families:
                    binding = dict(zip(family.child.arguments, objects, strict=True))
                    if isinstance(found := _instance(family, binding, world), CPD):
                        cpds.append(found)
                        break
                else:
                    raise InputError(
                        f"{applied(name, objects)} needs its parent {found}, and the skeleton "
                        "gives it none."
                    )
        return BayesianNetwork(graph_of(cpds), world.states, cpds)

    def _substituted(self, values: Mapping[str, Entry]) -> Self:
        changed = (replace(f, cpd=f.cpd.within(f.cpd.states, values)) for f in self._families)
        return self._with(_families=tuple(changed))

    def _identity(self) -> object:
        def link(each: _Link) -> object:
            return each.term, each.guard, each.fold and (each.fold.kind, each.fold.states)

        def alone(cpd: CPD) -> BayesianNetwork:
            return BayesianNetwork(graph_of([cpd]), cpd.states, [cpd])

        families = [(f.child, [*map(link, f.links)], alone(f.cpd)) for f in self._families]
        return self.attributes, families

    def draw(self) -> Plates:
        """Draw the model in plate notation.

        Returns
        -------
        Plates
            Each term lies in the plate of each of its logical variables.

        Examples
        --------
        >>> import pgmsym as pg
        >>> "<svg" in pg.PlateModel("Bias -> Toss(i)").draw()._repr_html_()
        True
        """
        terms, arrows, classes = dict[AttributeTerm, None](), [], dict[str, str]()
        for each in self._families:
            parents = [t for link in each.links for t in (link.term, *link.guard.terms)]
            terms |= dict.fromkeys([each.child, *parents])
            arrows += [(str(parent), str(each.child)) for parent in parents]
            classes |= classes_of([each.child, *parents], self.attributes)
        titles = {v: v if v == class_ else f"{class_} {v}" for v, class_ in classes.items()}
        plates = {str(t): frozenset(titles[v] for v in t.arguments) for t in terms}
        return Plates.of(plates, list(dict.fromkeys(arrows)))

    def _parts(self) -> list[Part]:
        links = ((f.child, link) for f in self._families for link in f.links)
        said = [f"For {child}, {link.said}." for child, link in links if link.said]
        shown = (f.cpd.display_table() for f in self._families)
        tables = first_tables(shown, len(self._families), "it")
        return [Heading(self._title), self.draw(), *(["\n".join(said)] if said else []), *tables]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} of {brief(list(self.attributes))}>"


def dependencies_of(model: RelationalModel) -> list[Dependency]:
    """List the dependencies that build the model again, each with its CPD written out."""

    def parent(link: _Link) -> Parent:
        fold = link.fold
        return Parent(str(link.term), link.guard.texts, fold and fold.kind, fold and fold.states)

    return [Dependency(str(f.child), [*map(parent, f.links)], f.cpd) for f in model._families]


def _root(attribute: Attribute) -> str:
    counts, arguments = Counter[str](), []
    for class_ in attribute.classes:
        letter = class_[:1].lower() if class_[:1].isalpha() else "x"
        counts[letter] += 1
        arguments.append(letter + (str(counts[letter]) if counts[letter] > 1 else ""))
    return applied(attribute.name, tuple(arguments))


def _family(
    dependency: Dependency, attributes: Mapping[str, Attribute], declared: Mapping[str, Entry]
) -> _Family:
    child, listed = read_term(dependency.child), as_list(dependency.parents)
    classes_of([child], attributes)
    as_names(child.arguments, f"the arguments of {child}")
    links = [_link(child, x if isinstance(x, Parent) else Parent(x), attributes) for x in listed]
    names = as_names([str(link.term) for link in links], f"the parents of {child}")
    states = {str(child): attributes[child.name].states}
    for name, link in zip(names, links, strict=True):
        states[name] = link.fold.states if link.fold else attributes[link.term.name].states
    cpd = FreeCPD(str(child), names) if dependency.cpd is None else dependency.cpd
    if not isinstance(cpd, CPD):
        raise InputError(f"The CPD of {child} must be a discrete one, such as a TableCPD.")
    cpd = cpd.rename({v: str(read_term(v)) for v in (cpd.child, *cpd.parents)})
    if (cpd.child, set(cpd.parents)) != (str(child), set(names)):
        raise InputError(
            f"{cpd.name} does not fit {child}, whose parents are: {spell_all(names) or 'none'}."
        )
    copies = tuple(aggregator("max", states[name], None, "") for name in names)
    return _Family(child, tuple(links), cpd.within(states, declared), copies)


def _link(child: AttributeTerm, parent: Parent, attributes: Mapping[str, Attribute]) -> _Link:
    term, guard = read_term(parent.term), read_guard(parent.guard, attributes)
    where = f"the parent {term} of {child}"
    classes_of([child, term, *guard.terms], attributes)
    require_bound(guard, [child, term])
    such = f" such that {' and '.join(guard.texts)}" if guard.texts else ""
    if parent.aggregate is None:
        if guard.uncertain or parent.states is not None:
            raise InputError(f"With an uncertain guard, or states, {where} needs an aggregate.")
        return _Link(term, guard, None, such and f"{term} is the one{such}")
    states = None if parent.states is None else read_states(["it"], {"it": parent.states})["it"]
    fold = aggregator(parent.aggregate, attributes[term.name].states, states, where)
    return _Link(term, guard, fold, f"{term} stands for the {fold.name} of all{such}")


def _expand_free(family: _Family, taken: set[str]) -> CPD:
    """A free CPD becomes a table of symbols, which are named after the attributes."""
    cpd = family.cpd
    if not isinstance(cpd, FreeCPD):
        return cpd
    prefix = unused(f"theta_{family.child.name}", taken)
    taken.add(prefix)
    terms = [*(link.term for link in family.links), family.child]
    counts = Counter(term.name for term in terms)
    short = [t.name if counts[t.name] == 1 else "_".join([t.name, *t.arguments]) for t in terms]
    short = short if len(set(short)) == len(short) else [f"X{i}" for i in range(len(short))]
    states: States = {v: cpd.states[str(t)] for v, t in zip(short, terms, strict=True)}
    form = Form(states, (Block((short[-1],), (FreeFactor(tuple(short)),)),), named={(0, 0): prefix})
    free = FreeCPD(cpd.child, [str(term) for term in terms[:-1]]).within(cpd.states, {})
    free._set(_free_piece=lambda: form.written_out((0, 0)))
    return expand_free_cpd(free)


def _instance(family: _Family, binding: Binding, world: World) -> CPD | AttributeTerm:
    """The CPD of one ground variable, or the parent that it lacks."""

    def ground(term: AttributeTerm, at: Binding) -> str:
        return applied(term.name, term.at(at))

    child = ground(family.child, binding)
    names, summaries = {str(family.child): child}, dict[str, Summary]()
    for link, same in zip(family.links, family.copies, strict=True):
        ways: dict[str, dict[Conjunction, None]] = defaultdict(dict)
        for at in world.bindings([link.term], link.guard, binding):
            guard = tuple((ground(t, at), i) for t, i in link.guard.uncertain)
            ways[ground(link.term, at)][guard] = None
        members = [Member(name, tuple(filter(None, each))) for name, each in ways.items()]
        if link.fold is None and not members:
            return link.term
        if link.fold is None and len(members) > 1:
            raise InputError(
                f"{child} has {len(members)} parents {link.term}: "
                f"{brief([each.name for each in members])}. Give that parent an aggregate."
            )
        if any(child in member.scope for member in members):
            raise InputError(f"{child} -> {child} is a cycle: it is its own parent.")
        if link.fold is None and (name := members[0].name) not in names.values():
            names[str(link.term)] = name
        else:
            label = unused(f"{(link.fold or same).name}_{link.term.name}", summaries, world.states)
            names[str(link.term)] = label
            summaries[label] = Summary(link.fold or same, tuple(members))
    cpd = family.cpd.rename(names)
    return AggregateCPD(cpd, summaries, world.states) if summaries else cpd
