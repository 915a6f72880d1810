"""Construct an instance of Simpson's paradox with given differences in recovery."""

from fractions import Fraction
from random import Random

from pgmsym.grading import Counterexample, Mistake, Question, exercise

from ..tables import PAIRS
from ..typeset import bullets, latex, math


@exercise("Better for everyone, worse overall", stars=3)
def simpson_to_order(random: Random) -> Question | None:
    gain, loss = (Fraction(random.randint(1, 4), 20) for _ in range(2))
    arm, half, old = 400, Fraction(1, 2), (Fraction(7, 10), Fraction(1, 5))
    gap = old[0] - old[1]
    shift = (gain + loss) / gap

    def trial(extra: Fraction) -> dict[tuple[int, int, int], int]:
        """Counts, when the share of severe cases is greater by this much under the new drug."""
        counts: dict[tuple[int, int, int], int] = {}
        for t, s in PAIRS:
            patients = arm * (half + (extra if t == s else -extra) / 2)
            cured = patients * (old[s] + t * gain)
            counts |= {(t, s, 0): int(patients - cured), (t, s, 1): int(cured)}
        return counts

    def written(counts: dict[tuple[int, int, int], int]) -> str:
        return "\n".join(f"{t} {s} {r}: {n}" for (t, s, r), n in counts.items())

    counts = trial(shift)
    cured = [counts[t, 0, 1] + counts[t, 1, 1] for t in (0, 1)]
    lines = [
        f"{('Old', 'New')[t]} drug, {('mild', 'severe')[s]} cases: "
        f"{counts[t, s, 1]} of {counts[t, s, 0] + counts[t, s, 1]} recover."
        for t, s in PAIRS
    ]
    claims = [f"P(R=1 | T=1, S={s}) = P(R=1 | T=0, S={s}) + {gain}" for s in (0, 1)]
    claims += [f"P(R=1 | T=1) = P(R=1 | T=0) - {loss}"]
    equations = [" = ".join(map(math, claim.split(" = "))) for claim in claims]
    return Question(
        f"""
        Each patient in a hospital receives the old drug ($T{{=}}0$) or the new one ($T{{=}}1$), has
        a mild case ($S{{=}}0$) or a severe one ($S{{=}}1$), and recovers ($R{{=}}1$) or does not
        ($R{{=}}0$). The records show that the recovery rate with the new drug is {100 * gain}
        percentage points higher than with the old, both among mild cases and among severe cases.
        Yet among all patients it is {100 * loss} points lower:

        {bullets(equations)}

        Construct records, as counts of patients or as probabilities, for which all three equations
        hold exactly. Each drug must be given to some mild cases and to some severe cases.
        """,
        Counterexample(claims, names=["T", "S", "R"], most_states=2),
        hints=[
            """
            The overall recovery rate of a drug is a weighted average of its rates among mild and
            severe cases. Must the weights be the same for both drugs?
            """,
            r"""
            Choose two recovery rates for the old drug that are far apart. They determine the rates
            for the new drug. Then write the overall difference in terms of
            $P(S{=}1 \mid T{=}1) - P(S{=}1 \mid T{=}0)$, and solve for this quantity.
            """,
        ],
        solution=written(counts),
        worked=rf"""
        Let the recovery rate with the old drug be ${old[0]}$ among mild cases and ${old[1]}$ among
        severe cases, a difference of ${gap}$. Write $u = P(S{{=}}1 \mid T{{=}}0)$ and
        $v = P(S{{=}}1 \mid T{{=}}1)$ for the proportions of severe cases on the two drugs. Summing
        out $S$ gives

        $$P(R{{=}}1 \mid T{{=}}0) = {latex(old[0])} - {latex(gap)} u,$$

        $$P(R{{=}}1 \mid T{{=}}1) = {latex(old[0])} + {latex(gain)} - {latex(gap)} v.$$

        The third equation therefore requires

        $${latex(gain)} - {latex(gap)} (v - u) = -{latex(loss)},$$

        that is, $v - u = {shift}$. Take $u = {half - shift / 2}$ and $v = {half + shift / 2}$. With
        {arm} patients on each drug, the records are as follows.

        {bullets(lines)}

        In all, {cured[0]} patients recover on the old drug and {cured[1]} on the new, so the rate
        with the new drug is lower by ${Fraction(cured[0] - cured[1], arm)}$. This is Simpson's
        paradox. It can arise only if severity is related both to recovery and to the choice of
        drug: when $u = v$, it is impossible.
        """,
        mistakes=[
            Mistake(
                written(trial(Fraction(0))),
                "With the same mix of cases, the gain in each group is also the gain overall.",
            ),
            Mistake(
                written(trial(-shift)),
                "Giving the better drug the easier cases only makes it look better still.",
            ),
        ],
    )
