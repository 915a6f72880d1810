"""The kernel's own values, written back as the data of a certificate."""

from collections.abc import Mapping

from flint import fmpq, fmpq_mpoly

from pgmsym.kernel.algebra import Number
from pgmsym.kernel.data import Json
from pgmsym.kernel.law import Law
from pgmsym.kernel.model import Model, Sparse
from pgmsym.kernel.statement import Independence
from pgmsym.kernel.syntax import Expr


def independence_data(claim: Independence) -> Json:
    return {
        "kind": "independence",
        "left": sorted(claim.left),
        "right": sorted(claim.right),
        "given": sorted(claim.given),
        "context": dict(sorted(claim.context.items())),
    }


def have(claim: Independence, proof: list[Json]) -> Json:
    return {"rule": "have", "claim": independence_data(claim), "proof": proof}


def labels(model: Model, cell: Mapping[str, int]) -> dict[str, str]:
    return {name: model.states[name][i] for name, i in sorted(cell.items())}


def constant_data(expr: Expr) -> Json:
    """An expression with no leaf but numbers."""
    return str(expr) if isinstance(expr, fmpq) else [expr[0], *map(constant_data, expr[1:])]


def table_data(table: Sparse) -> Json:
    rows = [[*cell, constant_data(x)] for cell, x in table.rows.items() if x != table.default]
    return {"scope": list(table.scope), "rows": rows, "default": constant_data(table.default)}


def number_data(x: Number, law: Law) -> Json:
    if isinstance(x, fmpq):
        return str(x)
    top, bottom = (polynomial_data(f, law) for f in law.algebra.split(x))
    return top if bottom == "1" else ["div", top, bottom]


def polynomial_data(f: fmpq_mpoly, law: Law) -> Json:
    terms = [
        product([str(c), *(power(atom_data(i, law), k) for i, k in powers)])
        for c, powers in law.algebra.terms(f)
    ]
    return terms[0] if len(terms) == 1 else ["add", *terms]


def atom_data(i: int, law: Law) -> Json:
    match law.algebra.atoms[i].origin:
        case ("symbol", name):
            return ["symbol", name]
        case ("entry", number, index, cell):
            return entry_data(law.model, number, index, cell)
    op, *operands = law.algebra.atoms[i].origin
    return [op, *(number_data(each, law) for each in operands)]


def entry_data(model: Model, number: int, index: int, cell: tuple[int, ...]) -> Json:
    scope = model.blocks[number].factors[index].scope
    return ["entry", number, index, labels(model, dict(zip(scope, cell, strict=True)))]


def product(factors: list[Json]) -> Json:
    kept = [each for each in factors if each != "1"]
    return ["mul", *kept] if len(kept) > 1 else kept[0] if kept else "1"


def power(base: Json, k: int) -> Json:
    return base if k == 1 else ["pow", base, str(k)]
