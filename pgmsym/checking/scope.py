"""One sentence on what a verdict covers: the statement that the kernel established, in words."""

from pgmsym.kernel import Outcome
from pgmsym.logic.certificate import Excess, Statement, Vacuity
from pgmsym.logic.formulas import Relation, is_map
from pgmsym.logic.model import BlockModel, FreeFactor
from pgmsym.logic.names import brief, spell


def is_one_distribution(model: BlockModel | None) -> bool:
    return model is not None and model.is_one_distribution


def family(statement: Statement) -> str:
    """Say what the claim is quantified over, to follow the word 'every'."""
    model, positive = statement.model, "positive " if statement.positive else ""
    assumed = " that meets the assumptions" if statement.assuming else ""
    if model is None:
        return f"{positive}distribution{assumed}"
    blocks = [b for b in model.blocks.values() if any(isinstance(f, FreeFactor) for f in b.factors)]
    # A block that is one free table on several variables, with more to follow, is a model's inputs.
    inputs = [b for b in blocks if len(b.heads) > 1 == len(b.factors) and len(model.blocks) > 1]
    tables = "CPDs" if all(b.is_free_cpd for b in blocks if b not in inputs) else "potentials"
    if model.is_free and len(blocks) == len(model.blocks) and not inputs:
        return f"choice of {positive}{tables}{assumed}"
    parts = [brief([spell(name) for name in model.symbols], 6)] if model.symbols else []
    parts += [f"the free {tables}"] if len(blocks) > len(inputs) else []
    parts += [f"the distribution of {brief([*map(spell, b.heads)], 6)}" for b in inputs]
    if positive:
        assumed = f"{assumed} and" if assumed else " that"
        assumed += " makes the distribution positive"
    joint = ", and of " if len(model.symbols) > 1 else " and "
    return f"admissible value of {joint.join(parts)}{assumed}"


def _states(model: BlockModel) -> str:
    if model.normals:
        return "with normal noises"
    binary = all(len(model.states[v]) == 2 for v in model.visible)
    return "with binary variables" if binary else "with the model's own states"


def covered(outcome: Outcome) -> str:
    """Say what a proof holds for, to follow the word 'every'."""
    statement, model = outcome.statement, outcome.statement.model
    if model is not None and not statement.any_states:
        return f"{family(statement)}, {_states(model)}{_where_defined(statement)}"
    zeros = "" if statement.positive else ", zeros included"
    return f"{family(statement)}{zeros}, on any finite state spaces{_where_defined(statement)}"


def _where_defined(statement: Statement) -> str:
    return ", wherever both sides are defined" if isinstance(statement.claim, Relation) else ""


def exact_scope(outcome: Outcome) -> str:
    """Say what a proof or a refutation covers."""
    statement, model = outcome.statement, outcome.statement.model
    assumed = statement.assuming or statement.positive
    if is_map(statement.claim) and model is not None and not model.is_one_distribution:
        shared = f"the independences that hold for every {covered(outcome)}"
        return f"It is exactly {'true' if outcome.finding == 'proved' else 'false'} of {shared}."
    if outcome.finding == "refuted":
        if not is_one_distribution(model):
            every = family(statement)
            return f"It does not hold for every {every}: here is an exact counterexample."
        if isinstance(outcome.evidence, Excess) and assumed:  # No witness shows that they are met.
            return "It fails in this distribution, if that meets the assumptions."
        return "It fails in this distribution, in exact arithmetic."
    if isinstance(outcome.evidence, Vacuity):
        why = {
            "context": "its context has probability 0",
            "assumptions": "nothing meets the assumptions",
        }
        return f"It holds only vacuously, because {why[outcome.evidence.of]}."
    if is_one_distribution(model):
        met = ", if that meets the assumptions" if assumed else ""
        defined = "" if outcome.has_value else _where_defined(statement)
        return f"It holds exactly in this distribution{defined}{met}."
    return f"It holds for every {covered(outcome)}."
