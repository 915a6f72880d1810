"""The steps of a proof. Each holds all of its evidence, and its docstring is its inference figure.

Above the line are the facts that a step cites and the goals that it leaves. Below it is the goal
that it is applied to. *Facts* are numbered from 0: the assumptions, and then what steps have added.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from flint import fmpq

from pgmsym.logic.formulas import Formula, Independence
from pgmsym.logic.graph import Edge
from pgmsym.logic.model import BlockModel, Labels, SparseFactor
from pgmsym.logic.terms import Term

Variables = tuple[str, ...]

# Logic


@dataclass(frozen=True)
class Have:
    """Prove a lemma, which becomes the next fact. This is the cut rule.

    ::

        ⊢ φ      φ ⊢ goal
        -----------------
               goal
    """

    claim: Formula
    proof: Proof


@dataclass(frozen=True)
class Assumption:
    """Cite a fact that is the goal, or that entails it at sight.

    ::

        φ        X, V ⊥ Y, W | Z        imap(G)      Z separates X from Y in G
        -        ---------------        --------------------------------------
        φ         X ⊥ Y | Z, W                        X ⊥ Y | Z

    The second figure stands for any use of decomposition and weak union. In it and the third,
    a given variable may be fixed at one state.
    """

    fact: int


@dataclass(frozen=True)
class Suppose:
    """Argue by contradiction: the negation of the goal becomes the next fact.

    ::

        not φ ⊢ false
        -------------
              φ
    """


@dataclass(frozen=True)
class Contradiction:
    """Prove the negation of a fact, from which anything follows.

    ::

        φ      ⊢ not φ
        --------------
             goal
    """

    fact: int
    proof: Proof


@dataclass(frozen=True)
class Cases:
    """Take a fact apart, with a proof for each of its alternatives, as in a tableau.

    ::

        φ or ψ     φ ⊢ goal     ψ ⊢ goal        φ and ψ     φ, ψ ⊢ goal
        --------------------------------        -----------------------
                      goal                                goal

    A relation or an independence that fails does so at some cell, and each cell is an alternative.
    On any state spaces, a variable there is at a state that has been named, or at a new one.
    """

    fact: int
    proofs: tuple[Proof, ...]


@dataclass(frozen=True)
class Instantiate:
    """Read a relation or an independence at one of its cells. That becomes the next fact.

    ::

        φ      φ at the cell ⊢ goal
        ---------------------------
                    goal
    """

    fact: int
    cell: Labels  # For normal variables, it names one from each side of an independence.


@dataclass(frozen=True)
class Use:
    """An independence, the fact that entails it, and its weight in a combination."""

    fact: int
    independence: Independence
    weight: fmpq = field(default=fmpq(1))


@dataclass(frozen=True)
class Unfold:
    """Unfold the definition of an I-map, or of a relation's failure.

    ::

        each maximal separation in G        ⊢ a >= b      a, b always defined
        ----------------------------        ---------------------------------
                  imap(G)                               not a < b
    """

    facts: tuple[int, ...] = ()  # The fact that entails each separation, in their order.


@dataclass(frozen=True)
class Map:
    """Prove that an I-map is minimal or perfect, by refuting what it must not assert.

    ::

        ⊢ imap(G)      for each edge, a separation of G without it has a counterexample
        -------------------------------------------------------------------------------
                                        minimal_imap(G)

    For ``perfect_map(G)``, each a ⊥ b | Z that is no separation has a counterexample.
    """

    proof: Proof
    witnesses: tuple[Refutation, ...]


@dataclass(frozen=True)
class Impossible:
    """Prove an independence by showing that its context has probability 0.

    ::

          P(c) = 0
        ------------
        X ⊥ Y | Z, c
    """


# Factors


@dataclass(frozen=True)
class SumOut:
    """Remove the blocks of these variables, in order. Each sums to 1.

    ::

        goal, on the other blocks      neither the goal nor they mention its heads
        --------------------------------------------------------------------------
                                           goal
    """

    variables: Variables


@dataclass(frozen=True)
class Split:
    """Conclude an independence from a product of two groups of factors.

    ::

        p(x, y, z) = f(x, z) g(y, z)
        ----------------------------
                 X ⊥ Y | Z
    """

    side: Variables  # The variables of f that are not observed.


@dataclass(frozen=True)
class Drop:
    """Take a variable out of some factors whose product does not depend on it.

    ::

        f(u, v) = f(u, v') for all u, v, v'      goal, with f(u) for f(u, v)
        --------------------------------------------------------------------
                                        goal
    """

    of: str  # A head of their block.
    factors: tuple[int, ...]
    variable: str


@dataclass(frozen=True)
class Fix:
    """Move variables that have only one possible state into the context.

    ::

        V is surely v in the context c      X ⊥ Y | Z, c, V=v
        -----------------------------------------------------
                            X, V ⊥ Y | Z, c

    Each has one state, or else the factor that is named is 0 at all of its other states.
    """

    variables: Variables
    of: str | None = None  # A head of that factor's block.
    factor: int = 0


@dataclass(frozen=True)
class Determine:
    """Treat a function of what is observed as observed too.

    ::

        V is a function of Z      X ⊥ Y | Z, V
        --------------------------------------
                     X, V ⊥ Y | Z
    """

    variable: str


@dataclass(frozen=True)
class EachState:
    """Prove an independence at each state of a given variable.

    ::

        ⊢ X ⊥ Y | Z, V=v for each state v
        ---------------------------------
                   X ⊥ Y | Z, V
    """

    variable: str
    proofs: tuple[Proof, ...]


@dataclass(frozen=True)
class Regroup:
    """Read the factors that are left as the CPDs, or the potentials, of a graph.

    ::

        each factor lies in a family, or in a clique, of G
        --------------------------------------------------
                           factorizes(G)
    """


@dataclass(frozen=True)
class WriteOut:
    """Replace the model by free factors on a graph that the distribution factorizes over.

    ::

        factorizes(G)      goal, for free factors on G and any state spaces
        -------------------------------------------------------------------
                                       goal
    """

    fact: int


@dataclass(frozen=True)
class Restrict:
    """With no model, leave out the states that cannot occur.

    ::

        P(X=a) + ... + P(X=k) = 1 for each X      goal, for every distribution on the states named
        ------------------------------------------------------------------------------------------
                                                  goal
    """

    using: tuple[int, ...]  # The facts that are kept, with those equations among them.


@dataclass(frozen=True)
class Generalize:
    """Replace the blocks of these variables by free ones.

    ::

        goal, for any conditional distribution in a block's place
        ---------------------------------------------------------
                                   goal
    """

    variables: Variables


# Every distribution


@dataclass(frozen=True)
class Graphoid:
    """Join two independences by contraction or, if no cell has probability 0, by intersection.

    ::

        X ⊥ Y | Z      X ⊥ W | Z, Y        X ⊥ Y | Z, W      X ⊥ W | Z, Y      positivity
        ---------------------------        ----------------------------------------------
               X ⊥ Y, W | Z                                 X ⊥ Y, W | Z
    """

    axiom: Literal["contraction", "intersection"]
    facts: tuple[int, int]


@dataclass(frozen=True)
class Information:
    """A multiple of the mutual information I(left; right | given). The sets may overlap."""

    left: Variables
    right: Variables
    given: Variables
    weight: fmpq


@dataclass(frozen=True)
class Combine:
    """Write the goal's imset as a combination of those of independences.

    An imset is a vector over sets of variables. That of X ⊥ Y | Z is [XYZ] + [Z] - [XZ] - [YZ].
    Read with [S] as an entropy, this is Shannon's inequalities. Read with [S] as the logarithm of
    a probability, it is the chain rule for a DAG, and Möbius inversion for an undirected graph.
    ::

        imset(goal) + Σ weight * imset(information) = Σ weight * imset(use)
        -------------------------------------------------------------------
                                        goal
    """

    uses: tuple[Use, ...]
    informations: tuple[Information, ...] = ()
    moebius: bool = False  # [S] follows the cell on S, and a reference cell elsewhere.


Tag = str | int | None  # A label, the index of a numbered sum, or the cell's own state.
Token = tuple[str, Tag]  # A variable at one state.


@dataclass(frozen=True)
class Instance:
    """One of a step's uses at a state of each variable, and a power of its cross-ratio.

    Where P(x, z) and P(y, z) are positive, so is P(x, y, z), and the cross-ratio is 1.
    """

    use: int
    tags: Mapping[str, Tag] = field(default_factory=dict)  # Any other is at the cell's own state.
    power: fmpq = field(default=fmpq(0))


@dataclass(frozen=True)
class Summation:
    """Multiply by cross-ratios until one marginal holds a sum's index, and sum that marginal.

    Or do the reverse: bring in a sum over a new index, by putting that `into` a marginal.
    """

    index: Token
    instances: tuple[Instance, ...] = ()
    support: tuple[Instance, ...] = ()  # They show that no other zero depends on the index.
    into: tuple[Token, ...] | None = None


@dataclass(frozen=True)
class Simplification:
    """What to do to one monomial: its sums, and then more cross-ratios."""

    sums: tuple[Summation, ...] = ()
    instances: tuple[Instance, ...] = ()


@dataclass(frozen=True)
class Rewrite:
    """Write both sides of a relation in marginals, and see their terms cancel.

    ::

        left - right = a sum of terms and of differences (large - small), all of the right sign
        ---------------------------------------------------------------------------------------
                                          left op right
    """

    uses: tuple[Use, ...]
    monomials: tuple[Simplification, ...] = ()  # Those of each divisor, and then of the whole.
    bounds: tuple[tuple[int, int], ...] = ()  # The positions of a small term and of a larger one.


@dataclass(frozen=True)
class Definition:
    """Recognize an identity as the goal's defining equation, in any arrangement.

    ::

        P(x | y, z) = P(x | z)      P(x) = ∏ P(x_i | parents)      I(X; Y | Z) = 0
        ----------------------      -------------------------      ===============
              X ⊥ Y | Z                   factorizes(G)               X ⊥ Y | Z

    The third figure may be read upwards too.
    """

    fact: int


@dataclass(frozen=True)
class Termwise:
    """Compare two sums, two maxima or two expectations, term by term.

    ::

              a <= b                        a <= b                    a <= c
        ----------------------      ----------------------      ---------------
        sum(X, a) <= sum(X, b)      E[a | z] <= E[b | z]        max(X, a) <= c

    The relation may also be = or >=. A side may be a constant c, or for a sum, 0. Two products
    with the same last factor compare as the rest of them do, if that factor is never negative.
    """


@dataclass(frozen=True)
class Inequality:
    """Recognize a standard inequality.

    ::

        log(a) <= a - 1      1 + a <= exp(a)      H(X) <= log(n)
        a <= max(X, a)       s <= sum(X, s)       0 <= s      0 < Var(Y | z)
        p log(q / p) <= p log(c) + q / c - p

    Here X has n states, and s, p, q and c are built of squares and probabilities by sums and
    products. The last, Gibbs's, may have the fraction inverted and both sides negated. Y and
    the variables that it is given are normal, and each has a noise of its own.
    """

    at: Term = field(default=fmpq(1))  # The c of the last figure.


@dataclass(frozen=True)
class Positivstellensatz:
    """Show that some facts contradict each other, by a term that is 0 and is positive.

    ::

        Σ h f + Σ ∏ g = 0      each f is 0      no g is negative      some ∏ g is positive
        ----------------------------------------------------------------------------------
                                              goal

    Nothing may range in the facts. They are read in order, as polynomials in the cells of a joint
    on `any` state spaces, or on the model's `states`, or else in the model's `entries`. For normal
    variables, `states` means their own means and covariances.
    """

    using: tuple[int, ...]
    identity: Term
    over: Literal["any", "states", "entries"] = "any"


# Arithmetic on a model's entries


@dataclass(frozen=True)
class Identity:
    """A term that shows its sign, and is a nonzero rational multiple of a cell's difference."""

    cell: Labels
    term: Term


@dataclass(frozen=True)
class Polynomial:
    """Multiply out the goal's two sides in each cell, and read the sign of their difference.

    Where that does not show at sight, the step has a Positivstellensatz certificate: the
    difference in terms of the facts' own differences f and of things g that are not negative.
    ::

        left - right = (Σ h f + Σ ∏ g) / m in each cell      each f is 0      m > 0
        ---------------------------------------------------------------------------
                                       left >= right
    """

    using: tuple[int, ...] = ()
    identities: tuple[Identity, ...] = ()
    side: Variables | None = None  # For an independence: the part of the model that matters.
    evaluation: Literal["exact", "local", "intervals"] = "exact"
    root: int = 1  # exp(w) is written as this power of exp(w / root).
    inside: Mapping[str, fmpq] = field(default_factory=dict)  # Values that make no entry 0.


@dataclass(frozen=True)
class Name:
    """A new symbol, which stands for a term at whichever state one variable has."""

    symbol: str
    term: Term
    variable: str | None = None


@dataclass(frozen=True)
class Abstract:
    """Prove a relation with each entry kept whole under a name, so in many cells at once.

    ::

        left op right, for any values of the names
        ------------------------------------------
                       left op right
    """

    general: Variables  # A name stands for an entry at whichever state such a variable has.
    names: tuple[Name, ...] = ()
    whole: tuple[Term, ...] = ()  # The sums and products in the claim that have names.
    identities: tuple[Identity, ...] = ()  # In the names' symbols.


@dataclass(frozen=True)
class CellPower:
    """A power of the probability of one cell."""

    cell: Labels
    power: int


Binomial = tuple[CellPower, ...]  # The equation that the product of these powers is 1.


@dataclass(frozen=True)
class FailsAt:
    """Point to an equation of a formula that fails at every admissible point.

    ::

        φ says that a = b at the cell      a - b is never 0 there
        ---------------------------------------------------------
                                  not φ
    """

    cell: Labels = field(default_factory=dict)
    separation: Independence | None = None  # For an I-map: the one whose cell that is.
    binomial: Binomial = ()  # For an undirected factorization, in place of a cell.
    using: tuple[int, ...] = ()


@dataclass(frozen=True)
class PotentialEntry:
    """The potential of a clique at one of its cells, as a product of powers of probabilities."""

    cell: Labels
    product: tuple[CellPower, ...] = ()


@dataclass(frozen=True)
class Potentials:
    """Factorize over an undirected graph, by giving the potentials. An entry left out is 0.

    ::

        p(x) ∝ ∏ φ_C(x_C) in each cell      each C is a clique of G
        -----------------------------------------------------------
                               factorizes(G)
    """

    entries: tuple[PotentialEntry, ...]
    root: int = 1  # Each entry is this root of its product.


Step: TypeAlias = (
    (Have | Assumption | Suppose | Contradiction | Cases | Instantiate | Unfold | Map | Impossible)
    | (SumOut | Split | Drop | Fix | Determine | EachState | Regroup)
    | (WriteOut | Restrict | Generalize)
    | (Graphoid | Combine | Rewrite | Definition | Termwise | Inequality | Positivstellensatz)
    | (Polynomial | Abstract | FailsAt | Potentials)
)
Proof: TypeAlias = tuple[Step, ...]

# Counterexamples


@dataclass(frozen=True)
class Filling:
    """Tables on parts of a free factor's scope, whose product takes its place."""

    block: int
    factor: int
    by: tuple[SparseFactor[Term], ...]


@dataclass(frozen=True)
class Witness:
    """An admissible point, with proofs that the claim fails there and that the assumptions hold."""

    proof: Proof
    model: BlockModel | None = None  # If the statement has none.
    values: Mapping[str, Term] = field(default_factory=dict)
    tables: tuple[Filling, ...] = ()  # A free factor that is left out is uniform.
    assumptions: tuple[Proof, ...] = ()


@dataclass(frozen=True)
class Refutation:
    """An independence, and a counterexample to it."""

    independence: Independence
    witness: Witness
    edges: tuple[Edge, ...] = ()  # Without any one of these, the graph would assert it.
