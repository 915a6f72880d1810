"""Chains, dynamic networks and filters."""

from collections.abc import Iterator
from itertools import product

import sympy

from pgmsym import models
from pgmsym.examples import four_state_chain, vehicle
from pgmsym.graphs import is_dag
from pgmsym.models import DynamicBayesianNetwork, GaussianCPD, Joint, LinearDynamicalSystem
from pgmsym.models.networks.assembly import graph_of
from pgmsym.notation import Graph, Independence
from pgmsym.theorems.engine import Fails, ForAll, Holds, call, entry, text
from pgmsym.theorems.engine.families import fixed, sizes, with_states
from pgmsym.theorems.engine.operators import equal, series, size
from pgmsym.theorems.engine.terms import Deferred, once
from pgmsym.theorems.entries.listings import subsets
from pgmsym.theorems.entries.phrases import MORE_STATES
from pgmsym.theorems.entries.vocabulary import C, G, S, T, factorizes, fallacy

ACROSS = [(a, f"{b}'") for a, b in product("AB", repeat=2)]
WITHIN: list[list[tuple[str, str]]] = [[], [("A'", "B'")], [("B'", "A'")]]
STEPS = [Graph(nodes=["A'", "B'"], arrows=[*x, *y]) for x in subsets(ACROSS) for y in WITHIN]
ALL_STEPS = f"all {len(STEPS)} two-slice graphs on two binary variables"
TWO_SLICES = with_states(fixed(STEPS, ALL_STEPS, "other networks", "longer horizons"))


def markov_assumption(last: int) -> list[Independence]:
    """Each of X2 to this slice is independent of the earlier past, given the one before."""
    names = [f"X{t}" for t in range(last + 1)]
    return [Independence(names[t], names[: t - 1], names[t - 1]) for t in range(2, last + 1)]


def unrolls_to_a_dag(model: DynamicBayesianNetwork, steps: int) -> bool:
    """The unrolled graph has no cycle, and one copy of the transition's arrows for each step."""
    graph, first, each = model.unroll(steps).graph, model.initial.graph, model.transition.graph
    wanted = (steps + 1) * len(first.nodes), len(first.arrows) + steps * len(each.arrows)
    return is_dag(graph) and wanted == (len(graph.nodes), len(graph.arrows))


def slices(model: DynamicBayesianNetwork, *times: int) -> list[str]:
    """The variables at these times."""
    return [f"{name}({t})" for t in times for name in model.variables]


def _unrolls(model: Deferred) -> tuple[ForAll, Holds]:
    forgets = call(Independence, *(call(slices, model, *times) for times in ([3], [0, 1], [2])))
    each_step = ForAll(T, [0, 1, 2, 3], call(unrolls_to_a_dag, model, T))
    return each_step, Holds(forgets, model.unroll(3))


def stuck_sensor() -> Joint:
    """X0, X1 and O0 are independent fair coins, and O1 = O0."""
    cells = {(x0, x1, o, o): "1/8" for x0, x1, o in product((0, 1), repeat=3)}
    return Joint(["X0", "X1", "O0", "O1"], cells)


def forward_equations(model: models.HiddenMarkovModel, last: int) -> Iterator[str]:
    """For each state and each sequence of observations: its probability is the forward weight."""
    for seen in product((0, 1), repeat=last + 1):
        given = ", ".join(f"O({t})={o}" for t, o in enumerate(seen))
        weights = model.forward_weights(seen)[-1]
        yield from (f"P(X({last})={state}, {given}) = {weights[state]}" for state in (0, 1))


def filter_is_conditioning(model: LinearDynamicalSystem, last: int) -> bool:
    """As ratios of polynomials, the filter gives the conditional of the unrolled network."""
    belief = model.filter([f"y{t}" for t in range(last + 1)])[-1]
    state = ", ".join(f"{name}({last})" for name in model.hidden)
    plain = model.prob(f"{state} | {', '.join(f'O({t})=y{t}' for t in range(last + 1))}")
    gaps = [*(belief.mean - plain.mean), *(belief.covariance - plain.covariance)]
    return all(sympy.together(gap).as_numer_denom()[0].expand() == 0 for gap in gaps)


