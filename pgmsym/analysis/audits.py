"""What a modeller wants to know of a real network."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import prod
from pathlib import Path
from typing import Any

from pgmsym.analysis.forms import parameter_count
from pgmsym.analysis.impossible import zero_states
from pgmsym.analysis.independences import model_of
from pgmsym.analysis.local_structure import can_search, family_of, ignored_parents
from pgmsym.checking import Status, check
from pgmsym.display import html
from pgmsym.display.parts import Heading
from pgmsym.display.text import printable
from pgmsym.errors import InputError
from pgmsym.formats.decimals import RoundedRow
from pgmsym.formats.extensions import read_file
from pgmsym.formats.files import PathLike
from pgmsym.logic.graph import Edge
from pgmsym.logic.names import spell, spell_event
from pgmsym.models import BayesianNetwork, Factor, FreeCPD, MarkovNetwork, Model
from pgmsym.models.core.model import kind_of, lowered
from pgmsym.models.networks.markov import given_factors
from pgmsym.notation import Independence
from pgmsym.notation.graph import Graph
from pgmsym.notation.numbers import number_text, whole

SHOWN = 10


@dataclass(frozen=True, repr=False)
class Audit:
    """What `audit` found. `check` proved each impossible state, unused edge and independence.

    Attributes
    ----------
    kind : str
        ``"Bayesian network"`` or ``"Markov network"``.
    variables, edges, cells : int
        The size of the graph, and of the full tables.
    parameters : int
        The dimension of the family of all networks on this graph.
    largest : tuple of str
        The scope of the largest table.
    rounded : tuple
        The rows of a file that did not sum to 1, the worst first.
    deterministic : tuple of str
        The nodes that are functions of their parents.
    impossible : tuple of (str, str)
        Each variable and state of probability 0.
    unused_edges : tuple of (str, str)
        The edges on which no row or factor depends.
    independences : tuple of Independence
        The context-specific independences of single CPDs.
    context_size : int
        The most parents in a context that was searched.
    undecided : tuple of str
        What was too large to settle. The lists may lack these.

    Examples
    --------
    >>> audit(BayesianNetwork("A -> B")).parameters
    3
    """

    kind: str
    variables: int
    edges: int
    cells: int  # Of the full tables.
    parameters: int  # The dimension of the family of all networks on this graph.
    largest: tuple[str, ...]  # The scope of the largest table.
    rounded: tuple[RoundedRow, ...]  # The worst first.
    deterministic: tuple[str, ...]
    impossible: tuple[tuple[str, str], ...]
    unused_edges: tuple[Edge, ...]
    independences: tuple[Independence, ...]
    context_size: int
    undecided: tuple[str, ...]  # What was too large to settle. The lists may lack these.

    def data(self) -> dict[str, Any]:
        """Give the findings as data for JSON.

        Returns
        -------
        dict
            With a key for each attribute.

        Examples
        --------
        >>> audit(BayesianNetwork("A -> B")).data()["cells"]
        6
        """
        rounded = [{"row": x.row, "sum": number_text(x.total)} for x in self.rounded]
        return vars(self) | {
            "rounded": rounded,
            "impossible": [{"variable": v, "state": s} for v, s in self.impossible],
            "independences": [*map(str, self.independences)],
        }

    def _sections(self, most: int | None) -> Iterator[tuple[str, str, list[str]]]:
        directed = self.kind == "Bayesian network"
        size = (
            f"{self.variables:,} variables, {self.edges:,} edges, {self.cells:,} table cells, "
            f"{self.parameters:,} free parameters."
        )
        yield self.kind, size, [f"The largest table is on {', '.join(map(spell, self.largest))}."]
        rounded = [f"{x.row} is off by {float(x.total - 1):+.2g}" for x in self.rounded]
        arrow = "->" if directed else "--"
        edges = [f"{spell(a)} {arrow} {spell(b)}" for a, b in self.unused_edges]
        contexts = f"Independences in a context of up to {self.context_size} parent"
        for title, lines, wanted in (
            ("Rounded rows, each divided by its sum", rounded, directed),
            ("Deterministic nodes", [*map(spell, self.deterministic)], directed),
            ("Impossible states", [spell_event([x]) for x in self.impossible], True),
            (f"Edges that no {'row' if directed else 'factor'} uses", edges, True),
            (contexts + "s" * (self.context_size != 1), [*map(str, self.independences)], directed),
            ("Too large to decide", [*self.undecided], bool(self.undecided)),
        ):
            more = len(lines) - len(lines[:most])
            if wanted:
                rest = [f"... and {more:,} more"] * bool(more)
                yield title, f"{len(lines):,}" if lines else "none", lines[:most] + rest

    def text(self, most: int | None = SHOWN) -> str:
        """Write the findings as a report.

        Parameters
        ----------
        most : int or None
            How many items of each list to show, or None for all.

        Returns
        -------
        str

        Examples
        --------
        >>> print(audit(BayesianNetwork("A -> B -> C")).text().splitlines()[0])
        Bayesian network: 3 variables, 2 edges, 10 table cells, 5 free parameters.
        """
        return "\n\n".join(
            "\n  ".join([f"{title}: {said}", *map(printable, lines)])
            for title, said, lines in self._sections(most)
        )

    __str__ = __repr__ = text

    def _repr_html_(self) -> str:
        sections = self._sections(SHOWN)
        pairs = ((Heading(a, b), "\n".join(lines)) for a, b, lines in sections)
        return html.page([part for pair in pairs for part in pair if part])


def audit(
    model: Model | PathLike,
    *,
    context_size: int = 3,
    progress: Callable[[str, int, int], None] = lambda *_: None,
) -> Audit:
    """Look over a network for zeros, determinism, unused edges and local structure.

    Parameters
    ----------
    model : BayesianNetwork, MarkovNetwork or path
        A network, or the file of one. Only a file still has its rounded rows.
    context_size : int
        The most parents in a context. An independence is listed under each least context in which
        it holds, unless that has an impossible state.
    progress : callable, optional
        It is called with the name of a task, the number done, and the total.

    Returns
    -------
    Audit

    Examples
    --------
    >>> from pgmsym.examples import or_gate
    >>> found = audit(or_gate())
    >>> found.deterministic, [str(each) for each in found.independences]
    (('C',), ['A _|_ C | B=1', 'B _|_ C | A=1'])
    """
    most, rounded = whole(context_size, "The size of a context", 0), list[RoundedRow]()
    if isinstance(model, str | os.PathLike):
        loaded = read_file(Path(model))
        model, rounded = loaded.value, sorted(loaded.rounded, key=lambda x: -abs(x.total - 1))
    own = model_of(model)
    if not isinstance(own, BayesianNetwork | MarkovNetwork):
        raise InputError(f"An audit needs a Bayesian or a Markov network, not {kind_of(own)}.")
    progress("Impossible states", 0, 1)
    zeros = list(zero_states(own))
    impossible = [(name, label) for name, label, proved in zeros if proved]
    doubtful = (spell_event([(v, s)]) for v, s, proved in zeros if not proved)
    undecided = [f"whether {event} is possible" for event in doubtful]
    if isinstance(own, BayesianNetwork):
        kind, scopes = "Bayesian network", [(*cpd.parents, v) for v, cpd in own.cpds.items()]
        found = list(_independences(own, most, set(impossible), undecided, progress))
        deterministic, unused = own.deterministic_nodes(), _unused_arrows(own, found)
    else:
        kind, scopes = "Markov network", [piece.scope for _, piece in lowered(own).factors()]
        found, deterministic, unused = [], [], list(_unused_lines(own))
    cells = {scope: prod(len(own.states[v]) for v in scope) for scope in scopes}
    return Audit(
        kind=kind,
        variables=len(own.states),
        edges=len(own.graph.arrows + own.graph.lines),
        cells=sum(cells[scope] for scope in scopes),
        parameters=parameter_count(own),
        largest=max(scopes, key=cells.__getitem__, default=()),
        rounded=tuple(rounded),
        deterministic=tuple(deterministic),
        impossible=tuple(impossible),
        unused_edges=tuple(unused),
        independences=tuple(each for each in found if each.context),
        context_size=most,
        undecided=tuple(undecided),
    )


def _independences(
    network: BayesianNetwork,
    most: int,
    impossible: set[tuple[str, str]],
    undecided: list[str],
    progress: Callable[[str, int, int], None],
) -> Iterator[Independence]:
    for done, (name, cpd) in enumerate(network.cpds.items()):
        progress(f"The CPD of {spell(name)}", done, len(network.cpds))
        if isinstance(cpd, FreeCPD) or not cpd.parents:
            continue
        if not can_search(cpd, most):
            undecided.append(f"the edges into {spell(name)}, and its independences")
            continue
        claims = [x for x in ignored_parents(cpd, most) if impossible.isdisjoint(x.context)]
        family = family_of(cpd) if claims else None
        for claim in claims:
            if check(claim, family, method="exact").status in (Status.PROVED, Status.VACUOUS):
                yield claim
            else:
                undecided.append(f"whether {claim}")


def _unused_arrows(network: BayesianNetwork, found: Sequence[Independence]) -> list[Edge]:
    pairs = {frozenset(pair) for x in found if not x.context for pair in product(x.left, x.right)}
    return [arrow for arrow in network.graph.arrows if frozenset(arrow) in pairs]


def _unused_lines(network: MarkovNetwork) -> Iterator[Edge]:
    """The ends are independent given the rest, in the product of the factors that hold both."""
    if given_factors(network) is None:
        return
    holding: dict[Edge, list[Factor]] = {line: [] for line in network.graph.lines}
    for factor in network.factors:
        for line in combinations(sorted(factor.scope), 2):
            holding[line].append(factor)
    for line, factors in holding.items():
        names = {*line}.union(*(factor.scope for factor in factors))
        graph = Graph(nodes=names, lines=combinations(names, 2))
        part = MarkovNetwork(graph, {v: network.states[v] for v in names}, factors)
        claim = Independence(line[0], line[1], names - {*line})
        if check(claim, part, method="exact").status is Status.PROVED:
            yield line
