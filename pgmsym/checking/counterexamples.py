"""The witness of a refutation, as a model."""

from pgmsym.checking.verdict import Verdict
from pgmsym.models import Model
from pgmsym.models.core.encoding import decode
from pgmsym.models.core.form import Form
from pgmsym.models.core.model import model_at_witness
from pgmsym.models.networks.from_blocks import form_from_blocks, model_from_blocks, states_in


def witness_form(verdict: Verdict) -> Form | None:
    outcome, form = verdict._outcome, verdict._question.form
    if outcome is None or outcome.counterexample is None or verdict._certificate is None:
        return None
    states = form.states if form else states_in(verdict._certificate["witness"]["model"])
    return form_from_blocks(outcome.counterexample, states)


def counterexample_of(verdict: Verdict) -> Model | None:
    """A model with nothing free is its own counterexample."""
    own, form = verdict._question.form, witness_form(verdict)
    if form is None or (own is not None and not own.symbols and not own.prefixes):
        return verdict.model if form else None
    model, outcome = verdict._model, verdict._outcome
    if model is not None and outcome is not None and outcome.counterexample is not None:
        values = {name: decode(x, {}) for name, x in outcome.counterexample.values.items()}
        if (member := model_at_witness(model, values, form)) is not None:
            return member
    return model_from_blocks(form, verdict.model)
