"""The Coq theorem of each entry of the catalogue that has one."""

from dataclasses import dataclass
from types import MappingProxyType

from pgmsym.theorems.coq.sources import proof_files, statements


@dataclass(frozen=True)
class CoqTheorem:
    """A theorem of the Coq library, which proves the words of an entry for all sizes.

    Parameters
    ----------
    name : str
        The name of its statement in Statements.v.
    scope : str
        What it ranges over.

    Examples
    --------
    >>> from pgmsym.theorems import verify
    >>> verify("weak-union")[0].coq
    CoqTheorem(name='weak_union', scope='for all sets of variables, on any finite state spaces')
    """

    name: str
    scope: str

    @property
    def statement(self) -> str:
        """The statement, as Coq reads it.

        Examples
        --------
        >>> from pgmsym.theorems import verify
        >>> print(verify("weak-union")[0].coq.statement)
        Definition weak_union := forall R V (P : outcome V -> R) X Y W Z,
          distribution P -> disjoint_sets [:: X; Y; W; Z] ->
          independent P X (Y :|: W) Z -> independent P X Y (Z :|: W).
        """
        return statements()[self.name]

    @property
    def file(self) -> str:
        """The name of the file that proves it.

        Examples
        --------
        >>> from pgmsym.theorems import verify
        >>> verify("weak-union")[0].coq.file
        'Graphoids.v'
        """
        return proof_files()[self.name]


SETS = "for all sets of variables, on any finite state spaces"
DAGS = "for every finite DAG, on any finite state spaces"
GRAPHS = "for every finite undirected graph, on any finite state spaces"
TWO_STATES = " of at least two states"

COQ_THEOREMS = MappingProxyType(
    {
        "symmetry": CoqTheorem("symmetry", SETS),
        "decomposition": CoqTheorem("decomposition", SETS),
        "weak-union": CoqTheorem("weak_union", SETS),
        "contraction": CoqTheorem("contraction", SETS),
        "intersection": CoqTheorem("intersection", SETS),
        "i-map-implies-factorization": CoqTheorem("i_map_implies_factorization", DAGS),
        "factorization-implies-i-map": CoqTheorem("factorization_implies_i_map", DAGS),
        "d-separation-sound": CoqTheorem("d_separation_sound", DAGS),
        "d-separation-complete": CoqTheorem("d_separation_complete", DAGS + TWO_STATES),
        "d-separation-maximal": CoqTheorem("d_separation_maximal", DAGS + TWO_STATES),
        "ancestral-moral-criterion": CoqTheorem(
            "ancestral_moral_criterion", "for every finite DAG"
        ),
        "global-implies-local": CoqTheorem("global_implies_local", GRAPHS),
        "local-implies-pairwise": CoqTheorem("local_implies_pairwise", GRAPHS),
        "pairwise-implies-global": CoqTheorem("pairwise_implies_global", GRAPHS),
        "separation-sound": CoqTheorem("separation_sound", GRAPHS),
        "separation-complete": CoqTheorem("separation_complete", GRAPHS + TWO_STATES),
        "hammersley-clifford": CoqTheorem("hammersley_clifford", GRAPHS),
        "factorization-iff-i-map": CoqTheorem("factorization_iff_i_map", GRAPHS),
        "moral-graph-i-map": CoqTheorem("moral_graph_i_map", DAGS),
        "ex-naive-markov-logistic": CoqTheorem(
            "naive_markov_logistic",
            "for any number of features, and any positive exp that turns sums into products",
        ),
        "csi-separation-sound": CoqTheorem("csi_separation_sound", DAGS),
    }
)
