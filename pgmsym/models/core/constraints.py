"""Which symbols limit one another."""

from collections import defaultdict
from dataclasses import dataclass

from pgmsym.graphs.order import reach
from pgmsym.kernel.model import Model, Sparse
from pgmsym.kernel.syntax import Expr, symbols_in


@dataclass(frozen=True)
class Group:
    """Symbols that share entries, so must be chosen together."""

    names: tuple[str, ...]
    entries: tuple[Expr, ...]


def groups_of(model: Model) -> list[Group]:
    factors = [f for block in model.blocks.values() for f in block.factors] if model.symbols else []
    tables = (factor for factor in factors if isinstance(factor, Sparse))
    entries = {
        x: None for f in tables for x in (*f.rows.values(), f.default) if isinstance(x, tuple)
    }
    variances = (row[i] for n in model.normals.values() for i, row in enumerate(n.covariance))
    entries |= {x: None for x in variances if isinstance(x, tuple)}
    holding = defaultdict(list)
    for entry in entries:
        for name in symbols_in(entry):
            holding[name].append(entry)
    groups, seen = [], set()
    for name in model.symbols:
        if name not in seen:
            names = sorted(reach([name], lambda v: [u for x in holding[v] for u in symbols_in(x)]))
            seen.update(names)
            groups.append(Group(tuple(names), tuple({x: None for v in names for x in holding[v]})))
    return groups
