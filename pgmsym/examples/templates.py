"""Patterns that repeat in time, or over objects."""

from pgmsym.models import Attribute, MarkovChain, PlateModel, StateObservationModel


def vehicle() -> StateObservationModel:
    """Weather, Velocity, Location, a sensor's Failure, and its Observation. Every CPD is free."""
    persistence = "W -> W'; V -> V'; L -> L'; F -> F'"
    step = f"{persistence}; W -> V'; W -> F'; V -> L' -> O' <- F'"
    return StateObservationModel("W; V <- L -> O <- F", step, observed="O")


def four_state_chain() -> MarkovChain:
    """A chain with eight possible moves.

    >>> four_state_chain().stationary()
    {1: 90/811, 2: 315/811, 3: 126/811, 4: 280/811}
    """
    rows = [[0.3, 0.7, 0, 0], [0, 0, 0.4, 0.6], [0.5, 0, 0, 0.5], [0, 0.9, 0, 0.1]]
    return MarkovChain(rows, states=[1, 2, 3, 4])


def school() -> PlateModel:
    """A Grade for each student and course, by Difficulty and Intelligence. The plates overlap."""
    return PlateModel("D(c) -> G(s,c) <- I(s)", [Attribute("G", ["Student", "Course"])])
