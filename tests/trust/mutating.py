"""Small changes to the trusted source, and how to load one.

A change swaps a comparison, `and` and `or`, `+` and `-`, `*` and `/`, `|` and `&`, `any` and `all`,
or True and False. Or it drops a `not`, a minus, or one operand of `and` or `or`; moves an integer
of at most 3 by one; forces an `if`; or deletes a `require`, a `raise`, a call or an augmented
assignment.

Left out: messages, annotations, the options of `dataclass` and `zip`, the amounts charged to the
budget, which means the whole of each call to `spend` or `charge`, and what `UNUSED` lists.
"""

import ast
import sys
from collections import Counter
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

import pgmsym

FOLDER = Path(pgmsym.__file__).parent
PATTERNS = ("kernel/**/*.py", "semantics/*.py", "logic/*.py", "elimination.py", "jsondata.py")
PATHS = sorted(path for pattern in PATTERNS for path in FOLDER.glob(pattern))
# What those files hold that decides no acceptance: printing, writing, and help for the provers.
# Each is a name at the top of a module, or a method.
UNUSED = {
    "logic.certificate": "all_steps",
    "logic.codec": "write_certificate write _write_fields _write_term _write_model _write_formula",
    "logic.formulas": "__str__ __repr__",
    "logic.graph": "__str__ adjacent",
    "logic.model": "map",
    "logic.terms": "__str__ SUM _BESIDE _level _wrap _show _addend _show_binder _show_event"
    " _show_given substitute applications",
}
PRINTING = "logic.names"  # The kernel calls it only for messages, and for checks that it repeats.
AROUND = 22  # The characters on each side of a change that go into its name.
PAIRS = [
    *[(ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Is, ast.IsNot), (ast.And, ast.Or)],
    *[(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Lt, ast.Gt), (ast.LtE, ast.GtE)],
    *[(ast.Add, ast.Sub), (ast.Mult, ast.Div), (ast.BitOr, ast.BitAnd)],
]


@dataclass(frozen=True)
class Slot:
    holder: ast.AST
    field: str
    index: int | None

    def swap(self, node):
        """Put the node here, and return the one that was here."""
        old = getattr(self.holder, self.field)
        if self.index is None:
            setattr(self.holder, self.field, node)
            return old
        old[self.index], node = node, old[self.index]
        return node


@dataclass(frozen=True)
class Mutant:
    name: str  # The module, the function and the changed text. No line number.
    path: Path
    lines: range  # It can matter only if one of these runs.
    slot: Slot
    node: ast.AST
    within: tuple  # The method's class and the function, if the change is in a function's body.
    is_guard: bool  # It takes away one reason to refuse.

    @contextmanager
    def applied(self):
        old = self.slot.swap(self.node)
        yield
        self.slot.swap(old)


def called(node):
    function = node.func if isinstance(node, ast.Call) else None
    return getattr(function, "id", None) or getattr(function, "attr", None)


def altered(node, **fields):
    vars(new := copy(node)).update(fields)
    return new


def others(op):
    return [b() for pair in PAIRS for a, b in (pair, pair[::-1]) if isinstance(op, a)]


def changes(node, slot):
    is_test = slot.field in ("test", "ifs", "guard")
    if is_test and not isinstance(slot.holder, ast.While):
        yield from (ast.Constant(True), ast.Constant(False))
    match node:
        case ast.Compare(ops=ops):
            for i, op in enumerate(ops):
                yield from (altered(node, ops=[*ops[:i], o, *ops[i + 1 :]]) for o in others(op))
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (altered(node, op=other) for other in others(op))
        case ast.UnaryOp(op=ast.Not() | ast.USub()):
            yield node.operand
        case ast.Name(id="any" | "all"):
            yield altered(node, id="any" if node.id == "all" else "all")
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value)) if value <= 3:
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
    match node:
        case ast.BoolOp(values=values):
            for i in range(len(values)):
                rest = values[:i] + values[i + 1 :]
                yield altered(node, values=rest) if rest[1:] else rest[0]
        case ast.Expr(value=call) if called(call) == "require":
            yield ast.Expr(call.args[0])
        case ast.Expr(value=ast.Call()) | ast.Raise() | ast.AugAssign():
            yield ast.Pass()


def children(node):
    for field, value in ast.iter_fields(node):
        if field in ("annotation", "returns", "decorator_list") or isinstance(node, ast.Raise):
            continue
        if field == "keywords" and called(node) == "zip":
            continue
        if field == "args" and called(node) == "require":
            value = value[:1]
        for index, child in enumerate(value) if isinstance(value, list) else [(None, value)]:
            alias = "TypeAlias" in ast.dump(child) if isinstance(child, ast.AnnAssign) else False
            charged = isinstance(child, ast.Expr) and called(child.value) in ("spend", "charge")
            if isinstance(child, ast.AST) and not alias and not charged:
                yield child, Slot(node, field, index)