def with_filter_error(model: LinearDynamicalSystem, last: int) -> models.GaussianNetwork:
    """The unrolled network, with the error E of the filter's mean, up to a constant. It also has
    F = E + T and G = E - S T, for the filter's variance S and an independent standard normal T."""
    seen = [sympy.Symbol(f"y{t}", real=True) for t in range(last + 1)]
    belief, observed = model.filter(seen)[-1], [f"O({t})" for t in range(last + 1)]
    gains = [belief.mean[0].diff(y) for y in seen]
    cpds = [
        *model.unroll(last).cpds.values(),
        GaussianCPD("E", [f"X({last})", *observed], [[1, *(-k for k in gains)]], [0], [[0]]),
        GaussianCPD("T", [], [], [0], [[1]]),
        GaussianCPD("F", ["E", "T"], [[1, 1]], [0], [[0]]),
        GaussianCPD("G", ["E", "T"], [[1, -belief.covariance[0]]], [0], [[0]]),
    ]
    return models.GaussianNetwork(graph_of(cpds), cpds)


def squared_noise() -> models.BayesianNetwork:
    """The next state is Y = X + U**2, for a bit X and a noise U that is uniform on -1, 0 and 1."""
    cpds = [
        models.TableCPD("U", [], ["1/3"] * 3),
        models.DeterministicCPD("Y", ["X", "U"], lambda x, u: x + u**2),
    ]
    return models.BayesianNetwork("X -> Y <- U", {"U": [-1, 0, 1], "Y": 3}, cpds)


FORGETS, STEP_BY_STEP = call(markov_assumption, T), factorizes(series("X{i}", " -> ", T, 0))
ECHO = call(Joint, ["X0", "X1", "X2"], {(a, b, a): "1/4" for a, b in product((0, 1), repeat=2)})
CHAIN, LAW = call(four_state_chain), [sympy.Rational(k, 811) for k in (90, 315, 126, 280)]
HMM = call(models.HiddenMarkovModel, 2, 2)
ERROR_IS_APART = text("E _|_ {}", series("O({i})", ", ", T, 0))
LINE = call(LinearDynamicalSystem, "a", "q", "h", "r", "m", "s")
PLANE = call(LinearDynamicalSystem, [[1, "d"], [0, "a"]], [[0, 0], [0, "q"]], [1, 0], "r")

