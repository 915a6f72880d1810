"""Construct an exchangeable distribution that is no mixture of i.i.d. variables."""

from pgmsym.grading import Counterexample, Mistake, Question, exercise


@exercise("Symmetric, but from no plate", stars=3)
def exchangeable_without_a_plate() -> Question:
    def cell(states: str) -> str:
        return "P(A={}, B={}, C={})".format(*states)

    swaps = [("100", "010"), ("100", "001"), ("011", "101"), ("011", "110")]
    return Question(
        r"""
        The plate model $H \to X(i)$ has a hidden variable $H$ outside the plate, with any finite
        number of states, and a binary variable $X(i)$ inside it. Ground the model on three objects,
        call their variables $A$, $B$ and $C$, and sum out $H$. Because the three variables share
        one CPD, their distribution is exchangeable: permuting the three values of an assignment
        does not change its probability.

        Show that not every exchangeable distribution arises in this way. Find a distribution of
        binary variables $A$, $B$ and $C$ that

        - is exchangeable,
        - gives every assignment positive probability,
        - satisfies $A \perp B$, and
        - cannot be obtained from this plate model for any choice of $H$ and of the CPDs.
        """,
        Counterexample(
            [*(f"{cell(a)} = {cell(b)}" for a, b in swaps), "A _|_ B"],
            "A _|_ B, C",
            positive=True,
            most_states=2,
        ),
        hints=[
            r"Let $T = P(X(i){=}1 \mid H)$, which is a function of $H$. Express "
            r"$\mathrm{Cov}(A, B)$ in terms of $T$.",
            r"In the plate model, what does $A \perp B$ then imply about all three variables? "
            "Look for a table that violates this, in which the weight of an assignment depends "
            "only on its number of ones.",
        ],
        solution="\n".join(f"{i:03b}: {2 - i.bit_count() % 2}" for i in range(8)),
        worked=r"""
        In the plate model, let $T = P(X(i){=}1 \mid H)$. This function of $H$ is the same for every
        object, so $P(A{=}1) = P(B{=}1) = \mathrm{E}[T]$ and $P(A{=}1, B{=}1) = \mathrm{E}[T^2]$.
        Hence

        $$\mathrm{Cov}(A, B) = \mathrm{E}[T^2] - \mathrm{E}[T]^2 = \mathrm{Var}(T).$$

        If $A \perp B$, this variance is 0. Then $T$ has the same value at every state of $H$ with
        positive probability, and the three variables are mutually independent.

        We therefore need an exchangeable distribution whose variables are pairwise independent but
        not mutually independent. Give weight 2 to each assignment with an even number of ones, and
        weight 1 to the others. Summing out any one variable adds a weight of 2 to a weight of 1, so
        each pair of variables is uniformly distributed. However,

        $$P(A{=}0, B{=}0, C{=}0) = \frac{2}{12} \ne \frac{1}{8}.$$

        Since a variance is never negative, this plate model cannot produce a negative correlation
        either.
        """,
        mistakes=[
            Mistake(
                "\n".join(f"{i:03b}: {2 ** i.bit_count()}" for i in range(8)),
                "Independent tosses of one coin are what the plate gives when H has one state.",
            ),
            Mistake(
                "uniform: 000, 011, 101, 110",
                "The plate model cannot give that, but every probability must be positive.",
            ),
        ],
    )
