"""No modules or folders import each other in a cycle, and no package uses another's private names.

import-linter checks the layers. It is not asked about cycles: it does not see ``exercises/``, and
it can ignore the imports under ``TYPE_CHECKING`` only in all of its contracts at once.
"""

import ast
from collections import defaultdict
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import networkx
import pytest

ROOT = Path(__file__).parent.parent
INSIDE = [
    x for x in (ROOT / "pgmsym").iterdir() if x.suffix == ".py" or (x / "__init__.py").exists()
]
PLACES = {f"pgmsym.{x.stem}": x for x in sorted(INSIDE)} | {
    "pgmsym.exercises": ROOT / "exercises",
    "press": ROOT / "book" / "press",
    "live": ROOT / "book" / "live",
}


@cache
def sources():
    """Map each package to its modules, and each of those to its tree, with absolute imports."""
    found = defaultdict(dict)
    for package, place in PLACES.items():
        for file in sorted(place.rglob("*.py")) if place.is_dir() else [place]:
            module = ".".join([package, *file.relative_to(place).parts]).removesuffix(".py")
            tree = found[package][module.removesuffix(".__init__")] = ast.parse(file.read_bytes())
            for node in (x for x in ast.walk(tree) if isinstance(x, ast.ImportFrom) and x.level):
                relative = "." * node.level + (node.module or "")
                node.module = resolve_name(relative, module.rpartition(".")[0])
    return found


def imported(node):
    """The dotted names that are imported when this code runs, in its functions too."""
    match node:
        case ast.Import(names):
            yield from (alias.name for alias in names)
        case ast.ImportFrom(module, names):
            yield from (f"{module}.{alias.name}" for alias in names)
        case ast.If(ast.Name("TYPE_CHECKING") | ast.Attribute(attr="TYPE_CHECKING"), _, otherwise):
            yield from (name for child in otherwise for name in imported(child))
        case _:
            yield from (name for child in ast.iter_child_nodes(node) for name in imported(child))


def cycles(modules, depth=None):
    """One cycle from each group of modules that import each other. Names are cut to a depth."""
    edges = (
        (module, name if name in modules else name.rpartition(".")[0])
        for module, tree in modules.items()
        for name in imported(tree)
    )
    graph = networkx.DiGraph([".".join(x.split(".")[:depth]) for x in edge] for edge in edges)
    graph.remove_edges_from([*networkx.selfloop_edges(graph)])
    groups = (x for x in networkx.strongly_connected_components(graph) if len(x) > 1)
    found = (networkx.find_cycle(graph.subgraph(group), min(group)) for group in groups)
    return sorted(" -> ".join([edges[0][0], *(b for _, b in edges)]) for edges in found)


@pytest.mark.parametrize("package", [name for name, place in PLACES.items() if place.is_dir()])
def test_no_modules_or_folders_import_each_other_in_a_cycle(package):
    found = cycles(sources()[package]) + cycles(sources()[package], package.count(".") + 2)
    assert not found, "\n".join(found)


def test_a_cycle_of_folders_is_found_where_their_modules_have_none():
    texts = {"p.a.x": "import p.b.y", "p.b.y": "import p.a.z", "p.a.z": ""}
    modules = {module: ast.parse(text) for module, text in texts.items()}
    assert (cycles(modules), cycles(modules, 2)) == ([], ["p.a -> p.b -> p.a"])


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("from ring import a", ["ring.a -> ring.b -> ring.a"]),
        ("def f():\n    import ring.a", ["ring.a -> ring.b -> ring.a"]),
        ("from ring import name", ["ring -> ring.a -> ring.b -> ring"]),
        ("if TYPE_CHECKING:\n    import ring.a", []),
    ],
)
def test_each_import_counts_but_one_for_types(source, expected):
    texts = {"ring": "from ring.a import name", "ring.a": "import ring.b", "ring.b": source}
    assert cycles({module: ast.parse(text) for module, text in texts.items()}) == expected


def is_private(name):
    """A name such as ``_repr_html_`` belongs to a protocol, which any package may speak."""
    return isinstance(name, str) and name.startswith("_") and not name.endswith("_")


def attribute_named(node, *functions):
    """The name in a call such as ``getattr(x, "name")``."""
    match node:
        case ast.Call(ast.Name(called) | ast.Attribute(attr=called), [_, ast.Constant(name), *_]):
            return name if called in functions else None
    return None


def attributes_defined(tree):
    """The methods and fields of its classes, and what their methods set."""
    for cls in (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef)):
        for node in cls.body:
            match node:
                case ast.FunctionDef(name) | ast.AnnAssign(ast.Name(name)):
                    yield name
                case ast.Assign(targets):
                    yield from (x.id for x in targets if isinstance(x, ast.Name))
        for node in ast.walk(cls):
            match node:
                case ast.Attribute(ast.Name("self"), name, ast.Store()) | ast.keyword(name):
                    yield name
                case _:
                    yield attribute_named(node, "setattr", "__setattr__")


def owners_of_attributes(sources):
    """Map each attribute's name to the packages whose classes define it."""
    owners = defaultdict(set)
    for package, trees in sources.items():
        for name in (name for tree in trees.values() for name in attributes_defined(tree)):
            owners[name].add(package)
    return owners


def private_uses(package, modules, owners):
    """Find where the modules of a package use what is private to another.

    An attribute is known by its name alone: it is another's if a class of that package defines it,
    and no class of this one does.
    """
    for module, tree in modules.items():
        foreign = set()  # The names that this module imports from other packages.
        for node in (x for x in ast.walk(tree) if isinstance(x, ast.Import | ast.ImportFrom)):
            for alias in node.names:
                path = f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".").split(".")
                if path[0] == "pgmsym" and ".".join(path[:2]) != package:
                    foreign.add(alias.asname or alias.name.partition(".")[0])
                    if any(map(is_private, path)):
                        yield f"{module}:{node.lineno}: {'.'.join(path)}"
        for node in ast.walk(tree):
            name = attribute_named(node, "getattr", "hasattr", "setattr")
            name = node.attr if isinstance(node, ast.Attribute) else name
            if is_private(name):
                start = ast.unparse(node).split(".")[0]
                if start in foreign or (owners[name] and package not in owners[name]):
                    yield f"{module}:{node.lineno}: {ast.unparse(node)}"


def test_no_package_uses_the_private_names_of_another():
    owners = owners_of_attributes(sources())
    found = sorted(x for each in PLACES for x in private_uses(each, sources()[each], owners))
    assert not found, "\n".join([f"{len(found)} uses:", *found])


@pytest.mark.parametrize(
    ("source", "is_found"),
    [
        ("from pgmsym.lower.module import _helper", True),
        ("from pgmsym.lower import module\nmodule._helper()", True),
        ("value._field", True),
        ("getattr(value, '_field', None)", True),
        ("def _field(): ...\nvalue._field", True),
        ("class Child(Value):\n    def f(self):\n        return self._field", True),
        ("from pgmsym.upper.module import _helper", False),
        ("class Own:\n    _field: int\nown._field", False),
        ("value._repr_html_(), row._replace()", False),
    ],
)
def test_each_way_to_use_a_private_name_is_found(source, is_found):
    lower = "class Value:\n    _field: int\n    def _repr_html_(self): ..."
    trees = {"pgmsym.lower": {"a": ast.parse(lower)}, "pgmsym.upper": {"b": ast.parse(source)}}
    found = private_uses("pgmsym.upper", trees["pgmsym.upper"], owners_of_attributes(trees))
    assert bool([*found]) == is_found
