"""A CPD that sees a varying number of parents through summaries of them, such as their maximum."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from typing import Any, Self

from pgmsym.display.parts import Part, ShownTable
from pgmsym.errors import InputError
from pgmsym.logic.model import Block, SparseFactor
from pgmsym.logic.names import brief, spell, spell_label
from pgmsym.models.core.entries import ONE, ZERO, Entry
from pgmsym.models.core.form import Cells, Inner
from pgmsym.models.core.rows import Distribution
from pgmsym.models.core.states import Row, State, States, all_cells, all_rows, nearest_label
from pgmsym.models.cpds.base import CPD, WholeTable

KINDS = ("max", "min", "mode", "count")
MOST_PARTIAL = 20_000  # States of a summary that is part of the way through its parents.
Conjunction = tuple[tuple[str, int], ...]  # Variables, each with the position of a state.
Moves = tuple[tuple[int, ...], ...]  # For each partial summary, the next at each value.


@dataclass(frozen=True, eq=False)
class Aggregator:
    """A fold over some values, by their positions among the states. Their order does not matter."""

    kind: Any  # One of KINDS, or a function of a list.
    values: Row  # The states of what is summarized.
    states: Row  # Those of the summary.
    where: str

    @property
    def name(self) -> str:
        name = self.kind if self.kind in KINDS else getattr(self.kind, "__name__", "")
        return name if name.isidentifier() else "summary"

    @property
    def start(self) -> Any:
        """A position, a count, or else a count for each value."""
        size = len(self.values)
        return {"max": 0, "min": size - 1, "count": 0}.get(self.kind, (0,) * size)

    def step(self, partial: Any, i: int) -> Any:
        if self.kind in ("max", "min"):
            return max(partial, i) if self.kind == "max" else min(partial, i)
        if self.kind == "count":
            return min(partial + (i == len(self.values) - 1), len(self.states) - 1)
        return (*partial[:i], partial[i] + 1, *partial[i + 1 :])

    def finish(self, partial: Any) -> int:
        """The summary's position among its states."""
        if self.kind == "count":
            return int(partial)
        if self.kind in KINDS:
            chosen = partial.index(max(partial)) if self.kind == "mode" else partial
            return self._position(self.values[chosen])
        listed = [x for x, count in zip(self.values, partial, strict=True) for _ in range(count)]
        try:
            label = self.kind(listed)
        except Exception as error:
            raise InputError(
                f"In {self.where}, summarizing {listed!r} raised {error!r}."
            ) from error
        return self._position(label)

    def _position(self, label: State) -> int:
        texts = list(map(str, self.states))
        label = nearest_label(label, texts)
        if str(label) not in texts:
            listed = brief([spell_label(each) for each in self.states])
            raise InputError(f"In {self.where}, a summary is {label!r}. Its states are {listed}.")
        return texts.index(str(label))

    def __call__(self, values: Sequence[int]) -> int:
        return self.finish(reduce(self.step, values, self.start))


def aggregator(kind: Any, values: Row, states: Row | None, where: str) -> Aggregator:
    if kind not in KINDS and not callable(kind):
        raise InputError(
            f"In {where}, an aggregate is {', '.join(map(repr, KINDS))} or a function of a list, "
            f"not {kind!r}."
        )
    if kind == "count" and (not states or any(str(s) != str(i) for i, s in enumerate(states))):
        raise InputError(f"In {where}, a count needs states=k, for 0 to k-1 or more.")
    return Aggregator(kind, values, states or values, where)


@dataclass(frozen=True)
class Member:
    """One parent. If it has guards, it counts once when any of them holds."""

    name: str
    guards: tuple[Conjunction, ...] = ()

    @property
    def scope(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*(v for each in self.guards for v, _ in each), self.name]))

    def value(self, at: Mapping[str, int]) -> int | None:
        met = (all(at[v] == i for v, i in each) for each in self.guards)
        return at[self.name] if not self.guards or any(met) else None


@dataclass(frozen=True)
class Summary:
    aggregator: Aggregator
    members: tuple[Member, ...]


@lru_cache(maxsize=256)
def _links(fold: Aggregator, count: int, optional: bool) -> list[Moves]:
    """For each member, the moves among the partial summaries. The last column skips it."""
    reached, links, size = [fold.start], list[Moves](), len(fold.values)
    for number in range(1, count + 1):
        after = [[fold.step(x, i) for i in range(size)] + [x] * optional for x in reached]
        if number == count:
            return [*links, tuple(tuple(map(fold.finish, row)) for row in after)]
        index = {x: i for i, x in enumerate(dict.fromkeys(x for row in after for x in row))}
        if len(index) > MOST_PARTIAL:
            raise InputError(f"The {fold.name} of {count:,} parents has too many partial results.")
        links.append(tuple(tuple(index[x] for x in row) for row in after))
        reached = list(index)
    return []


