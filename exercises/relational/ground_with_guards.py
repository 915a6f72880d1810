"""Ground a relational model whose dependencies have guards."""

from random import Random

from pgmsym import Attribute, Dependency, Graph, Parent, RelationalModel, Skeleton
from pgmsym.grading import Mistake, Question, TheGraph, exercise

from ..typeset import bullets, math, names
from .skeletons import COURSES, PEOPLE, typeset_facts


@exercise("Grounding with guards", stars=1)
def ground_with_guards(random: Random) -> Question | None:
    students, courses, teachers = PEOPLE[:2], COURSES[:3], ["kay", "lee"]
    takes = sorted((s, c) for s in students for c in random.sample(courses, 2))
    teacher = {c: random.choice(teachers) for c in courses}
    core = sorted(random.sample(courses, 2))
    if len({c for _, c in takes}) < 3 or len({*teacher.values()}) < 2:
        return None
    teaches = [(t, c) for c, t in teacher.items()]
    model = RelationalModel(
        [
            Attribute("Skill", "Teacher"),
            Attribute("Grade", ["Student", "Course"]),
            Attribute("Job", "Student"),
        ],
        [
            Dependency("Grade(s,c)", Parent("Skill(t)", "Teaches(t,c)")),
            Dependency("Job(s)", Parent("Grade(s,c)", ["Takes(s,c)", "Core(c)"], "max")),
        ],
    )
    skeleton = Skeleton(
        {"Student": students, "Course": courses, "Teacher": teachers},
        {"Takes": takes, "Teaches": teaches, "Core": [(c,) for c in core]},
        {"Grade": takes},
    )
    ground = model.ground(skeleton).graph
    taught = [f"Skill({teacher[c]}) -> Grade({s},{c})" for s, c in takes]
    counted = [f"Grade({s},{c}) -> Job({s})" for s, c in takes if c in core]
    return Question(
        rf"""
        A relational model has a variable $\mathit{{Skill}}(t)$ for each teacher $t$, a variable
        $\mathit{{Job}}(s)$ for each student $s$, and a variable $\mathit{{Grade}}(s, c)$ for each
        student $s$ and course $c$ such that $\mathit{{Takes}}(s, c)$ holds.

        - $\mathit{{Skill}}(t)$ has no parents.
        - $\mathit{{Grade}}(s, c)$ has the parent $\mathit{{Skill}}(t)$, under the guard
          $\mathit{{Teaches}}(t, c)$.
        - $\mathit{{Job}}(s)$ depends on the best of the grades $\mathit{{Grade}}(s, c)$, under the
          guard that both $\mathit{{Takes}}(s, c)$ and $\mathit{{Core}}(c)$ hold.

        The skeleton consists of exactly these facts:

        - {typeset_facts("Takes", takes)};
        - {typeset_facts("Teaches", teaches)};
        - {names(f"Core({c})" for c in core)}.

        Give the graph of the ground network, using names such as `Skill(kay)`. The aggregate (the
        best grade) is part of the CPD of $\mathit{{Job}}$ and is not a separate node.
        """,
        TheGraph(ground),
        hints=[
            "List the ground variables first. The facts of the skeleton are not variables.",
            "For each ground variable, list its candidate parents, and keep those that satisfy "
            "every condition of the guard.",
        ],
        solution=ground,
        worked=rf"""
        The ground network has two skills, two jobs, and one grade for each of the four
        $\mathit{{Takes}}$ facts. Each course has one teacher, so each grade has one parent:

        {bullets(map(math, taught))}

        The parents of a student's job are that student's grades in the core courses, {names(core)},
        where these grades exist:

        {bullets(map(math, counted))}

        The number of such parents depends on the skeleton. This is why $\mathit{{Job}}$ needs an
        aggregate, such as the best grade, if one CPD is to serve for every student.
        """,
        mistakes=[
            Mistake(
                Graph(ground, arrows=[(f"Grade({s},{c})", f"Job({s})") for s, c in takes]),
                "A parent must pass every condition of the guard.",
            ),
            Mistake(
                Graph(
                    ground,
                    arrows=[(f"Skill({t})", f"Grade({s},{c})") for t in teachers for s, c in takes],
                ),
                "A guard that the skeleton makes false gives no arrow.",
            ),
        ],
    )
