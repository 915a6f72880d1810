"""Strategies for claims of every kind, which the public strategies do not cover."""

from hypothesis import strategies as st

import pgmsym as pg
from pgmsym.logic.certificate import all_steps
from pgmsym.logic.codec import RULE_NAMES
from pgmsym.strategies import dags, independences


@st.composite
def with_contexts(draw, states):
    claim = draw(independences(list(states)))
    fixed = [v for v in claim.given if draw(st.booleans())]
    context = {v: draw(st.sampled_from(states[v])) for v in fixed}
    return pg.Independence(claim.left, claim.right, set(claim.given) - set(fixed), context)


@st.composite
def probabilities(draw, names, labelled):
    first, *rest = draw(st.permutations(names))
    event, condition = [first], []
    for name in rest:
        draw(st.sampled_from([[], event, condition, condition])).append(name)
    event, condition = (
        ", ".join(v + labelled.get(v, "") for v in each) for each in (event, condition)
    )
    return f"P({event} | {condition})" if condition else f"P({event})"


@st.composite
def relations(draw, names, labels=("0",)):
    """Short ones, of which a fair share are true."""
    labelled = {
        v: f"={draw(st.sampled_from(labels))}" for v in names if draw(st.integers(0, 4)) == 4
    }
    p, free = probabilities(names, labelled), [v for v in names if v not in labelled] or names

    def side():
        shape = draw(
            st.sampled_from(["{}", "{}", "{} {}", "{} / {}", "{} {} / {}", "{} {} {}", "{} + {}"])
        )
        text = shape.format(*(draw(p) for _ in range(shape.count("{}"))))
        return (
            f"sum({draw(st.sampled_from(free))}, {text})" if draw(st.integers(0, 3)) == 3 else text
        )

    return f"{side()} {draw(st.sampled_from(['=', '=', '=', '<=']))} {side()}"


def structures(count):
    return st.builds(
        "{}({})".format,
        st.sampled_from(["factorizes", "imap"]),
        dags(min_nodes=count, max_nodes=count),
    )


def rules_in(verdict):
    """The name of each step of a verdict's proof, nested ones included."""
    return [RULE_NAMES[type(step)] for step in all_steps(verdict.outcome.evidence)]
