"""Plates, and the networks that they ground to."""

from collections.abc import Callable, Iterator
from itertools import product

from pgmsym.checking import Status
from pgmsym.errors import InputError
from pgmsym.examples import school
from pgmsym.models import Attribute, Dependency, Parent, PlateModel, RelationalModel, Skeleton
from pgmsym.theorems.theorem import AnyCase, Case, Fact, Family, Theorem

SKELETONS = Family(
    lambda nodes: list(product(range(1, nodes + 1), repeat=2)),
    lambda each: f"up to {max(each)[0]} students and {max(each)[1]} courses",
)


def _signature(counts: tuple[int, int]) -> Iterator[Fact]:
    world = Skeleton({"Student": counts[0], "Course": counts[1]})
    names = world.variables(Attribute("Grade", ["Student", "Course"]))
    wanted = [f"Grade({s},{c})" for s, c in product(world.of("Student"), world.of("Course"))]
    yield Fact(f"there is one grade for each of the pairs, for {counts}", list(names) == wanted)


def _school(counts: tuple[int, int]) -> Iterator[AnyCase]:
    s, c = counts
    network = school().ground({"Student": s, "Course": c})
    size = len(network.graph.nodes), len(network.graph.arrows)
    yield Fact(f"{counts} give {size} nodes and arrows", size == (s + c + s * c, 2 * s * c))
    if s > 1:
        yield Case("I(1) _|_ I(2)", network)
        yield Case("I(1) _|_ I(2) | G(1,1), G(2,1)", network, predicted=Status.REFUTED)
        yield Case("I(1) _|_ I(2) | G(1,1), G(2,1), D(1)", network)


def _grounds(what: str, build: Callable[[], object]) -> Fact:
    try:
        build()
    except InputError as error:
        return Fact(f"{what} grounds to a Bayesian network. {str(error)[:-1]}", False)
    return Fact(f"{what} grounds to a Bayesian network", True)


def _always_grounds() -> Iterator[Fact]:
    attributes = [Attribute("A", "S"), Attribute("B", "S")]
    each_other = RelationalModel(
        attributes, [Dependency("A(s)", "B(s)"), Dependency("B(s)", "A(s)")]
    )
    yield _grounds("a pair that are each other's parent", lambda: each_other.ground({"S": 1}))
    partial = Skeleton({"s": 2}, legal={"A": [1]})
    yield _grounds(
        "a child with no legal parent", lambda: PlateModel("A(s) -> B(s)").ground(partial)
    )
    several = RelationalModel(attributes, [Dependency("B(s)", Parent("A(t)"))])
    yield _grounds("a varying number of parents", lambda: several.ground({"S": 2}))


THEOREMS = (
    Theorem(
        "ex-grade-signature",
        "Grade takes a student and a course, so it has a variable for each such pair.",
        _signature,
        SKELETONS,
    ),
    Theorem(
        "ex-plate-student",
        "D(c) -> G(s,c) <- I(s) grounds to s + c + s*c nodes and 2*s*c arrows. Two students' I are "
        "independent, dependent given their grades in one course, and independent given its D too.",
        _school,
        SKELETONS,
    ),
    Theorem(
        "templates-always-ground",
        "Any template of parents and CPDs grounds to a Bayesian network, on any skeleton.",
        _always_grounds,
        true=False,
    ),
)