class AggregateCPD(WholeTable):
    """A CPD that reads aggregates of many parents, such as their maximum or a count.

    `RelationalModel.ground` makes one for each instance that has an aggregated `Parent`.

    Parameters
    ----------
    inner : CPD
        The template's CPD, bound to its states. Some of its parents are aggregates.
    summaries : mapping of str to Summary
        For each of those, the aggregator and the variables that it reads.
    states : mapping
        A tuple of labels for the child and for each of those variables and other parents.

    Examples
    --------
    >>> import pgmsym as pg
    >>> attributes = [pg.Attribute("Ill", "Person"), pg.Attribute("Alert")]
    >>> alert = pg.Dependency("Alert", pg.Parent("Ill(p)", aggregate="max"))
    >>> pg.RelationalModel(attributes, [alert]).ground({"Person": 2}).cpds["Alert"]
    <AggregateCPD P(Alert | Ill(1), Ill(2))>
    """

    inner: CPD
    summaries: Mapping[str, Summary]

    def __new__(cls, inner: CPD | None = None, *_: object, **__: object) -> Self:
        return super().__new__(cls, inner)  # Only it has numbers. The states are a whole network's.

    def __init__(self, inner: CPD, summaries: Mapping[str, Summary], states: States) -> None:
        members = (member for each in summaries.values() for member in each.members)
        names = [*(v for v in inner.parents if v not in summaries)]
        names += [v for member in members for v in member.scope]
        super().__init__(inner.child, list(dict.fromkeys(names)))
        self._set(inner=inner, summaries=dict(summaries), _declared=inner._declared)
        self._set(_states={v: states[v] for v in (*self.parents, self.child)})

    def within(self, states: States, symbols: Mapping[str, Entry]) -> CPD:
        for name, own in self.states.items():
            if list(map(str, own)) != list(map(str, states[name])):
                raise InputError(f"{self.name} was made for other states of {spell(name)}.")
        return AggregateCPD(self.inner.within(self.inner.states, symbols), self.summaries, states)

    @cached_property
    def rows(self) -> Mapping[Row, Distribution]:
        inside, known, found = self.inner.rows, self.states, {}
        for given in all_rows(self.parents, known):
            labels = dict(zip(self.parents, given, strict=True))
            at = {name: known[name].index(label) for name, label in labels.items()}
            for name, each in self.summaries.items():
                values = [x for member in each.members if (x := member.value(at)) is not None]
                labels[name] = each.aggregator.states[each.aggregator(values)]
            found[given] = inside[tuple(labels[name] for name in self.inner.parents)]
        return found

    @property
    def is_deterministic(self) -> bool:
        return self.inner.is_deterministic

    def rename(self, names: Mapping[str, str]) -> Self:
        def moved(member: Member) -> Member:
            guards = (tuple((names[v], i) for v, i in each) for each in member.guards)
            return Member(names[member.name], tuple(guards))

        own = {
            name: Summary(each.aggregator, tuple(map(moved, each.members)))
            for name, each in self.summaries.items()
        }
        inner = self.inner.rename({**names, **{name: name for name in own}})
        return type(self)(inner, own, {names[v]: each for v, each in self.states.items()})

    def blocks(self, hidden: Inner) -> list[Block[Entry]]:
        # Each summary is a chain of hidden functions, with a link for each member.
        blocks, names = [], {name: name for name in (*self.inner.parents, self.child)}
        for label, each in self.summaries.items():
            fold, members = each.aggregator, each.members
            listed = brief([spell(m.name) for m in members], 6) or "nothing"
            meaning = f"is the {fold.name} of {listed}"
            last = names[label] = hidden.add(f"{label}.{self.child}", fold.states, meaning)
            if not members:
                blocks.append(Block((last,), (SparseFactor((last,), {(fold(()),): ONE}, ZERO),)))
                continue
            optional = any(m.guards for m in members)
            before = tuple[str, ...]()
            links = _links(fold, len(members), optional)
            for number, (member, moves) in enumerate(zip(members, links, strict=True), 1):
                head = last
                if number < len(members):
                    partials = tuple(range(len(links[number])))
                    head = hidden.add(f"{label}.{number}.{self.child}", partials)
                blocks.append(self._link(member, moves, before, head))
                before = (head,)
        return [*blocks, *self.inner.rename(names).blocks(hidden)]

    def _link(self, member: Member, moves: Moves, before: Sequence[str], head: str) -> Block[Entry]:
        cells: Cells = {}
        for cell in all_cells(member.scope, self.states):
            value = member.value(dict(zip(member.scope, cell, strict=True)))
            for k, row in enumerate(moves):
                cells[(*[k] * len(before), *cell, row[-1 if value is None else value])] = ONE
        return Block((head,), (SparseFactor((*before, *member.scope, head), cells, ZERO),))

    def display_table(self) -> ShownTable:
        return self.inner.display_table()

    def display_parts(self) -> list[Part]:
        said = (
            f"{spell(name)} is the {each.aggregator.name} of "
            f"{brief([spell(m.name) for m in each.members]) or 'nothing'}"
            f"{', where their guards hold' * any(m.guards for m in each.members)}."
            for name, each in self.summaries.items()
        )
        return [self.display_table(), " ".join(said)]

    def __str__(self) -> str:
        return "\n".join(map(str, self.display_parts()))

    def __repr__(self) -> str:
        return f"<AggregateCPD {self.name}>"
