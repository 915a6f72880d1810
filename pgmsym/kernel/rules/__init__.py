"""One function for each step of `pgmsym.logic.steps`, where its inference figure is drawn."""
