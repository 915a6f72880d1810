"""Hold a verdict against the oracle."""

from itertools import islice
from math import prod
from random import Random
from typing import NamedTuple

from trust.arithmetic import evaluate, number, value_of
from trust.points import arguments_of, on_other_states, with_functions
from trust.truth import MAPS, holds_in_all, named_in, speaks_of, symbols_of, terms_in
from trust.worlds import Discrete, states_of, world_at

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


def with_function_blocks(model, functions):
    """Each function is a new variable with a free table, and enough states to tell cells apart."""
    for name in sorted(functions) if model else ():
        states, arguments = states_of(model), arguments_of(name)
        own = {"name": name, "states": list(range(prod(len(states[v]) for v in arguments)))}
        block = {"heads": [name], "factors": [{"scope": [*arguments, name], "free": True}]}
        model = model | {
            "variables": [*model["variables"], own],
            "blocks": [*model["blocks"], block],
        }
    return model


def labels_in(data):
    """Every number that stands as a label in some cell of a proof."""
    if isinstance(data, dict):
        own = data["cell"].values() if isinstance(data.get("cell"), dict) else ()
        return {s for s in own if value_of(s) is not None} | labels_in(list(data.values()))
    return set().union(*map(labels_in, data)) if isinstance(data, list) else set()


def counterexample(statement, lowered, witness):
    """The world that a witness names, in the statement's own words."""
    model = with_function_blocks(statement["model"], statement.get("functions", ()))
    if not (world := witness_world(model, lowered, witness)):
        return None
    if not isinstance(world, Discrete):
        return world.also_at(labels_in(witness))
    # With no model, a variable that was only ever written as x, or as x', has that name.
    own = {v for v, _ in named_in(statement)}
    spelled = {v.lower(): v for v in own - world.states.keys() if v.lower() not in own}
    states = {spelled.get(v.rstrip("'"), v): labels for v, labels in world.states.items()}
    values = dict.fromkeys(symbols_of(statement), number("1/2")) | world.values
    return Discrete(states, world.cells, values, world.network)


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


def meeting(statement, worlds, most=None):
    """The worlds that meet the assumptions, each given the statement's functions of variables."""
    names, functions, random = named_in(statement), statement.get("functions", ()), Random(0)
    extended = (with_functions(world, functions, random) for world in worlds)
    return list(islice((w for w in extended if speaks_of(statement, w, names)), most))


def judge(statement, certificate, worlds, most=None):
    """What is wrong with the verdict or None, and the numbers of worlds in which it was tried.

    A refutation is settled, since it names its world. A proof is tried in each world that meets
    its assumptions, up to `most`, and then on other state spaces if it says that it holds on any.
    """
    lowered, claim = certificate["statement"]["model"], statement["claim"]
    named = [counterexample(statement, lowered, w) for w in witnesses_in(certificate)]
    if not all(world and speaks_of(statement, world) for world in named):
        return Judgement("a counterexample is not admissible")
    if "witness" in certificate:
        claim = claim | {"kind": "imap"} if claim["kind"] in MAPS else claim
        wrong = holds_in_all(claim, named)
        return Judgement("the claim holds in its counterexample" if wrong else None, 1)
    tried = named + meeting(statement, worlds, most)
    fault = against(claim, certificate, tried)
    if fault or (lowered and not certificate["statement"].get("any_states")):
        return Judgement(fault, len(tried))
    kinds = {x[0] for each in (claim, *statement.get("assuming", ())) for x in terms_in(each)}
    reals = "value" in kinds and "do" not in kinds
    others = meeting(statement, on_other_states(lowered, named_in(statement), reals))
    fault = against(claim, certificate, tried + others if claim["kind"] in MAPS else others)
    return Judgement(fault and f"on other state spaces, {fault}", len(tried), len(others))
