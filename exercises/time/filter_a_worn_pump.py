"""Filter a hidden Markov model through two observations."""

from fractions import Fraction
from random import Random

from pgmsym import HiddenMarkovModel
from pgmsym.grading import Mistake, Question, Table, exercise

from ..typeset import latex


@exercise("Listening to a pump", stars=2)
def filter_a_worn_pump(random: Random) -> Question | None:
    prior = Fraction(1, random.choice([3, 4, 5]))
    wear, mend = Fraction(1, random.choice([4, 5])), Fraction(1, random.choice([3, 4, 10]))
    rattle = Fraction(1, random.choice([4, 5])), Fraction(random.choice(["3/4", "4/5", "3/5"]))
    seen = random.choice([(1, 0), (1, 1), (0, 1)])
    model = HiddenMarkovModel(
        [[1 - wear, wear], [mend, 1 - mend]], [[1 - p, p] for p in rattle], [1 - prior, prior]
    )

    def update(belief: Fraction, heard: int) -> tuple[Fraction, str]:
        sound, worn = (p if heard else 1 - p for p in rattle)
        yes, no = belief * worn, (1 - belief) * sound
        top = rf"{latex(belief)} \cdot {latex(worn)}"
        rest = rf"{latex(1 - belief)} \cdot {latex(sound)}"
        return yes / (yes + no), rf"\frac{{{top}}}{{{top} + {rest}}} = {latex(yes / (yes + no))}"

    first, first_sum = update(prior, seen[0])
    ahead = first * (1 - mend) + (1 - first) * wear
    second, second_sum = update(ahead, seen[1])
    if ahead in (first, prior) or second.denominator > 60:
        return None
    labels = ["after day 0", "before day 1", "after day 1"]
    beliefs = model.forward(list(seen))
    key = [beliefs[0][1], model.forward([seen[0], None])[1][1], beliefs[1][1]]
    heard = [("is quiet", "rattles")[each] for each in seen]
    return Question(
        f"""
        On each day a pump is either sound or worn. You cannot see its state, but you can listen to
        it. It follows this hidden Markov model:

        - On day 0 the pump is worn with probability ${prior}$.
        - Overnight, a sound pump becomes worn with probability ${wear}$, and a worn pump is
          repaired, without your knowledge, with probability ${mend}$.
        - On any day, a sound pump rattles with probability ${rattle[0]}$, and a worn pump rattles
          with probability ${rattle[1]}$. Otherwise the pump is quiet.

        The pump {heard[0]} on day 0 and {heard[1]} on day 1. At each of the following moments, find
        the probability that the pump is worn, given everything you have heard up to that moment:

        1. after listening on day 0;
        2. on the morning of day 1, before listening;
        3. after listening on day 1.
        """,
        Table(dict(zip(labels, key, strict=True))),
        hints=[
            "Filtering alternates two steps: update by Bayes' rule after each observation, and "
            "predict by summing over the previous state after each night.",
            "In the morning, the pump is worn if it was worn and was not repaired, or if it was "
            "sound and became worn. This probability is the prior for the next use of Bayes' "
            "rule.",
        ],
        solution=dict(zip(labels, [first, ahead, second], strict=True)),
        worked=rf"""
        Update. The pump {heard[0]} on day 0. By Bayes' rule, the probability that it is worn is

        $${first_sum}.$$

        Predict. The next morning, the probability that it is worn is

        $${latex(first)} \cdot {latex(1 - mend)} + {latex(1 - first)} \cdot {latex(wear)} =
        {latex(ahead)}.$$

        Update. The pump {heard[1]} on day 1. Bayes' rule, with the prediction as the prior, gives

        $${second_sum}.$$

        The last step does not refer back to the observation on day 0. Given the current state, the
        new observation is independent of the earlier ones, so a single number summarizes everything
        relevant about the past.
        """,
        mistakes=[
            Mistake(
                dict(zip(labels, [first, first, update(first, seen[1])[0]], strict=True)),
                "The state can change overnight, so the belief moves even when nothing is heard.",
            ),
            Mistake(
                dict(zip(labels, [first, ahead, update(prior, seen[1])[0]], strict=True)),
                "The prior for the second update is the prediction, not the initial distribution.",
            ),
        ],
    )
