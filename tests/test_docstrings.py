"""Every public name has a whole numpydoc docstring, and the API pages show what the book uses."""

import ast
import inspect
import pkgutil
import re
from enum import Enum
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path

import pytest

import pgmsym
from pgmsym import kernel

BOOK = Path(__file__).parent.parent / "book"
PACKAGES = sorted({"exercises", *(x.name for x in pkgutil.iter_modules(pgmsym.__path__))})
KERNEL = (kernel.replay, kernel.step, kernel.trace)  # They need no API page.
IMPORT = re.compile(r"^(?:>>> |\s*)(from pgmsym[\w.]* import (?:\([^)]*\)|.*))", re.M)
DOTTED = re.compile(r"\b(?:pg|pgmsym)\.(?!py\b)([a-z]\w*\.[A-Za-z]\w*|[A-Za-z]\w*)(?=\()")


def is_ours(value):
    return str(getattr(value, "__module__", "")).startswith("pgmsym.")


def is_definition(value):
    return callable(value) and hasattr(value, "__qualname__") and is_ours(value)


def exports(module):
    """The functions and classes in ``__all__``, and in that of each module that it lists."""
    for value in (getattr(module, name) for name in module.__all__):
        if inspect.ismodule(value):
            yield from exports(value)
        elif is_definition(value):
            yield value


def used_in(pages):
    """The functions and classes that these pages import, or call by a dotted name."""
    for text in (page.read_text(encoding="utf-8") for page in pages):
        paths = [f"pgmsym.{name}" for name in DOTTED.findall(text)]
        for node in (ast.parse(line).body[0] for line in IMPORT.findall(text)):
            paths += [f"{node.module}.{alias.name}" for alias in node.names]
        yield from filter(is_definition, map(pkgutil.resolve_name, paths))


@cache
def used_by_the_book():
    return {*used_in([*BOOK.glob("chapters/*.md"), *BOOK.glob("manual/*.md")])}


@cache
def on_the_api_pages():
    shown = set()
    for page in BOOK.glob("manual/api/*.md"):
        for kind, path in re.findall(r"^\.\. auto(\w+):: (\S+)", page.read_text("utf-8"), re.M):
            value = pkgutil.resolve_name(path)
            listed = [getattr(value, x) for x in value.__all__] if kind == "module" else [value]
            shown.update(filter(is_definition, listed))
    return shown


def members(cls):
    """Each public method and property, own or inherited, with the class that defines it."""
    for name in (name for name in dir(cls) if not name.startswith("_")):
        owner = next((base for base in cls.__mro__ if name in vars(base)), None)
        if is_ours(owner):
            value = vars(owner)[name]
            if isinstance(value, property | cached_property):
                yield owner, name, value
            elif inspect.isfunction(value) or isinstance(value, classmethod | staticmethod):
                yield owner, name, getattr(owner, name)


def docstring(owner, name):
    """A method or property that overrides another may leave its docstring to that one."""
    found = (vars(base)[name].__doc__ for base in owner.__mro__ if name in vars(base))
    return next(filter(None, found), "")


@cache
def public():
    """Map each dotted name to the thing and its docstring."""
    found = {}
    for value in {*exports(pgmsym), *used_by_the_book(), *on_the_api_pages(), *KERNEL}:
        found[f"{value.__module__}.{value.__qualname__}"] = value, value.__doc__
        for owner, name, member in members(value) if inspect.isclass(value) else ():
            found[f"{owner.__module__}.{owner.__qualname__}.{name}"] = (
                member,
                docstring(owner, name),
            )
    return found


def sections(text):
    """Map each numpydoc heading to its text. What comes before the first has the heading ''."""
    first, *rest = re.split(r"^(\w[\w ]*)\n-{3,}$", inspect.cleandoc(text or ""), flags=re.M)
    return {"": first} | dict(zip(rest[::2], rest[1::2], strict=True))


def listed(section):
    heads = re.findall(r"^([\w*\\][\w*\\, ]*?)(?: :.*)?$", section, re.M)
    return {name.strip(" *\\") for head in heads for name in head.split(",")}


