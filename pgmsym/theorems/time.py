"""Chains, dynamic networks and filters."""

from collections.abc import Iterator
from itertools import pairwise, product

import sympy

from pgmsym.checking import Status
from pgmsym.examples import four_state_chain, vehicle
from pgmsym.graphs import is_dag
from pgmsym.models import (
    DynamicBayesianNetwork,
    HiddenMarkovModel,
    Joint,
    LinearDynamicalSystem,
    MarkovChain,
    NonlinearSystem,
)
from pgmsym.notation import Graph, Independence, Structure
from pgmsym.theorems.theorem import (
    MORE_STATES,
    AnyCase,
    Case,
    Fact,
    Family,
    Theorem,
    relation,
    sizes,
    subsets,
)

REFUTED = Status.REFUTED
ACROSS = [(a, f"{b}'") for a, b in product("AB", repeat=2)]


def _markov(n: int) -> Iterator[Case]:
    names = [f"X{t}" for t in range(n)]
    forgets = [Independence(names[t], names[: t - 1], names[t - 1]) for t in range(2, n)]
    product_of_steps = Structure("factorizes", Graph(arrows=pairwise(names)))
    yield Case(product_of_steps, assuming=forgets)
    yield from (Case(each, assuming=[product_of_steps]) for each in forgets)


def _with_memory() -> Iterator[Case]:
    echo = Joint(["X0", "X1", "X2"], {(a, b, a): "1/4" for a, b in product((0, 1), repeat=2)})
    yield Case(
        "factorizes(X0 -> X1 -> X2)",
        echo,
        predicted=REFUTED,
        note="Give the process a memory: let X0 and X1 be fair coins, and let X2 repeat X0.",
    )


def _two_slice_graphs(nodes: int) -> list[Graph]:
    within = list[tuple[str, str]](), [("A'", "B'")], [("B'", "A'")]
    return [Graph(nodes=["A'", "B'"], arrows=[*x, *y]) for x in subsets(ACROSS) for y in within]


def _unrolls(step: Graph | None) -> Iterator[AnyCase]:
    model = vehicle() if step is None else DynamicBayesianNetwork("A -> B", step)
    first, each = model.initial.graph, model.transition.graph
    for steps in range(4):
        graph = model.unroll(steps).graph
        size = (steps + 1) * len(first.nodes), len(first.arrows) + steps * len(each.arrows)
        yield Fact(f"{steps} steps of {each} make a DAG", is_dag(graph))
        yield Fact(f"it has {size} nodes and arrows", size == (len(graph.nodes), len(graph.arrows)))
    slices = [[f"{name}({t})" for name in model.variables] for t in range(4)]
    yield Case(Independence(slices[3], slices[0] + slices[1], slices[2]), model.unroll(3))


def _two_assumptions() -> Iterator[Case]:
    cells = {(x0, x1, o, o): "1/8" for x0, x1, o in product((0, 1), repeat=3)}
    model = Joint(["X0", "X1", "O0", "O1"], cells)
    yield Case(
        "O0 _|_ O1 | X0, X1",
        model,
        ["O0 _|_ X1 | X0", "O1 _|_ X0 | X1"],
        note="Let X0, X1 and O0 be independent fair coins, and let the sensor be stuck, so that "
        "O1 = O0. Any two states form a Markov chain.",
        shown=[Graph("X0; X1; O0 -> O1"), model],
        moral="The assumptions say nothing of how one observation bears on another.",
    )


def _four_states() -> Iterator[AnyCase]:
    chain = four_state_chain()
    yield Fact("the transition graph has eight arcs", len(chain.transition_graph().edges) == 8)
    law = [sympy.Rational(k, 811) for k in (90, 315, 126, 280)]
    yield Fact("the stationary law is that, and no other", [*chain.stationary().values()] == law)
    started = MarkovChain(chain.transition_matrix, law, chain.states["X"]).unroll(1)
    yield from (Case(f"P(X(1)={state}) = {p}", started) for state, p in enumerate(law, 1))


def _forward(length: int) -> Iterator[Case]:
    model = HiddenMarkovModel(2, 2)
    network = model.unroll(length - 1)
    for seen in product((0, 1), repeat=length):
        given = ", ".join(f"O({t})={o}" for t, o in enumerate(seen))
        *_, weights = model.forward_weights(seen)
        for state in (0, 1):
            yield Case(
                relation(f"P(X({length - 1})={state}, {given})", "=", weights[state]), network
            )


def _kalman() -> Iterator[Fact]:
    line = LinearDynamicalSystem("a", "q", "h", "r", "m", "s")
    plane = LinearDynamicalSystem([[1, "d"], [0, "a"]], [[0, 0], [0, "q"]], [1, 0], "r")
    for model, length in product((line, plane), (1, 2, 3)):
        belief = model.filter([f"y{t}" for t in range(length)])[-1]
        state = ", ".join(f"{name}({length - 1})" for name in model.hidden)
        plain = model.prob(f"{state} | {', '.join(f'O({t})=y{t}' for t in range(length))}")
        gaps = [*(belief.mean - plain.mean), *(belief.covariance - plain.covariance)]
        agree = all(sympy.together(gap).as_numer_denom()[0].expand() == 0 for gap in gaps)
        yield Fact(f"the two agree on {state}, as ratios of polynomials", agree)


