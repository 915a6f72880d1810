"""I(P): the independences that hold at every admissible value of a model."""

from collections.abc import Callable
from functools import cache

from pgmsym.checking import Status, check
from pgmsym.checking.statements import as_model
from pgmsym.errors import InputError
from pgmsym.graphs.statements import MAX_NODES, all_statements, elementary_statements
from pgmsym.logic.names import Names, as_names
from pgmsym.models import Model
from pgmsym.models.core.states import require_known
from pgmsym.notation import Independence
from pgmsym.notation.graph import GraphLike
from pgmsym.semantics.separation import subsets

Holds = Callable[[Independence], bool]


def model_of(model: "Model | GraphLike") -> Model:
    if (found := as_model(model)) is None:
        raise InputError("This needs a model or a graph, not None.")
    return found


def variables_in(model: Model, names: Names | None) -> tuple[str, ...]:
    """List the named variables, or all that are not latent. The others are hidden."""
    if names is None:
        latent = getattr(getattr(model, "graph", None), "latent", ())
        return tuple(sorted(model.states.keys() - latent))
    found = as_names(names, "the variables")
    require_known("variable", found, model.states)
    return found


def oracle(model: Model) -> Holds:
    """Exact answers only. A statement that cannot be decided is an error, never a no."""

    @cache
    def holds(claim: Independence) -> bool:
        verdict = check(claim, model, method="exact")
        if verdict.status not in (Status.PROVED, Status.REFUTED):
            raise InputError(f"This needs to know whether {claim}. {verdict.scope}")
        return bool(verdict)

    return holds


def independencies(
    model: "Model | GraphLike", names: Names | None = None, *, elementary: bool = False
) -> list[Independence]:
    """List I(P): the independences that hold at every admissible value of a model.

    Parameters
    ----------
    model : Model, Graph or str
        A graph stands for the network on it in which every table is free.
    names : list of str, optional
        The variables to consider, by default all that are not latent.
    elementary : bool
        Whether to list only statements about two single variables.

    Returns
    -------
    list of Independence

    Raises
    ------
    InputError
        If a statement cannot be decided exactly.

    Examples
    --------
    >>> from pgmsym.examples import xor
    >>> [str(each) for each in independencies(xor())]
    ['B _|_ C', 'A _|_ C', 'A _|_ B']
    """
    own = model_of(model)
    variables, holds = variables_in(own, names), oracle(own)
    if elementary:
        return list(filter(holds, elementary_statements(variables)))

    def by_contraction(s: Independence) -> bool:
        pairs = ((i, j) for i in range(len(s.left)) for j in range(len(s.right)))
        return all(
            holds(Independence(s.left[i], s.right[j], s.given + s.left[:i] + s.right[:j]))
            for i, j in pairs
        )

    return list(filter(by_contraction, all_statements(variables)))


def markov_blankets(
    model: "Model | GraphLike", node: str, names: Names | None = None
) -> list[frozenset[str]]:
    """List each minimal set given which a variable is independent of the rest.

    Parameters
    ----------
    model : Model, Graph or str
        A graph stands for the network on it in which every table is free.
    node : str
        The variable.
    names : list of str, optional
        The variables to consider, by default all that are not latent.

    Returns
    -------
    list of frozenset
        The smallest first. A positive distribution has one, and zeros can allow several.

    Examples
    --------
    >>> from pgmsym.examples import three_copies
    >>> [sorted(each) for each in markov_blankets(three_copies(), "A")]
    [['B'], ['C']]
    """
    own = model_of(model)
    others, holds = set(variables_in(own, names)) - set(variables_in(own, node)), oracle(own)
    if len(others) >= MAX_NODES:
        raise InputError(f"Listing every Markov blanket is limited to {MAX_NODES} variables.")
    found: list[frozenset[str]] = []
    for given in subsets(others):
        minimal = not any(each <= given for each in found)
        if minimal and (given == others or holds(Independence(node, others - given, given))):
            found.append(given)
    return found
