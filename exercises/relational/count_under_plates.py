"""Count the ground variables and the shared parameters of a plate model."""

from random import Random

from pgmsym import Graph
from pgmsym.grading import Mistake, Question, Table, exercise


@exercise("Many variables, few parameters", stars=1)
def count_under_plates(random: Random) -> Question | None:
    viewers, films = random.randint(4, 9) * 10, random.randint(5, 9)
    tastes, levels, stars = random.randint(2, 4), random.randint(2, 3), random.randint(3, 5)
    template = Graph("Taste(v) -> Rating(v,f) <- Quality(f) -> Prize(f)")
    pairs, rating = viewers * films, tastes * levels * (stars - 1)
    variables = viewers + 2 * films + pairs
    shared = (tastes - 1) + (levels - 1) + levels + rating
    apart = viewers * (tastes - 1) + films * (levels - 1) + films * levels + pairs * rating
    cells = tastes + levels + 2 * levels + tastes * levels * stars
    all_cells = viewers * tastes + 3 * films * levels + pairs * tastes * levels * stars
    labels = ["variables", "parameters", "parameters unshared"]

    def answer(*counts: int) -> dict[str, int]:
        return dict(zip(labels, counts, strict=True))

    return Question(
        rf"""
        A plate model has one plate for viewers $v$ and one for films $f$, with the dependencies
        shown. The attribute $\mathit{{Rating}}(v, f)$ lies in both plates. The attribute
        $\mathit{{Taste}}$ has {tastes} states, $\mathit{{Quality}}$ has {levels},
        $\mathit{{Prize}}$ has 2, and $\mathit{{Rating}}$ has {stars}. Each CPD is a full table.

        The model is grounded on {viewers} viewers and {films} films, and every viewer rates every
        film.

        1. How many variables does the ground network have?
        2. How many free parameters does it have?
        3. How many free parameters would it have if the CPDs were unshared, so that each ground
        variable had its own?
        """,
        Table(answer(variables, shared, apart)),
        show=template,
        hints=[
            "An attribute has one ground variable for each tuple of objects, but all of these "
            "variables share one CPD.",
            "A table has one row for each assignment to the parents, and each row must sum to 1.",
        ],
        solution=answer(variables, shared, apart),
        worked=rf"""
        For each attribute, count the ground variables and the free parameters of the CPD.

        - $\mathit{{Taste}}$: there are {viewers} variables, and the number of parameters is
          ${tastes} - 1 = {tastes - 1}$.
        - $\mathit{{Quality}}$: there are {films} variables, and the number of parameters is
          ${levels} - 1 = {levels - 1}$.
        - $\mathit{{Prize}}$: there are {films} variables, and the number of parameters is
          ${levels} \cdot (2 - 1) = {levels}$.
        - $\mathit{{Rating}}$: there are ${viewers} \cdot {films} = {pairs}$ variables, and the
          number of parameters is ${tastes} \cdot {levels} \cdot ({stars} - 1) = {rating}$.

        In total there are {variables} variables. With sharing, each CPD counts once, which gives
        {shared} parameters for any number of viewers and films. Without sharing, each CPD counts
        once for each of its ground variables, which gives

        $${viewers} \cdot {tastes - 1} + {films} \cdot {levels - 1} + {films} \cdot {levels} +
        {pairs} \cdot {rating} = {apart}.$$

        Sharing is what makes it possible to learn from a single ground network: each of the {pairs}
        ratings is evidence about the same table.
        """,
        mistakes=[
            Mistake(
                answer(variables, apart, apart),
                "All the copies of an attribute use one CPD. Grounding adds no parameters.",
            ),
            Mistake(
                answer(variables, cells, all_cells),
                "Those are the cells of the tables. The last cell of each row is not free.",
            ),
        ],
    )