def _unit_entries() -> Iterator[Case]:
    """A system with no distribution would meet every claim. A counterexample shows it has one."""
    for a in (-1, 2):
        network = LinearDynamicalSystem(a, 1, 1, 1).unroll(1)
        yield Case(
            "X(0) _|_ X(1)",
            network,
            note=f"Take a system in one dimension with A = {a}, and unroll it for one step. Each "
            "CPD is a proper normal distribution.",
            moral=f"So there is a distribution, in which the coefficient {a} is at work.",
        )


def _function_as_density() -> Iterator[Fact]:
    cube = NonlinearSystem({"X": "X**3 + U"}, {"O": "X"}, {"U": 1}).linearize({"X": -1})
    value = (cube.A * cube.initial.mean + cube.drift)[0]
    yield Fact(
        "f is a density",
        value >= 0,
        f"Take f(x, u) = x³ + u. At x = -1 and u = 0 its value is {value}. That is the next state, "
        "and no density is ever negative.",
    )


THEOREMS = (
    Theorem(
        "markov-chain-factorization",
        r"""
        The slices $X_0, \dots, X_T$ form a Markov chain, in which each is independent of the
        earlier past given the one before, if and only if there are kernels $k_t$ with

        $$p(x_{0:T}) = p(x_0) \prod_{t=0}^{T-1} k_t(x_{t+1} \mid x_t).$$
        """,
        _markov,
        Family(
            lambda nodes: range(3, nodes + 1),
            lambda each: f"up to {max(each)} slices",
            beyond=("longer chains",),
        ),
        sharpness=_with_memory,
    ),
    Theorem(
        "dbn-unrolls",
        """
        Take a Bayesian network for the first slice and a 2-TBN on the same variables, and unroll
        them up to any time $T$. The result is a Bayesian network, and its slices form a Markov
        chain.

        Moreover, this chain is homogeneous, each slice depends on the one before only through the
        interface, and unrolling further does not change the distribution of the earlier slices.
        """,
        _unrolls,
        Family(
            lambda nodes: [*_two_slice_graphs(nodes), None],
            lambda each: (
                f"the vehicle network and all {len(each) - 1} two-slice networks on two binary "
                "variables, for up to three steps"
            ),
            beyond=("other networks", "longer horizons"),
        ),
        covers="The run looked for a cycle after each step, and proved the Markov assumption at "
        "the last slice.",
        unchecked=("the Markov assumption at earlier slices", "the three further claims"),
    ),
    Theorem(
        "state-observation-two-assumptions",
        r"""
        Let the states $X_0, \dots, X_T$ form a Markov chain, and let each observation $O_t$ be
        independent of all the other states given $X_t$. Then the observations are independent of
        each other given the states.
        """,
        _two_assumptions,
        true=False,
    ),
    Theorem(
        "ex-hmm-transition",
        r"""
        Let a Markov chain on the states 1, 2, 3 and 4 have the transition matrix

        $$M = \begin{pmatrix} 0.3 & 0.7 & 0 & 0 \\ 0 & 0 & 0.4 & 0.6 \\ 0.5 & 0 & 0 & 0.5 \\ 0 & 0.9
        & 0 & 0.1 \end{pmatrix}.$$

        Then its transition graph has eight arcs, and its only stationary distribution is

        $$\pi = (90, 315, 126, 280)/811.$$
        """,
        _four_states,
        covers="The equations were solved in exact fractions, and one step of the unrolled "
        "network was shown to keep the solution.",
    ),
    Theorem(
        "forward-recursion",
        r"""
        Take a hidden Markov model with the kernel $k$ and the observation model $e$, and fix the
        observations $o_t$. Define

        $$\alpha_0(x) = e(o_0 \mid x)\, p(X_0{=}x),$$

        $$\alpha_{t+1}(x') = e(o_{t+1} \mid x') \sum_x k(x' \mid x)\, \alpha_t(x).$$

        Then $\alpha_t(x) = p(X_t{=}x, o_{0:t})$ for every time $t$ and state $x$.
        """,
        _forward,
        sizes(
            "every binary model, and all sequences of 2 to {} observations",
            3,
            ("longer sequences",),
        ),
        unchecked=(MORE_STATES,),
    ),
    Theorem(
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
        _kalman,
        covers="The filter was compared exactly with the unrolled network, for every system in "
        "one dimension and one family of systems in two, with up to three observations.",
        unchecked=("other systems", "longer runs"),
    ),
    Theorem(
        "linear-system-unit-entries",
        """
        A linear dynamical system $X_{t+1} = A X_t + U_t$ defines a distribution only if every entry
        of $A$ lies between 0 and 1.
        """,
        _unit_entries,
        true=False,
    ),
    Theorem(
        "nonlinear-function-is-the-density",
        r"""
        In a nonlinear system $X_{t+1} = f(X_t, U_t)$, the density of the next state is
        $p(x' \mid x) = f(x, u)$.
        """,
        _function_as_density,
        true=False,
    ),
)