def heading(node):
    """A statement or a case, without the statements inside it."""
    inner = {field: [] for field in ("body", "orelse", "cases") if hasattr(node, field)}
    return ast.unparse(altered(node, **inner)).splitlines()[-1].strip()


def lines_of(node):
    first = node.pattern if isinstance(node, ast.match_case) else node
    inner = getattr(node, "body", None) or [each.pattern for each in getattr(node, "cases", ())]
    return range(
        first.lineno, max(inner[0].lineno, first.lineno + 1) if inner else node.end_lineno + 1
    )


def shared_length(a, b):
    pairs = enumerate(zip(a, b, strict=False))
    return next((i for i, (x, y) in pairs if x != y), min(len(a), len(b)))


def described(statement, slot, node):
    before, old = heading(statement), slot.swap(node)
    after = heading(node if old is statement else statement)
    slot.swap(old)
    if old is statement and not isinstance(node, ast.AugAssign):
        reason = old.value.args[1] if isinstance(node, ast.Expr) else getattr(old, "exc", None)
        return f"no {ast.unparse(reason) if reason else before}"[: 3 * AROUND].strip()
    start = shared_length(before, after)
    end = shared_length(before[start:][::-1], after[start:][::-1])
    gone, new = (text[start : len(text) - end][:AROUND] for text in (before, after))
    left, right = before[:start][-AROUND:], before[len(before) - end :][: AROUND // 2]
    return f"{left}«{gone}→{new}»{right}".strip()


@cache
def tree_of(path):
    return ast.parse(path.read_text(encoding="utf-8"))


@cache
def code_of(path):
    return compile(tree_of(path), path, "exec")


def module_of(path):
    return ".".join(path.relative_to(FOLDER).with_suffix("").parts).removesuffix(".__init__")


def is_unused(node, module):
    match node:
        case ast.FunctionDef(name) | ast.Assign([ast.Tuple([ast.Name(name), *_])]):
            return name in UNUSED.get(module, "").split()
    return False


def mutants_of(path):
    seen, module = Counter(), module_of(path)

    def visit(holder, statement, scopes, within):
        for node, slot in children(holder):
            if not within and is_unused(node, module):
                continue
            own = node if isinstance(node, ast.stmt | ast.match_case) else statement
            enters = not within and isinstance(holder, ast.FunctionDef) and slot.field == "body"
            inside = scopes if enters else within
            for new in changes(node, slot):
                ast.fix_missing_locations(ast.copy_location(new, node))
                name = ".".join([path.stem, *(each.name for each in scopes)])
                name += f": {described(own, slot, new)}"
                seen[name] += 1
                name += f" #{seen[name]}" if seen[name] > 1 else ""
                is_guard = isinstance(node, ast.Raise) or isinstance(new, ast.Expr)
                yield Mutant(name, path, lines_of(own), slot, new, inside, is_guard)
            named = not inside and isinstance(node, ast.FunctionDef | ast.ClassDef)
            yield from visit(node, own, (*scopes, node) if named else scopes, inside)

    return visit(tree_of(path), None, (), ())


@cache
def all_mutants():
    return [each for path in PATHS if module_of(path) != PRINTING for each in mutants_of(path)]


def reload_kernel(changed=None):
    """Import it afresh from the trees, so that an edit to the files during a run does no harm."""

    def get_code(loader, name):
        path = Path(loader.path)
        if path not in PATHS:
            return usual(loader, name)
        return compile(tree_of(path), path, "exec") if path == changed else code_of(path)

    for path in PATHS:
        sys.modules.pop(f"pgmsym.{module_of(path)}", None)
    usual, SourceFileLoader.get_code = SourceFileLoader.get_code, get_code
    try:
        import_module("pgmsym.kernel")
    finally:
        del SourceFileLoader.get_code


def forget():
    """Empty the codec's caches. What they hold was made by the code as it was."""
    for each in vars(sys.modules["pgmsym.logic.codec"]).values():
        if hasattr(each, "cache_clear"):
            each.cache_clear()


def load(mutant):
    """Change the kernel of this process for good. One function's code is quick to replace."""
    with mutant.applied():
        if not mutant.within:
            reload_kernel(mutant.path)
            return
        *classes, function = mutant.within
        top = altered(classes[0], body=[function]) if classes else function
        code = compile(ast.Module([top], []), mutant.path, "exec")
    found = sys.modules[f"pgmsym.{module_of(mutant.path)}"]
    for name in (each.name for each in mutant.within):
        found = vars(found)[name]
        code = next(c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name)
    for wrapper in ("fget", "func", "__func__", "__wrapped__"):
        found = getattr(found, wrapper, found)
    found.__code__ = code
    forget()
