"""What a user's statement takes for granted, written out for the oracle."""

from trust.arithmetic import PRIME, QUANTITIES, inside, ranging
from trust.points import arguments_of
from trust.truth import named_in, terms_in

SURE = ["and"]


def relation(left, op, right):
    return {"kind": "relation", "op": op, "left": left, "right": right}


def as_event(pairs):
    return ["and", *(["is", v, s] for v, s in pairs)]


def needed(term):
    """Terms that must not be 0: the chance of each condition, and each divisor."""
    match term:
        case str():
            return []
        case ["P", _, pairs] | ["information", _, _, _, pairs]:
            return [["P", pairs, []]] if pairs else []
        case ["event" | "moment", *_, condition]:
            return [["event", condition, SURE]] if condition != SURE else []
        case ["do", body, do]:
            return [["do", each, do] for each in needed(body)]
        case [op, *_] if op in QUANTITIES and op != "divergence":
            return []
    return [x for each in inside(term) for x in needed(each)] + term[2:] * (term[0] == "div")


def meant(claim, is_assumed):
    """A relation that is supposed, and in which nothing ranges, is supposed to have a value."""
    match claim:
        case {"kind": "not", "denied": denied}:
            return claim | {"denied": meant(denied, not is_assumed)}
        case {"kind": "and" | "or", "parts": parts}:
            return claim | {"parts": [meant(each, is_assumed) for each in parts]}
        case {"kind": "implies", "premise": premise, "conclusion": conclusion}:
            sides = {"premise": meant(premise, True), "conclusion": meant(conclusion, is_assumed)}
            return claim | sides
        case {"kind": "iff", "parts": parts}:
            both = [
                {"kind": "implies", "premise": a, "conclusion": b} for a, b in (parts, parts[::-1])
            ]
            return meant({"kind": "and", "parts": both}, is_assumed)
        case {"kind": "relation", "left": left, "right": right} if is_assumed:
            if not ranging(both := ["add", left, right]) and (terms := needed(both)):
                return {"kind": "and", "parts": [*(relation(x, "!=", "0") for x in terms), claim]}
    return claim


def is_between_variables(claim):
    """Is a relation like Y = 2X or E[X | Y] = X? In E[X | Y] = Y, the condition holds all."""

    def parts(x):
        if isinstance(x, str) or not ranging(x):
            return []
        return [x] if x[0] in QUANTITIES else [y for each in inside(x) for y in parts(each)]

    free = ranging(both := ["add", claim["left"], claim["right"]])
    is_given = any(x[0] == "moment" and ranging(x) == free for x in parts(both))
    is_random = all(x[0] in ("value", "moment") for x in parts(both))
    return bool(free) and is_random and not is_given and PRIME not in "".join(free)


def almost_surely(claim):
    """A relation between random variables says that an event has probability 1."""
    match claim:
        case {"kind": "relation", "left": left, "right": right} if is_between_variables(claim):
            return relation(["event", [claim["op"], left, right], SURE], "=", "1")
        case {"parts": parts}:
            return claim | {"parts": [*map(almost_surely, parts)]}
    keys = claim.keys() & {"denied", "premise", "conclusion"}
    return claim | {key: almost_surely(claim[key]) for key in keys}


def as_meant(statement):
    """As a number, f(A) is the mean of a variable given A. Elsewhere A determines it."""
    claim, assuming, model = statement["claim"], statement["assuming"], statement["model"]
    if model and model["kind"] == "gaussian":
        return statement
    functions = sorted({v for v, _ in named_in(statement) if arguments_of(v)})
    numbers = {x[1] for each in (claim, *assuming) for x in terms_in(each) if x[0] == "value"}
    determined = [
        relation(["information", [f], [f], arguments_of(f), []], "=", "0")
        for f in functions
        if f not in numbers
    ]
    if not statement["positive"]:
        claim, *assuming = map(almost_surely, (claim, *assuming))
    assumed = [meant(each, True) for each in assuming] + determined
    return statement | {"claim": meant(claim, False), "assuming": assumed, "functions": functions}
