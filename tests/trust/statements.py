"""Random statements: a law or a near miss of one, under assumptions that mostly can be met."""

import json
from fractions import Fraction

from trust import laws
from trust.arithmetic import SIGNS, evaluate, number, ranging
from trust.claims import Claims
from trust.judging import meeting
from trust.meaning import SURE, as_meant
from trust.points import arguments_of
from trust.terms import call, chance, cov, mean, says, value, var
from trust.truth import operands, terms_in

TOPICS = {
    "event": (laws.events, 6),
    "polynomial": (laws.polynomials, 8),
    "moment": (laws.moments, 14),
    "table": (laws.tables, 3),
    "information": (laws.informations, 10),
    "extreme": (laws.extremes, 3),
    "copy": (laws.copies, 3),
    "do": (laws.interventions, 6),
    "connective": (laws.connectives, 7),
    "function": (laws.functions, 3),
    "potentials": (laws.potentials, 2),
    "proportional": (laws.proportions, 2),
    "plain": (None, 36),
}
SWAPS = {"max": "min", "min": "max", "and": "or", "or": "and", "<": "<=", ">=": ">", "<=": "<"}
UNCHECKED = 0.08  # The share of statements whose assumptions are left to chance.
TRIES = 6


class Statements(Claims):
    def __init__(self, model, states, symbols, worlds, random):
        discrete = model is None or model["kind"] == "discrete"
        super().__init__(states, symbols, model and worlds[0], random, discrete)
        self.model, self.worlds, self.constants = model, worlds, self.symbols
        blocks = model["blocks"] if model and not model.get("evidence") else []
        self.settable = [v for v in states if any(block["heads"] == [v] for block in blocks)]

    def topic(self):
        names = list(TOPICS) if self.discrete else ["moment", "do", "connective", "plain"]
        lacking = ["do"] * (not self.settable)
        lacking += ["copy", "function"] * (sum(len(v) == 1 for v in self.states) < 2)
        names = [name for name in names if name not in lacking]
        weights = [
            TOPICS[name][1] * (3 if name == "moment" and not self.discrete else 1) for name in names
        ]
        return self.random.choices(names, weights)[0]

    def measure(self):
        """A number that the distribution has."""
        u, v, _ = laws.three(self)
        pool = [mean(value(u)), var(value(u)), cov(value(u), value(v))]
        if self.discrete:
            a, b = laws.event(self, u), laws.event(self, v, 0)
            pool += [chance(a), chance(a, b)] * 3 + [call("information", [u], [v], [], [])]
        return self.random.choice(pool)

    def simple(self):
        """An independence, or a comparison in which nothing ranges."""
        if self.chance(0.55):
            return self.independence(share=0.1)
        other = self.measure() if self.chance(0.4) else self.random.choice(["0", *laws.SHARES])
        return says(self.measure(), self.random.choice(list(SIGNS)), other)

    def observed(self):
        """A number at the value that it has in one world."""
        term, world = self.measure(), self.random.choice(self.worlds)
        found = evaluate(term, world.values, world, {}) or 0
        near = str(Fraction(found).limit_denominator(1000))
        is_exact = abs(number(near) - found) < 1e-50
        op = self.random.choice(["=", "=", "<=", ">="]) if is_exact else "<>"[number(near) < found]
        return says(term, op, near)

    def side_condition(self):
        if self.chance(0.6):
            return self.assumption()
        return self.simple() if self.chance(0.5) else self.observed()

    def near_miss(self, claim):
        """The claim with one small change."""
        claim = json.loads(json.dumps(claim))
        own = claim
        while operands(own) and not own.get("chain"):
            own = self.random.choice(operands(own))
        if own["kind"] != "relation":
            return claim
        terms = terms_in(own)
        terms *= all(x[0] != "divergence" for x in terms)
        if self.chance(0.4) or not terms or own.keys() & {"events", "unprimed"}:
            own["op"] = self.random.choice(list(SIGNS))
        else:
            any(map(self.change, self.random.sample(terms, len(terms))))
        return claim

    def change(self, term):
        """Change a term in its place, and say whether that could be done."""
        match term:
            case ["moment", _, [["value", name]], _] | ["value", name] if arguments_of(name):
                return False
            case ["add", a, ["neg", b]]:
                term[:] = "add", a, b
            case ["add", a, b]:
                term[:] = "add", a, ["neg", b]
            case ["mul", a, b] | ["div", a, b] if self.discrete:
                term[:] = "div" if term[0] == "mul" else "mul", a, b
            case ["pow", _, "2"]:
                term[2] = self.random.choice("13")
            case ["moment", "Var", *_]:
                term[1] = "E"
            case ["moment" | "event", *_, condition] if condition != SURE:
                term[-1] = ["and"]
            case ["P", event, [_, *_] as condition]:
                term[1:] = (event, condition[1:]) if self.chance(0.6) else (condition, event)
            case ["information", _, _, [_, *rest], _]:
                term[3] = rest
            case ["extreme", op, *_]:
                term[1] = SWAPS[op]
            case [op, _, _] if op in SWAPS and not (op == "and" and ranging(term)):
                term[0] = SWAPS[op]
            case _:
                return False
        return True

    def draft(self, topic):
        self.symbols = (
            self.constants if self.model or topic in ("moment", "polynomial", "table") else []
        )
        if topic == "plain":
            claim, premises = self.claim(maps=self.model is not None), []
            counts = [0, 0, 0, 0, 0, 1, 1, 2] if self.model else [0, 1, 1, 2, 2, 3, 4]
        else:
            claim, *premises = self.random.choice(TOPICS[topic][0](self))
            counts = [0, 0, 0, 0, 0, 0, 1, 2]
            if premises and self.chance(0.2):
                premises.pop(self.random.randrange(len(premises)))
            elif self.chance(0.3):
                claim = self.near_miss(claim)
        premises += [self.side_condition() for _ in range(self.random.choice(counts))]
        positive = self.discrete and topic != "function" and self.chance(0.15)
        return {"model": self.model, "claim": claim, "assuming": premises, "positive": positive}

    def statement(self):
        """A topic, a statement on it, and a world that meets its assumptions if one was seen."""
        topic, is_unchecked = self.topic(), self.chance(UNCHECKED)
        for _ in range(TRIES):
            statement = self.draft(topic)
            if not is_well_formed(statement):
                continue
            some = self.random.sample(self.worlds, min(len(self.worlds), 60))
            if (met := meeting(as_meant(statement), some, 1)) or is_unchecked:
                return statement["claim"]["kind"] if topic == "plain" else topic, statement, met
        return self.statement()


def is_well_formed(statement):
    """No independence or function names a variable twice."""
    claims = [statement["claim"], *statement["assuming"]]
    for claim in claims:
        claims += operands(claim)
        if claim["kind"].endswith("dependence"):
            names = [*claim["left"], *claim["right"], *claim["given"], *claim["context"]]
            if any(len(set(x)) < len(x) for x in (names, *map(arguments_of, names))):
                return False
    return True
