"""The kernel: the only code that can say *proved*, *vacuous* or *refuted*.

It reads a certificate, builds its own equations from the statement in it, and checks them in exact
arithmetic. It knows nothing of how the certificate was found, and looks for no evidence of its own.
It counts its work, and it refuses with `raise`, never with `assert`.

`replay` checks a certificate, `trace` also tells what each step did, and `step` applies one step
to a `Goal`, for a prover to try. `alternatives` lists the cases of a fact.
Nothing else may be imported from outside.
"""

from pgmsym.kernel.goal import Goal, Reduction
from pgmsym.kernel.rules.logic import alternatives
from pgmsym.kernel.run import Outcome, Trace, TracedStep, replay, step, trace

__all__ = [
    "Goal",
    "Outcome",
    "Reduction",
    "Trace",
    "TracedStep",
    "alternatives",
    "replay",
    "step",
    "trace",
]
