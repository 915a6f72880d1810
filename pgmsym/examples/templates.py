"""Patterns that repeat in time, or over objects."""

from pgmsym.models import Attribute, MarkovChain, PlateModel, StateObservationModel


def vehicle() -> StateObservationModel:
    """Build a dynamic Bayesian network that tracks a vehicle with a sensor that may fail.

    Returns
    -------
    StateObservationModel
        Of the weather W, velocity V, location L, failure F and observation O. Every CPD is free.

    Examples
    --------
    >>> vehicle().observed
    ('O',)
    """
    persistence = "W -> W'; V -> V'; L -> L'; F -> F'"
    step = f"{persistence}; W -> V'; W -> F'; V -> L' -> O' <- F'"
    return StateObservationModel("W; V <- L -> O <- F", step, observed="O")


def four_state_chain() -> MarkovChain:
    """Build a Markov chain on four states, with two moves from each.

    Returns
    -------
    MarkovChain
        Its states are 1 to 4.

    Examples
    --------
    >>> four_state_chain().stationary()
    {1: 90/811, 2: 315/811, 3: 126/811, 4: 280/811}
    """
    rows = [[0.3, 0.7, 0, 0], [0, 0, 0.4, 0.6], [0.5, 0, 0, 0.5], [0, 0.9, 0, 0.1]]
    return MarkovChain(rows, states=[1, 2, 3, 4])


def school() -> PlateModel:
    """Build a plate model of grades, in which the plates of students and of courses overlap.

    Returns
    -------
    PlateModel
        The grade ``G(s,c)`` depends on the difficulty ``D(c)`` and the intelligence ``I(s)``.

    Examples
    --------
    >>> school().ground({"Student": ["ann"], "Course": ["logic"]}).graph.nodes
    ('D(logic)', 'G(ann,logic)', 'I(ann)')
    """
    return PlateModel("D(c) -> G(s,c) <- I(s)", [Attribute("G", ["Student", "Course"])])
