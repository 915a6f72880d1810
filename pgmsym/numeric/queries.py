"""A model's probabilities at many random values of its symbols."""

from numbers import Integral

import numpy as np

from pgmsym.errors import InputError, LimitError
from pgmsym.models.core.inference import axes_of
from pgmsym.models.core.model import Model, lowered, quantity_in
from pgmsym.notation.numbers import read_seed
from pgmsym.numeric.claims import value_of
from pgmsym.numeric.draws import MOST_NUMBERS, Draws, draw_parameters
from pgmsym.numeric.elimination import Eliminator
from pgmsym.numeric.expressions import Array


def prob(model: Model, text: str, draws: int = 1000, seed: int = 0) -> Array:
    """Compute a probability in floating point, at many random values of a model's symbols.

    Parameters
    ----------
    model : Model
        A discrete model. Its free tables are drawn too.
    text : str
        The query, such as ``"A=1 | B=1"``.
    draws : int, optional
        The number of random values.
    seed : int, optional
        The same seed gives the same values.

    Returns
    -------
    numpy.ndarray
        The last axis runs over the draws, and each variable with no state has an axis before it. An
        entry is NaN where the condition is impossible.

    Raises
    ------
    InputError
        If the condition is impossible at every draw, or the arrays would be too large.

    Examples
    --------
    >>> from pgmsym import BayesianNetwork
    >>> prob(BayesianNetwork("A -> B"), "A | B=1", draws=5000).shape
    (2, 5000)
    """
    drawn = _drawn(model, draws, seed)
    query = quantity_in(model, text)
    ranging = axes_of(query)
    try:
        with np.errstate(all="ignore"):
            value, _ = value_of(query, ranging, Eliminator(drawn))
    except LimitError as error:
        raise InputError(f"With {draws:,} draws, {error}. Ask for fewer.") from None
    if np.isnan(value).all():
        raise InputError(
            f"{query} is undefined: its condition has probability 0 at every draw, or the model's "
            "numbers are too far apart for floating point."
        )
    return np.array(value)


def draw(model: Model, draws: int = 1000, seed: int = 0) -> dict[str, Array]:
    """Draw random values of a model's symbols: those that `prob` uses for the same arguments.

    Parameters
    ----------
    model : Model
        A discrete model. Its free tables are drawn too.
    draws : int, optional
        The number of random values.
    seed : int, optional
        The same seed gives the same values.

    Returns
    -------
    dict of str to numpy.ndarray
        For each symbol, its value at each draw.

    Examples
    --------
    >>> from pgmsym.examples import noisy_or_causes
    >>> model = noisy_or_causes()
    >>> import numpy as np
    >>> np.allclose(draw(model)["leak"], prob(model, "C=1 | A=0, B=0"))
    True
    """
    drawn, form = _drawn(model, draws, seed), lowered(model)
    values = dict(drawn.symbols)
    for number, index in form.prefixes:
        block = form.exact.blocks[number]
        try:
            table = drawn.table(block, block.factors[index], {})
        except LimitError as error:
            raise InputError(f"With {draws:,} draws, {error}. Ask for fewer.") from None
        rows = form.written_out((number, index)).rows
        values |= {entry.name: table[cell] for cell, entry in rows.items() if entry.is_Symbol}
    return values


def _drawn(model: Model, draws: int, seed: int) -> Draws:
    form = lowered(model)
    if not isinstance(draws, Integral) or not 1 <= draws <= MOST_NUMBERS:
        raise InputError(f"draws must be a whole number from 1 to {MOST_NUMBERS:,}, not {draws!r}.")
    drawn = draw_parameters(form.exact, int(draws), (abs(read_seed(seed)), 0))
    good = np.flatnonzero(drawn.admissible)
    if len(good) < draws:
        raise InputError(
            "Random values of the symbols rarely keep every entry nonnegative, so they cannot be "
            "drawn. Write the entries in symbols that range between 0 and 1, or over all numbers."
        )
    return drawn
