"""Find minimal evidence that d-connects two objects in a ground network."""

from itertools import product
from random import Random

import networkx as nx

from pgmsym import PlateModel, Skeleton
from pgmsym.grading import Mistake, Question, Separator, exercise

from ..typeset import displayed, latex, math
from .skeletons import COURSES, PEOPLE


@exercise("News of a stranger", stars=2)
def flow_between_students(random: Random) -> Question | None:
    takes = sorted(random.sample(list(product(PEOPLE, COURSES)), 8))
    links = nx.Graph(takes)
    x, y = random.sample(PEOPLE, 2)
    if len(links) < 8 or not nx.is_connected(links) or nx.shortest_path_length(links, x, y) != 4:
        return None
    _, first, via, second, _ = min(nx.all_shortest_paths(links, x, y))
    skeleton = Skeleton({"s": PEOPLE, "c": COURSES}, legal={"G": takes})
    ground = PlateModel("D(c) -> G(s,c) <- I(s)").ground(skeleton).graph
    chain = [f"G({x},{first})", f"G({via},{first})", f"G({via},{second})", f"G({y},{second})"]
    hidden = [f"I({s})" for s in PEOPLE if s not in (x, y)] + [f"D({c})" for c in COURSES]
    stops = [f"I({x})", f"D({first})", f"I({via})", f"D({second})", f"I({y})"]
    pieces = [latex(f"{stops[i]} -> {grade} <- {stops[i + 1]}") for i, grade in enumerate(chain)]
    one, other, classmate = (name.title() for name in (x, y, via))
    return Question(
        rf"""
        In the plate model $D(c) \to G(s, c) \leftarrow I(s)$, the grade $G(s, c)$ depends on the
        difficulty of the course $c$ and the intelligence of the student $s$. The figure shows the
        ground network for one term, which has a grade for each course that a student took. Only
        grades can be observed.

        {one} and {other} have no course in common. Find a set of grades given which
        {math(f"I({x})")} and {math(f"I({y})")} are not d-separated. The set must be minimal: if any
        one grade is removed, they are d-separated. Type each grade in the form `G(student,course)`,
        with the names in lower case.
        """,
        Separator(ground, f"I({x})", f"I({y})", connect=True, barred=hidden),
        show=ground,
        hints=[
            "When a trail passes through a grade, is that grade a collider or not?",
            "Go from a student to a course, then to a classmate, and so on. Each step passes "
            "through one grade.",
        ],
        solution=", ".join(chain),
        worked=f"""
        A grade has two parents and no children, so it is a collider on every trail that passes
        through it. A trail is therefore active if and only if all the grades on it are observed.
        Here {classmate} took {first} with {one} and {second} with {other}, which gives a trail in
        four pieces:

        {displayed(pieces)}

        Observe the four grades on this trail. If any one of them is left out, the other three no
        longer connect the two students.

        Intuitively, information about {one} changes your belief about the difficulty of {first},
        and hence what {classmate}'s grade in {first} says about {classmate}. This in turn changes
        your belief about the difficulty of {second}, and hence what {other}'s grade says about
        {other}. The objects in a ground network are not independent samples.
        """,
        mistakes=[
            Mistake(
                {chain[0], chain[-1]},
                "The two students' own grades reach only their own courses. Something must link "
                "those courses.",
            ),
            Mistake(
                {chain[1], chain[2]},
                "That links two courses, but the colliders next to the two students stay closed.",
            ),
        ],
    )
