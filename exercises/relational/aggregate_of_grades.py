"""Compute a marginal in a relational model whose CPD aggregates its parents."""

from fractions import Fraction
from random import Random

from pgmsym import Attribute, Dependency, Parent, RelationalModel, Skeleton, TableCPD
from pgmsym.grading import Formula, Mistake, Question, exercise

from ..typeset import latex, names
from .skeletons import COURSES, PEOPLE, typeset_facts


@exercise("One CPD for any number of grades", stars=2)
def aggregate_of_grades(random: Random) -> Question:
    aggregate, size = random.choice(["max", "min"]), random.choice([2, 3])
    able = Fraction(random.choice(["1/3", "1/4", "2/3", "3/4", "2/5"]))
    own = sorted(random.sample(COURSES, size))
    takes = [("ann", c) for c in own] + [("bob", c) for c in COURSES if c not in own]
    rows = {0: ["1 - q", "q"], 1: ["1 - p", "p"]}
    model = RelationalModel(
        [Attribute("I", "s"), Attribute("Pass", ["s", "c"]), Attribute("Job", "s")],
        [
            Dependency("I(s)", (), TableCPD("I(s)", [], [1 - able, able])),
            Dependency("Pass(s,c)", "I(s)", TableCPD("Pass(s,c)", "I(s)", rows)),
            Dependency(
                "Job(s)",
                Parent("Pass(s,c)", "Takes(s,c)", aggregate),
                TableCPD("Job(s)", "Pass(s,c)", {0: [1, 0], 1: ["1 - r", "r"]}),
            ),
        ],
    )
    ground = model.ground(
        Skeleton({"s": PEOPLE[:2], "c": COURSES}, {"Takes": takes}, {"Pass": takes})
    )

    def on(chance: str, kind: str = aggregate) -> str:
        return f"{chance}^{size}" if kind == "min" else f"(1 - (1 - {chance})^{size})"

    def job(kind: str) -> str:
        return f"r*({able}*{on('p', kind)} + {1 - able}*{on('q', kind)})"

    high, low = (f"{x}^{size}" if aggregate == "min" else f"1 - (1 - {x})^{size}" for x in "pq")
    meaning = "passes every course" if aggregate == "min" else "passes at least one course"
    return Question(
        rf"""
        In the following relational model, all attributes take the values 0 and 1.

        - $I(s)$ has no parents, and equals 1 with probability ${able}$.
        - $\mathit{{Pass}}(s, c)$ exists whenever $\mathit{{Takes}}(s, c)$ holds, and its only
          parent is $I(s)$. It equals 1 with probability $p$ if $I(s) = 1$, and with probability $q$
          if $I(s) = 0$.
        - $\mathit{{Job}}(s)$ depends on the {aggregate}imum of the variables
          $\mathit{{Pass}}(s, c)$, under the guard $\mathit{{Takes}}(s, c)$. It equals 1 with
          probability $r$ if this {aggregate}imum is 1, and it equals 0 if the {aggregate}imum is 0.

        The skeleton consists of the facts {typeset_facts("Takes", takes)}.

        Find $P(\mathit{{Job}}(\mathit{{ann}}){{=}}1)$ in terms of $p$, $q$ and $r$.
        """,
        Formula("P(Job(ann)=1)", ground),
        hints=[
            r"Which ground variables are ancestors of $\mathit{Job}(\mathit{ann})$? Are Ann's "
            "results in her courses independent?",
            f"Find the probability that the {aggregate}imum is 1 for each value of "
            r"$I(\mathit{ann})$, and then average over $I(\mathit{ann})$.",
        ],
        solution=job(aggregate),
        worked=rf"""
        The guard selects Ann's {size} courses, {names(own)}. The {aggregate}imum is 1 if and only
        if she {meaning}. Her results share the parent $I(\mathit{{ann}})$, so they are independent
        only given this parent. The {aggregate}imum is 1 with probability ${high}$ given
        $I(\mathit{{ann}}) = 1$, and with probability ${low}$ given $I(\mathit{{ann}}) = 0$.
        Averaging these and multiplying by $r$ shows that $P(\mathit{{Job}}(\mathit{{ann}}){{=}}1)$
        equals

        $$r \left[{latex(able)} {on("p")} + {latex(1 - able)} {on("q")}\right].$$

        For a student with a different number of courses, only the exponent changes.
        """,
        mistakes=[
            Mistake(
                f"r*{on(f'({able}*p + {1 - able}*q)')}",
                "The results of one student share a parent, so they are not independent until it "
                "is given.",
            ),
            Mistake(
                job("max" if aggregate == "min" else "min"),
                "On 0 and 1, a maximum is an or, and a minimum is an and.",
            ),
        ],
    )
