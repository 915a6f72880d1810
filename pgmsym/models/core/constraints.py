"""Which symbols limit one another."""

from collections import defaultdict
from dataclasses import dataclass

from flint import fmpq

from pgmsym.graphs.order import components
from pgmsym.logic.model import BlockModel
from pgmsym.logic.terms import Term, symbols_in


@dataclass(frozen=True)
class Group:
    """Symbols that share entries, so must be chosen together."""

    names: tuple[str, ...]
    entries: tuple[Term, ...]


def groups_of(model: BlockModel) -> list[Group]:
    blocks = model.blocks.values() if model.symbols else ()
    listed = [x for block in blocks for table in block.tables for x in table.entries()]
    listed += [row[i] for n in model.normals.values() for i, row in enumerate(n.covariance)]
    entries = dict.fromkeys(x for x in listed if not isinstance(x, fmpq))
    holding = defaultdict(list)
    for entry in entries:
        for name in symbols_in(entry):
            holding[name].append(entry)
    linked = components(model.symbols, lambda v: [u for x in holding[v] for u in symbols_in(x)])
    return [Group(names, tuple({x: None for v in names for x in holding[v]})) for names in linked]
