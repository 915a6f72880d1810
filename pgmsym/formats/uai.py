"""The format of the UAI competitions. In a table, the last variable of the scope changes fastest.

A file has no names. Its variables become X0, X1 and so on, with the states 0, 1 and so on.
pyAgrum and pgmpy each write the numbers of a table in an order of their own: see `uai_orders`.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice, tee
from math import prod
from pathlib import Path

from pgmsym.errors import InputError
from pgmsym.formats.decimals import Writing, float_error, read_number
from pgmsym.formats.declarations import (
    DeclaredCPD,
    DeclaredVariable,
    Loaded,
    Numbers,
    network_of,
    require_room,
    states_of,
)
from pgmsym.formats.files import TextFile
from pgmsym.formats.plain import Written, plain_tables
from pgmsym.formats.uai_orders import UaiTable, bayes_tables, is_product, markov_table
from pgmsym.logic.names import as_names, brief, spell
from pgmsym.models import BayesianNetwork, MarkovNetwork, Model
from pgmsym.models.core.entries import rational, with_rounding
from pgmsym.models.core.factor import tabulated
from pgmsym.models.core.states import MAX_STATES, States, all_rows
from pgmsym.notation.graph import Graph

MOST_ITEMS = 100_000  # Variables, or tables.
# Comments come in two kinds.
_TOKEN = re.compile(r"#.*|^c(?:[ \t\xa0].*)?$|([^\s#]+)", re.MULTILINE)
_COMMENT = re.compile(r"[0-9]+([ \t]*#.*)")
Scope = tuple[tuple[str, ...], int, str]  # With its place in the text, and the comment after it.


class _Tokens(TextFile):
    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self.at = 0
        self.tokens = (match for match in _TOKEN.finditer(self.text) if match[1])

    def words(self, count: int, what: str) -> list[str]:
        found = list(islice(self.tokens, count))
        if len(found) < count:
            raise self.error(f"The file ends too soon, in {what}.", len(self.text.rstrip()))
        self.at = found[0].start()
        return [match[1] for match in found]

    def comment(self) -> str:
        """Give what follows the last whole number on its line, if that is a comment."""
        found = _COMMENT.match(self.text, self.at)
        return found[1] if found else ""

    def whole(self, what: str, least: int, most: int) -> int:
        (word,) = self.words(1, what)
        if not re.fullmatch("[0-9]{1,18}", word) or not least <= int(word) <= most:
            allowed = f"{least:,}" if least == most else f"from {least} to the limit of {most:,}"
            raise self.error(f"Expected {what}, {allowed}, but found {word[:40]!r}.", self.at)
        return int(word)


def read_uai(path: Path) -> Loaded:
    source = _Tokens(path)
    (kind,) = source.words(1, "its first word")
    if kind.upper() not in ("MARKOV", "BAYES"):
        raise source.error(f"Expected MARKOV or BAYES, but found {kind[:40]!r}.", source.at)
    variables = []
    for i in range(source.whole("the number of variables", 1, MOST_ITEMS)):
        size = source.whole(f"the number of states of X{i}", 1, MAX_STATES)
        variables.append(DeclaredVariable(f"X{i}", range(size), source.at))
    count = source.whole("the number of tables", 0, MOST_ITEMS)
    least, sizes = int(kind.upper() == "BAYES"), {each.name: each.states for each in variables}
    ahead, behind = tee(_scope(source, len(variables), least) for _ in range(count))
    # It stops reading at the limit.
    require_room((each[:2] for each in ahead), sizes, source.error)
    scopes = list(behind)
    tables = []
    for scope, _, remark in scopes:
        what = f"the table on {brief(scope) or 'no variable'}"
        size = prod(len(sizes[v]) for v in scope)
        source.whole(f"the size of {what}", size, size)
        comment = source.comment()
        tables.append(UaiTable(scope, source.words(size, what), source.at, remark, comment))
    extra = list(source.tokens)
    if extra and (kind.upper() == "MARKOV" or not _are_lists([each[1] for each in extra])):
        raise source.error(f"{extra[0][1][:40]!r} comes after the last table.", extra[0].start())
    states = states_of(variables, source.error)
    if kind.upper() == "MARKOV":
        return Loaded(_markov(states, [markov_table(each, states) for each in tables], source))
    tables = bayes_tables(tables, states, source.text, source.error)
    notes = ["The whole numbers after the last table are no part of the network."] * bool(extra)
    if is_product(tables, states):
        notes.append("Some rows are all 0, so the tables are read as factors of a Markov network.")
        return Loaded(_markov(states, tables, source), notes=notes)
    probabilities = [
        DeclaredCPD(scope[-1], scope[:-1], at, [Numbers("rows", [], table.numbers, table.at)])
        for (scope, at, _), table in zip(scopes, tables, strict=True)
    ]
    return replace(network_of(variables, probabilities, source.error), notes=notes)


def _are_lists(words: Sequence[str]) -> bool:
    """Say whether these are lists of whole numbers, each after its length, as solvers append."""
    at = 0
    while at < len(words) and re.fullmatch("[0-9]{1,9}", words[at]):
        at += 1 + int(words[at])
    return at == len(words) > 1 and all(map(str.isdigit, words))


def _scope(source: _Tokens, variables: int, least: int) -> Scope:
    size, at = source.whole("the size of a scope", least, variables), source.at
    names = [f"X{source.whole('a variable', 0, variables - 1)}" for _ in range(size)]
    try:
        return as_names(names, "a scope"), at, source.comment()
    except InputError as error:
        raise source.error(str(error), at) from None


def _markov(states: States, tables: Sequence[UaiTable], source: _Tokens) -> MarkovNetwork:
    entry, factors, at = cache(lambda text: rational(read_number(text, lambda: "a table"))), [], 0
    try:
        for table in tables:
            at, scope = table.at, table.scope
            cells = zip(all_rows(scope, states), table.numbers, strict=True)
            factors.append(tabulated(scope, {row: entry(x) for row, x in cells}, states, {}))
        lines, at = {pair for table in tables for pair in combinations(table.scope, 2)}, 0
        network = MarkovNetwork(Graph(nodes=list(states), lines=lines), states, factors)
        return with_rounding(network, float_error(x for table in tables for x in table.numbers))
    except InputError as error:
        raise source.error(str(error), at) from None


def write_uai(model: Model) -> Written:
    (plain, lost), writing = plain_tables(model, "UAI"), Writing()
    kind, states = "BAYES" if isinstance(model, BayesianNetwork) else "MARKOV", model.states
    tables = [(scope, [x for row in rows for x in writing.row([*row])]) for scope, rows in plain]
    numbered = [f"X{i}" for i in range(len(states))]
    order = numbered if states.keys() == set(numbered) else sorted(states)
    if order != numbered:
        lost.append(f"Names are lost. X0, X1 and so on are: {brief([*map(spell, order)], 40)}.")
    if any(str(s) != str(i) for own in states.values() for i, s in enumerate(own)):
        lost.append("Labels are lost. The states of each variable become 0, 1 and so on.")
    index = {name: str(i) for i, name in enumerate(order)}
    lines = [kind, str(len(order)), " ".join(str(len(states[v])) for v in order), str(len(tables))]
    lines += [" ".join([str(len(scope)), *(index[v] for v in scope)]) for scope, _ in tables]
    lines += [f"\n{len(numbers)}\n{' '.join(numbers)}" for _, numbers in tables]
    return "\n".join(lines) + "\n", lost + writing.losses("rows" if kind == "BAYES" else "tables")
