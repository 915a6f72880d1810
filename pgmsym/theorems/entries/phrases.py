"""The words that several entries share."""

MORE_STATES = "variables with more than two states"
SETS_OF_NODES = "sets X and Y of several nodes"
UP_TO_SYMMETRY = "Statements that a symmetry of the graph exchanges stand or fall together."
STATES_ARE_ALIKE = "The states of a variable are alike, so the state 1 stands for either."
NOISY_PARITY = (
    "Take the noisy parity: A and B are fair coins, and C is their sum modulo 2 three times in "
    "four."
)