THEOREMS = (
    entry(
        "markov-chain-factorization",
        r"""
        The slices $X_0, \dots, X_T$ form a Markov chain, in which each is independent of the
        earlier past given the one before, if and only if there are kernels $k_t$ with

        $$p(x_{0:T}) = p(x_0) \prod_{t=0}^{T-1} k_t(x_{t+1} \mid x_t).$$
        """,
        ForAll(
            T,
            sizes("chains of 2 to {} steps", 5, "longer chains"),
            Holds(STEP_BY_STEP, assuming=FORGETS),
            ForAll(S, FORGETS, Holds(S, assuming=STEP_BY_STEP)),
        ),
        sharpness=Fails(
            "factorizes(X0 -> X1 -> X2)",
            ECHO,
            note="Give the process a memory: let X0 and X1 be fair coins, and let X2 repeat X0.",
        ),
        informal="A slice of several variables is one variable with more states.",
    ),
    entry(
        "dbn-unrolls",
        """
        Take a Bayesian network for the first slice and a 2-TBN on the same variables, and unroll
        them up to any time $T$. The result is a Bayesian network, and its slices form a Markov
        chain.

        Moreover, this chain is homogeneous, each slice depends on the one before only through the
        interface, and unrolling further does not change the distribution of the earlier slices.
        """,
        ForAll(G, TWO_SLICES, *_unrolls(call(DynamicBayesianNetwork, "A -> B", G))),
        *_unrolls(once(call(vehicle))),
        covers="The run also took the vehicle network. It looked for a cycle after each of three "
        "steps, and proved the Markov assumption at the last slice.",
        unchecked=("the Markov assumption at earlier slices", "the three further claims"),
    ),
    fallacy(
        "state-observation-two-assumptions",
        r"""
        Let the states $X_0, \dots, X_T$ form a Markov chain, and let each observation $O_t$ be
        independent of all the other states given $X_t$. Then the observations are independent of
        each other given the states.
        """,
        Holds(
            "O0 _|_ O1 | X0, X1",
            stuck_sensor,
            ["O0 _|_ X1 | X0", "O1 _|_ X0 | X1"],
            note="Let X0, X1 and O0 be independent fair coins, and let the sensor be stuck, so "
            "that O1 = O0. Any two states form a Markov chain.",
            shown=[Graph("X0; X1; O0 -> O1"), call(stuck_sensor)],
            moral="The assumptions say nothing of how one observation bears on another.",
        ),
    ),
    entry(
        "ex-hmm-transition",
        r"""
        Let a Markov chain on the states 1, 2, 3 and 4 have the transition matrix

        $$M = \begin{pmatrix} 0.3 & 0.7 & 0 & 0 \\ 0 & 0 & 0.4 & 0.6 \\ 0.5 & 0 & 0 & 0.5 \\ 0 & 0.9
        & 0 & 0.1 \end{pmatrix}.$$

        Then its transition graph has eight arcs, and its only stationary distribution is

        $$\pi = (90, 315, 126, 280)/811.$$
        """,
        equal(size(CHAIN.transition_graph().edges), 8),
        equal(call(list, CHAIN.stationary().values()), LAW),
        Holds(
            [f"P(X(1)={state}) = {p}" for state, p in enumerate(LAW, 1)],
            call(models.MarkovChain, CHAIN.transition_matrix, LAW, [1, 2, 3, 4]).unroll(1),
        ),
        covers="The equations were solved in exact fractions, and one step of the unrolled "
        "network was shown to keep the solution.",
    ),
    entry(
        "forward-recursion",
        r"""
        Take a hidden Markov model with the kernel $k$ and the observation model $e$, and fix the
        observations $o_t$. Define

        $$\alpha_0(x) = e(o_0 \mid x)\, p(X_0{=}x),$$

        $$\alpha_{t+1}(x') = e(o_{t+1} \mid x') \sum_x k(x' \mid x)\, \alpha_t(x).$$

        Then $\alpha_t(x) = p(X_t{=}x, o_{0:t})$ for every time $t$ and state $x$.
        """,
        ForAll(
            T,
            with_states(
                fixed((1, 2), "one or two steps of every binary model", "longer sequences")
            ),
            ForAll(C, call(forward_equations, HMM, T), Holds(C, HMM.unroll(T))),
        ),
        unchecked=MORE_STATES,
    ),
    entry(
        "kalman-update",
        r"""
        Take a linear dynamical system $X_{t+1} = A X_t + U_t$ and $O_t = H X_t + W_t$, whose noises
        have the covariances $Q$ and $R$. If $X_t$ is $N(m, S)$ given the observations so far, then
        $X_{t+1}$ is $N(m^-, S^-)$ given them, where

        $$m^- = A m, \qquad S^- = A S A^{\top} + Q.$$

        Suppose that $C = H S^- H^{\top} + R$ is invertible at each step, and let
        $K = S^- H^{\top} C^{-1}$. Given also $O_{t+1} = o$, the state $X_{t+1}$ is $N(m^+, S^+)$,
        where

        $$m^+ = m^- + K (o - H m^-),$$

        $$S^+ = S^- - K H S^-.$$

        At time 0, the distribution of the first state takes the place of $N(m^-, S^-)$.
        """,
        ForAll(
            T,
            [0, 1, 2],
            call(filter_is_conditioning, LINE, T),
            call(filter_is_conditioning, PLANE, T),
            Holds([ERROR_IS_APART, "F _|_ G"], call(with_filter_error, LINE, T)),
        ),
        covers="The filter was compared exactly with the unrolled network, for every system in "
        "one dimension and one family of systems in two, with up to three observations.",
        unchecked=("other systems", "longer runs"),
        informal=[
            "If the error is independent of the observations, the filter has the right gains, and "
            "the conditional variance is that of E.",
            "The covariance of F and G is the variance of E, less S. So F ⊥ G says that S is "
            "right.",
        ],
    ),
    fallacy(
        "linear-system-unit-entries",
        """
        A linear dynamical system $X_{t+1} = A X_t + U_t$ defines a distribution only if every entry
        of $A$ lies between 0 and 1.
        """,
        ForAll(
            C,
            [-1, 2],
            Holds(
                "X(0) _|_ X(1)",
                call(LinearDynamicalSystem, C, 1, 1, 1).unroll(1),
                note=text(
                    "Take a system in one dimension with A = {}, and unroll it for one step. "
                    "Each CPD is a proper normal distribution.",
                    C,
                ),
                moral=text(
                    "So there is a distribution, in which the coefficient {} is at work.", C
                ),
            ),
        ),
        informal="If the system had no distribution, every claim would hold in all of them.",
    ),
    fallacy(
        "nonlinear-function-is-the-density",
        r"""
        In a nonlinear system $X_{t+1} = f(X_t, U_t)$, the kernel can be read straight from $f$: the
        next state $x' = f(x, u)$ has the probability, or the density, of its noise $u$.
        """,
        Holds(
            "P(Y=1 | X=0) = P(U=1)",
            squared_noise,
            note="Take f(x, u) = x + u², with a noise that is -1, 0 or 1, each with "
            "probability 1/3. Write Y for the next state. Then f(0, 1) = 1.",
            shown=[Graph("X -> Y <- U")],
            moral="The noise -1 leads to the same state, and the kernel must add the two.",
        ),
    ),
)