def faults(value, text):
    """Say what the docstring of this function, class or property lacks."""
    parts = sections(text)
    summary = parts[""].strip()
    is_class = inspect.isclass(value)
    generated = is_class and summary.startswith(f"{value.__name__}(")  # By dataclass.
    if not summary or summary.startswith(">>>") or generated:
        yield "no summary"
    if ">>>" not in parts.get("Examples", ""):
        yield "no example"
    if not callable(value) or (is_class and issubclass(value, Enum | BaseException)):
        return  # A property, an enum or an exception has no parameters and no result to list.
    signature = inspect.signature(value)
    if is_class and value.__init__ is object.__init__ and not issubclass(value, tuple):
        signature = inspect.Signature()  # A base class: its __new__ takes what its subclasses do.
    own = {name for name in signature.parameters if name != "self" and not name.startswith("_")}
    named = listed(parts.get("Parameters", "")) | listed(parts.get("Other Parameters", ""))
    fields = listed(parts.get("Attributes", "")) if is_class else set()
    yield from (f"no parameter {name}" for name in sorted(own - named - fields))
    yield from (f"{name} is not a parameter" for name in sorted(named - {*signature.parameters}))
    returns = not is_class and signature.return_annotation not in (None, "None")
    if returns and not (parts.get("Returns") or parts.get("Yields") or "").strip():
        yield "no result"


@pytest.mark.parametrize("package", PACKAGES)
def test_each_public_name_has_a_summary_parameters_a_result_and_an_example(package):
    lacking = [
        f"{name}: {', '.join(found)}"
        for name, (value, text) in sorted(public().items())
        if name.split(".")[1] == package and (found := [*faults(value, text)])
    ]
    assert not lacking, "\n".join([f"{len(lacking)} docstrings are incomplete:", *lacking])


@pytest.mark.parametrize("package", PACKAGES)
def test_what_is_exported_or_used_by_the_book_is_on_an_api_page(package):
    hidden = {*exports(pgmsym), *used_by_the_book()} - on_the_api_pages()
    names = sorted(f"{x.__module__}.{x.__qualname__}" for x in hidden)
    missing = [name for name in names if name.split(".")[1] == package]
    assert not missing, "\n".join(["On no page of book/manual/api:", *missing])


@pytest.mark.parametrize("function", KERNEL)
def test_each_function_of_the_kernel_is_checked_and_says_what_it_raises(function):
    _, text = public()[f"{function.__module__}.{function.__qualname__}"]
    assert "CertificateError" in listed(sections(text).get("Raises", ""))


def test_the_search_finds_exports_imports_and_inherited_methods():
    endings = (".check", ".separated", ".draws.dag", ".beside", ".Model.prob", ".Graph.observable")
    assert [x for x in endings if not any(name.endswith(x) for name in public())] == []
    assert import_module("pgmsym.graphs.structures").semigraphoids in used_by_the_book()


WHOLE = """Add two numbers.

Parameters
----------
a, b : int
    The terms.

Returns
-------
int

Examples
--------
>>> add(1, 2)
3
"""


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("", "", []),
        ("Add two numbers.", "", ["no summary"]),
        ("a, b : int", "a : int", ["no parameter b"]),
        ("a, b : int", "a, b, c", ["c is not a parameter"]),
        ("Returns\n-------\nint\n", "", ["no result"]),
        (">>> add(1, 2)", "Try it.", ["no example"]),
    ],
)
def test_each_gap_in_a_docstring_is_named(old, new, expected):
    def add(a: int, b: int) -> int:
        return a + b

    assert [*faults(add, WHOLE.replace(old, new))] == expected


@pytest.mark.parametrize(
    "value",
    [property(len), cached_property(len), Enum("Side", "HEADS TAILS"), ValueError],
    ids=["property", "cached property", "enum", "exception"],
)
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A coin.\n\nExamples\n--------\n>>> coin", []),
        ("A coin.", ["no example"]),
        ("A coin.\n\n>>> coin", ["no example"]),
        ("A coin.\n\nExamples\n--------\nTry it.", ["no example"]),
        ("Examples\n--------\n>>> coin", ["no summary"]),
    ],
)
def test_a_property_an_enum_or_an_exception_needs_a_summary_and_an_example(value, text, expected):
    assert [*faults(value, text)] == expected
