"""Hold a verdict against the oracle."""

from typing import NamedTuple

from trust.arithmetic import evaluate, number
from trust.points import on_other_states
from trust.truth import MAPS, holds_in_all, named_in, speaks_of
from trust.worlds import world_at

EVIDENCE = ("proof", "vacuity", "witness", "excess")


class Judgement(NamedTuple):
    fault: str | None = None
    worlds: int = 0  # In which the verdict was tried, on the model's own states.
    resized: int = 0  # In which it was tried on other state spaces.


def witness_world(model, lowered, witness):
    """The oracle's own model at the witness's point. `lowered` only says which factor is which."""
    model = model or witness["model"]
    lowered = lowered or model
    values = {name: evaluate(x, {}) for name, x in witness.get("values", {}).items()}
    values = dict.fromkeys(model["symbols"], number("1/2")) | values  # One may have cancelled.

    def key(each, block, index):
        found = each["blocks"][block]
        if each is model is lowered:
            return block, index
        return frozenset(found["heads"]), frozenset(found["factors"][index]["scope"])

    tables = {key(lowered, t["block"], t["factor"]): t["by"] for t in witness.get("tables", [])}
    return world_at(model, values, lambda *place: tables.get(key(model, *place), []))


def witnesses_in(certificate):
    if "witness" in certificate:
        return [certificate["witness"]]
    steps = certificate.get("proof", [])
    return [each["witness"] for step in steps for each in step.get("witnesses", [])]


def against(claim, certificate, worlds):
    """What the worlds, which all meet the assumptions, say against evidence that is a proof."""
    match certificate:
        case {"vacuity": {"of": "assumptions"}}:
            return "its assumptions can be met" if worlds else None
        case {"vacuity": _}:
            context = claim.get("context", {}).items()
            return "its context is possible" if any(w.chance(context) for w in worlds) else None
        case {"excess": {"claim": excess}} if not holds_in_all(excess, worlds):
            return "what the map is said to leave out is false"
    right = holds_in_all(claim, worlds) == ("proof" in certificate)
    return None if right else "the oracle finds the opposite"


def judge(statement, certificate, worlds):
    """What is wrong with the verdict or None, and the numbers of worlds in which it was tried.

    A refutation is settled, since it names its world. A proof is tried in each world that meets
    its assumptions, and then on other state spaces if it says that it holds on any.
    """
    lowered, claim = certificate["statement"]["model"], statement["claim"]
    named = [witness_world(statement["model"], lowered, w) for w in witnesses_in(certificate)]
    if not all(world and speaks_of(statement, world) for world in named):
        return Judgement("a counterexample is not admissible")
    if "witness" in certificate:
        claim = claim | {"kind": "imap"} if claim["kind"] in MAPS else claim
        wrong = holds_in_all(claim, named)
        return Judgement("the claim holds in its counterexample" if wrong else None, 1)
    tried = named + [world for world in worlds if speaks_of(statement, world)]
    fault = against(claim, certificate, tried)
    if fault or (lowered and not certificate["statement"].get("any_states")):
        return Judgement(fault, len(tried))
    others = [w for w in on_other_states(lowered, named_in(statement)) if speaks_of(statement, w)]
    fault = against(claim, certificate, tried + others if claim["kind"] in MAPS else others)
    return Judgement(fault and f"on other state spaces, {fault}", len(tried), len(others))
