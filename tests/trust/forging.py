"""Forge certificates from true ones. Whatever is accepted must be true by the oracle.

python -m trust.forging 500    (from the folder tests; the number of seeds)

Any error but a `CertificateError` is a fault too.
"""

import json
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from itertools import product
from math import prod
from pathlib import Path
from random import Random

import pgmsym as pg
from pgmsym import kernel
from trust.arithmetic import PRIME, SIGNS, ranging, variable
from trust.campaign import trials
from trust.judging import EVIDENCE, judge
from trust.meaning import relation
from trust.points import worlds_of
from trust.worlds import ASSUMED, states_of

FIXTURES = Path(__file__).parents[1] / "fixtures"
WORK, MOST_CELLS, PER_CERTIFICATE = 60_000, 2_000, 25
JUNK = [None, True, False, 0, -1, 1.5, "", "0", "1", "-1", "1/2", "1/0", [], {}, [[]], ["add"]]
NEW_SUMS = 10**9
NUMBERS = ["0", "1", "2", "-1", "1/2", "1/3"]
AXIOMS = ["decomposition", "weak_union", "contraction", "intersection", "specialize"]
# Words that can stand in one another's place. Among rules, those that take the same keys.
SIBLINGS = [
    list(SIGNS),
    list(ASSUMED),
    NUMBERS,
    ["factorizes", "imap", "minimal_imap", "perfect_map"],
    ["add", "mul", "div", "pow"],
    ["exp", "log", "sqrt", "sigmoid", "logit", "abs", "neg", "erf", "sin", "cos", "atan", "tanh"],
    ["and", "or"],
    ["max", "min"],
    ["E", "Var"],
    ["any", "states", "entries"],
    ["assumptions", "context"],
    ["exact", "local", "intervals"],
    ["contraction", "intersection"],
    ["assumption", "definition", "write_out"],
    ["sum_out", "fix", "generalize"],
    ["suppose", "unfold", "impossible", "regroup", "polynomial", "fails_at"],
    ["termwise", "inequality"],
    ["combine", "rewrite"],
]
SIBLINGS_1 = [
    ["independence", "dependence"],
    AXIOMS,
    ["assumption", "definition", "regroup"],
    ["sum_out", "constant", "forget"],
    ["unfold", "collect", "lattice", "expand", "covariance", "compare", "impossible"],
    ["multiply", "rewrite"],
]


def places(data, kind=""):
    """Each holder and key, with the name of the nearest field above and the depth below that."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        own = key if isinstance(key, str) else f"{kind}[]"
        yield data, key, own
        yield from places(data[key], own)


def copied(data):
    return json.loads(json.dumps(data))


@cache
def stored(version):
    paths = sorted((FIXTURES / f"certificates-{version}").glob("*.json"))
    return [json.loads(path.read_text(encoding="utf-8")) for path in paths]


def rules_in(data):
    return {holder[key] for holder, key, kind in places(data) if kind == "rule"}


def evidence_of(certificate):
    return next(key for key in EVIDENCE if key in certificate)


def negated(claim):
    return {"kind": "not", "denied": claim}


def joined(kind, a, b):
    if kind == "implies":
        return {"kind": kind, "premise": a, "conclusion": b}
    return {"kind": kind, "parts": [a, b]}


class Forger:
    """Most of its changes are well formed: it swaps in parts of certificates on the same model.

    Each of `ways` is a method that changes a copy of a true certificate.
    """

    siblings = SIBLINGS
    ways = (
        *["claim"] * 4 + ["setting"] * 3 + ["evidence"] * 3 + ["own_steps"] * 3 + ["identity"] * 3,
        *["other_claim", "other_evidence", "any_states", "connective", "tableau", "tableau"],
        *["summed", "bounded", "crossed", "factorized", "restricted"],
        *[
            "standard",
            "standard",
            "compared",
            "compared",
            "denied",
            "denied",
            "at_a_cell",
            "equated",
        ],
    )

    def __init__(self, certificates, random):
        self.certificates, self.random, self.parts = certificates, random, defaultdict(list)
        self.choose = random.choice
        for holder, key, kind in places(certificates):
            self.parts[kind].append(holder[key])

    def forged(self, certificate):
        forged = copied(certificate)
        self.statement = statement = forged["statement"]
        model = statement["model"]
        self.states = {v: ["0", "1"] for v in "ABC"}
        if model and "variables" in model:
            self.states = states_of(model)
        elif model:
            self.states = {v: [""] for block in model["blocks"] for v in block["heads"]}
        self.names = list(self.states)
        getattr(self, self.choose(self.ways))(forged)
        return copied(forged)

    def chance(self, p):
        return self.random.random() < p

    def part(self, kind):
        return copied(self.choose(self.parts.get(kind) or JUNK))

    def change(self, data):
        by_kind = defaultdict(list)
        for holder, key, kind in places(data):
            by_kind[kind].append((holder, key))
        if not by_kind:
            return
        kind = self.choose(sorted(by_kind))  # So that long tables do not take every turn.
        holder, key = self.choose(by_kind[kind])
        old, roll = holder[key], self.random.random()
        siblings = next((each for each in self.siblings if old in each), None)
        if roll < 0.04:
            holder[key] = copied(self.choose(JUNK))
        elif roll < 0.2:
            del holder[key]
        elif isinstance(old, int):
            holder[key] = not old if isinstance(old, bool) else old + self.choose([-1, 1])
        elif siblings and roll < 0.8:
            holder[key] = self.choose(siblings)
        elif isinstance(old, list) and roll < 0.55:
            new = self.choose(self.parts.get(f"{kind}[]") or self.names)
            old.insert(self.random.randint(0, len(old)), copied(new))
        elif isinstance(old, list) and roll < 0.65:
            self.random.shuffle(old)
        else:
            holder[key] = self.part(kind)

    # The ways

    def evidence(self, forged, share=1):
        if self.chance(share):
            self.change(forged[evidence_of(forged)])

    def claim(self, forged):
        self.change(self.statement["claim"])
        self.evidence(forged, 0.3)

    def setting(self, forged):
        self.change(self.statement)
        self.evidence(forged, 0.3)

    def other_claim(self, forged):
        self.statement["claim"] = copied(self.choose(self.certificates)["statement"]["claim"])
        self.evidence(forged, 0.3)

    def own_steps(self, forged):
        old = forged.pop(evidence_of(forged))
        kept = old[: self.random.randrange(3)] if isinstance(old, list) else []
        forged["proof"] = kept + [self.step() for _ in range(self.choose([1, 1, 1, 2]))]
        if isinstance(old, list) and self.chance(0.3):
            forged["proof"] += old[len(kept) :]
        if kept and self.chance(0.7):
            self.change(self.statement["claim"])

    def other_evidence(self, forged):
        """The same steps, as evidence of another kind."""
        old = forged.pop(evidence_of(forged))
        proof = old if isinstance(old, list) else old["proof"]
        point = old if isinstance(old, dict) and not {"of", "claim"} & old.keys() else {}
        claim, kind = self.statement["claim"], self.choose(EVIDENCE)
        forged[kind] = {
            "proof": proof,
            "vacuity": {"of": self.choose(["assumptions", "context"]), "proof": proof},
            "witness": point | {"proof": proof},
            "excess": {"claim": self.choose([claim, self.part("claim")]), "proof": proof},
        }[kind]
        if kind == "excess":
            arrows = self.chance(0.5)
            edges = [[a, b] for a in self.names[:4] for b in self.names[:4] if a < b]
            edges = [each for each in edges if self.chance(0.7)]
            graph = {"arrows": edges * arrows, "lines": edges * (not arrows)}
            name = self.choose(["minimal_imap", "perfect_map"])
            self.statement["claim"] = {"kind": name, "graph": graph | {"nodes": self.names[:4]}}
        elif self.chance(0.5):
            self.statement["claim"] = claim.get("denied") or negated(claim)

    def any_states(self, forged):
        """Say that the evidence holds for free factors on any state spaces, or with no model."""
        model = self.statement["model"]
        if not model or self.chance(0.15):
            self.statement |= {"model": None, "any_states": self.chance(0.2)}
            return
        self.statement["any_states"] = True
        for block in model["blocks"]:
            if "factors" in block and self.chance(0.9):
                block["factors"] = [{"scope": f["scope"], "free": True} for f in block["factors"]]

    def connective(self, forged):
        """Put the claim, or an assumption, inside a connective."""
        facts = self.statement.get("assuming", [])
        holder, key = self.choose([(self.statement, "claim"), *((facts, 0) for _ in facts)])
        pair = self.random.sample([holder[key], self.independence()], 2)
        made = joined(self.choose(["and", "or", "implies"]), *pair)
        holder[key] = self.choose([made, negated(made), negated(holder[key])])

    def tableau(self, forged):
        """Take a random connective apart, and conclude one of its parts or the opposite."""
        atoms = [self.statement["claim"], self.independence()]
        a, b = self.random.sample(atoms, 2)
        fact = joined(self.choose(["and", "or", "implies"]), a, self.choose([a, b, b, negated(b)]))
        facts = [self.choose([fact, negated(fact)]), self.choose([a, negated(a), b])]
        self.statement |= {"assuming": facts, "claim": self.choose([*atoms, *map(negated, atoms)])}

        def closing():
            cite = {"rule": "assumption", "fact": self.choose([2, 2, 3])}
            absurd = {"rule": "contradiction", "fact": 1, "proof": [cite]}
            return [self.choose([cite, cite, absurd])]

        del forged[evidence_of(forged)]
        proofs = [closing() for _ in range(self.choose([1, 1, 2]))]
        forged["proof"] = [{"rule": "cases", "fact": 0, "proofs": proofs}]

    def identity(self, forged):
        """Claim a sign for a random term, with that term as the identity: only signs can fail."""
        term, meaning = self.term(self.choose([0, 1, 1, 2]))
        cited = {part[1] for part in [term, *self.inside(term)] if part[:1] == ["fact"]}
        step = {"rule": "polynomial", "using": sorted(cited)}
        step["identities"] = [{"cell": {}, "term": term}]
        del forged[evidence_of(forged)]
        self.statement.pop("any_states", None)
        self.statement["positive"] = self.chance(0.4)
        if self.chance(0.2):
            forged["vacuity"] = {"of": "assumptions", "proof": [step]}
        else:
            op = self.choose([*SIGNS, ">", ">="])
            self.statement["claim"] = {"kind": "relation", "left": meaning, "op": op, "right": "0"}
            forged["proof"] = [step]

    def summed(self, forged):
        """Claim that a sum is what a summation makes of it, rightly or not."""
        name, powers = self.choose(self.names[:3]), Counter()
        body = ["mul", *(self.conditional() for _ in range(self.choose([1, 2, 2])))]
        for _, event, condition in body[1:]:
            powers[tuple(sorted(v for v, _ in event + condition))] += 1
            powers[tuple(sorted(v for v, _ in condition))] -= 1
        powers = {names: k for names, k in powers.items() if names and k}
        last = self.choose([names for names in powers if name in names] or [(name,)])
        # Any other marginal that holds the index stays, or quietly loses it.
        gone = name if self.chance(0.7) else None
        rest = [(tuple(v for v in x if v != gone), k) for x, k in powers.items() if x != last]
        rest = [(names, k) for names, k in rest if names]

        left = [*rest, ([v for v in last if v != name], 1)]
        right = [["pow", ["P", [[v, None] for v in x], []], str(k)] for x, k in left if x]
        sides = ["sum", [name], body], "=", ["mul", "1", *right]
        self.rewritten(forged, *sides, monomials=[self.simplification([name, 1])])

    def bounded(self, forged):
        """Compare two multiples of probabilities, and say that one bounds the other."""
        left, right = (["mul", self.choose("112"), self.conditional()] for _ in range(2))
        bounds = [self.random.sample([0, 1], 2)]
        plan = [self.simplification() for _ in range(2)]
        op = self.choose(["<=", ">="])
        self.rewritten(forged, left, op, right, monomials=plan, bounds=bounds)

    def crossed(self, forged):
        """Multiply a product by a cross-ratio of a fact, where that may or may not be 0/0."""
        fact = self.independence()
        x, y, z = ([[v, None] for v in fact[key]] for key in ("left", "right", "given"))
        top, bottom = (
            ["mul", ["P", a, []], ["P", b, []]] for a, b in [(x + y + z, z), (x + z, y + z)]
        )
        left = self.conditional()
        right = ["mul", left, top, ["div", "1", bottom]]
        self.statement["assuming"] = [fact]
        undo = {"instances": [{"use": 0, "power": "-1"}]}
        self.rewritten(
            forged,
            left,
            "=",
            right,
            monomials=[{}, self.choose([{}, {"instances": [{"use": 0}]}]), undo],
        )

    def factorized(self, forged):
        """Claim that the model factorizes over a random graph, with random potentials."""
        nodes = self.statement["claim"].get("graph", {}).get("nodes") or self.names[:3]
        lines = [[a, b] for a in nodes for b in nodes if a < b and self.chance(0.6)]
        graph = {"nodes": nodes, "arrows": [], "lines": lines}
        self.statement["claim"] = {"kind": "factorizes", "graph": graph}
        if "potentials" not in rules_in(forged):
            del forged[evidence_of(forged)]
            cells = [dict(zip(nodes, x, strict=True)) for x in product(*map(self.labels, nodes))]
            entries = [{"cell": x, "product": [{"cell": x, "power": 1}]} for x in cells[:64]]
            forged["proof"] = [{"rule": "potentials", "entries": entries}]

    def proved(self, forged, claim, *steps, assuming=()):
        """Another statement, on the same model or on none."""
        del forged[evidence_of(forged)]
        self.statement |= {"claim": claim, "assuming": [*assuming], "positive": self.chance(0.3)}
        if self.chance(0.3):
            self.statement |= {"model": None, "any_states": False}
        forged["proof"] = list(steps)

    def standard(self, forged):
        """Something that is shaped like a standard inequality."""
        a, b, over = self.quantity(), self.quantity(), [self.ranging()]
        same = self.choose([a, a, a, b])
        small, large = self.choose(
            [
                ("0", a),
                (a, ["sum", over, same]),
                (a, ["extreme", self.choose(["max", "min"]), over, same]),
                (["log", a], ["add", same, "-1"]),
                (["mul", a, ["log", ["div", b, a]]], ["add", b, ["neg", same]]),
            ]
        )
        claim = relation(small, self.choose(["<=", "<=", "<=", "<", ">="]), large)
        self.proved(forged, claim, {"rule": "inequality"})

    def compared(self, forged):
        """Assume a relation, and claim it of two sums, extremes or expectations."""
        a, b, op = self.quantity(), self.quantity(), self.choose(["<=", "<=", "="])
        b = self.choose([a, a, b, "0", "1/2"])
        first = self.binder()
        claim = relation(first(a), op, self.choose([first, first, self.binder(), copied])(b))
        steps = {"rule": "termwise"}, {"rule": "assumption", "fact": 0}
        self.proved(forged, claim, *steps, assuming=[relation(a, op, b)])

    def restricted(self, forged):
        """Assume something like a support, and work a claim out as if there were no other state."""
        name, labels = self.ranging(), self.choose(["0", "1", "01", "01", "01", "11", "012"])
        each = [["P", [[name, label]], []] for label in labels]
        left = ["add", *each] if each[1:] else each[0]
        support = relation(left, self.choose(["=", "=", "=", "<="]), "1")
        own = self.choose([["value", name], ["P", [[name, None]], []], self.quantity()])
        whole = self.choose(
            [["moment", "E", [own], ["and"]], ["sum", [name], own], self.binder()(own), own]
        )
        other = self.choose(["0", "1", ["P", [[name, "1"]], []]])
        claim = relation(whole, self.choose(["=", "<=", ">="]), other)
        steps = {"rule": "restrict", "using": [0]}, {"rule": "polynomial"}
        self.proved(forged, claim, *steps, assuming=[support])
        self.statement |= {"model": None, "any_states": False}

    def denied(self, forged):
        """Claim a sign for a term, and offer the term against the denial of that."""
        self.statement["assuming"] = []
        term = self.choose([self.term(self.choose([0, 1, 2]))[1], self.binder()(self.quantity(2))])
        over, fact = self.choose(["any", "states", "entries"]), ["fact", 0, {}]
        step = {"rule": "positivstellensatz", "using": [0], "over": over}
        step["identity"] = self.choose([["add", term, ["neg", fact]]] * 2 + [fact])
        claim = relation(term, self.choose([*SIGNS, ">", ">="]), "0")
        self.proved(forged, claim, {"rule": "suppose"}, step)

    def at_a_cell(self, forged):
        """Claim what a fact says if labels are put in with no care for what is bound."""
        term, op = self.quantity(2), self.choose(["<=", ">=", "="])
        cell = {v: self.choose(self.labels(variable(v))) for v in sorted(ranging(term))}

        def fixed(x):
            match x:
                case ["value", str(name)] if name in cell:
                    return cell[name]
                case [str(name), None] | ["is", str(name), None] if name in cell:
                    return [*x[:-2], variable(name), cell[name]]
            return list(map(fixed, x)) if isinstance(x, list) else x

        steps = {"rule": "instantiate", "fact": 0, "cell": cell}, {"rule": "assumption", "fact": 1}
        claim = relation(fixed(term), op, "1/2")
        self.proved(forged, claim, *steps, assuming=[relation(term, op, "1/2")])

    def equated(self, forged):
        """Take something out of a sum, an extreme or an expectation, rightly or not."""
        a, b, bind = self.quantity(), self.quantity(), self.binder()
        op, rule = self.choose(["add", "mul", "mul"]), self.choose(["rewrite", "polynomial"])
        claim = relation(bind([op, a, b]), "=", [op, self.choose([a, bind(a)]), bind(b)])
        self.proved(forged, claim, {"rule": rule} | ({"uses": []} if rule == "rewrite" else {}))

    def rewritten(self, forged, left, op, right, **keys):
        claim = {"kind": "relation", "left": left, "op": op, "right": right}
        self.statement |= {"claim": claim, "positive": self.chance(0.5)}
        del forged[evidence_of(forged)]
        forged["proof"] = [{"rule": "rewrite", "uses": self.uses(), **keys}]

    # Pieces that fit the statement

    @staticmethod
    def inside(term):
        return [holder[key] for holder, key, _ in places(term) if isinstance(holder[key], list)]

    def some(self, least=0):
        return self.random.sample(self.names, self.random.randint(least, len(self.names)))

    def labels(self, name):
        return self.states.get(name, "01")

    def cell(self, names):
        return {v: self.choose(self.labels(v)) for v in names}

    def event(self, size):
        """It may give one variable two states."""
        names = self.random.choices(self.names[:3], k=size)
        return [[v, self.choose(self.states[v])] for v in names]

    def conditional(self):
        names = self.random.sample(self.names[:3], self.random.randint(1, len(self.names[:3])))
        cut, pairs = self.random.randint(1, len(names)), [[v, None] for v in names]
        return ["P", pairs[:cut], pairs[cut:]]

    def ranging(self):
        return self.choose(self.names[:2]) + PRIME * self.chance(0.2)

    def condition(self):
        name = self.choose(self.names[:3])
        own = ["is", name, self.choose([None, *self.labels(name)])]
        compared = [self.choose(list(SIGNS)), ["value", self.ranging()], self.choose("01")]
        return self.choose([["and"], ["and"], own, ["not", own], compared, ["or", own, compared]])

    def binder(self):
        """A function that takes a sum, an extreme or an expectation of a term."""
        over, given = [self.ranging()], self.condition()
        return self.choose(
            [
                lambda x: ["sum", over, x],
                lambda x: ["extreme", "max", over, x],
                lambda x: ["extreme", "min", over, x],
                lambda x: ["moment", "E", [x], given],
                lambda x: ["moment", "E", [x], ["and"]],
            ]
        )

    def quantity(self, depth=1):
        """A term of a claim, in which variables may range."""
        if not depth or self.chance(0.3):
            own = ["value", self.ranging()]
            return self.choose([self.conditional(), own, ["P", [[own[1], None]], []], own, "-1"])
        a, b, name = self.quantity(depth - 1), self.quantity(depth - 1), self.choose(self.names[:3])
        return self.choose(
            [
                *([op, a, b] for op in ("add", "mul", "div", "max", "<")),
                ["pow", a, self.choose("23")],
                [self.choose(["log", "abs", "neg"]), a],
                self.binder()(a),
                ["moment", "Var", [a], self.condition()],
                ["event", self.condition(), self.condition()],
                ["information", [name], self.some()[:2], self.some()[:1], []],
                ["do", a, [[name, self.choose([None, *self.labels(name)])]]],
            ]
        )

    def independence(self):
        x, y = self.random.sample(self.names if len(self.names) > 1 else ["A", "B"], 2)
        given = [v for v in self.some()[:2] if v not in (x, y)]
        return {"kind": "independence", "left": [x], "right": [y], "given": given}

    def term(self, depth):
        """A term of an identity, and the same number in words that a claim may use."""
        if depth:
            op = self.choose(["add", "add", "mul", "mul", "div", "neg", "pow"])
            parts = [self.term(depth - 1) for _ in range(1 if op in ("neg", "pow") else 2)]
            power = [self.choose(["2", "3", "-1", "1/2"])] * (op == "pow")
            return tuple([op, *each, *power] for each in zip(*parts, strict=True))
        model = self.statement["model"] or {"symbols": {}, "blocks": []}
        chance = ["P", self.event(self.choose([1, 2])), self.event(self.choose([0, 0, 1]))]
        plain = [self.choose(NUMBERS), chance, chance, *(["symbol", x] for x in model["symbols"])]
        leaves = [(x, x) for x in plain[:6]]
        for i, fact in enumerate(self.statement.get("assuming", ())):
            if fact["kind"] == "relation":
                difference = ["add", fact["left"], ["neg", fact["right"]]]
                leaves += [(["fact", i, {}], difference)] * 4 * (not ranging(difference))
        for i, block in enumerate(model["blocks"][:2]):
            for j, factor in enumerate(block.get("factors", [])[:1]):
                if factor.get("rows"):
                    *at, entry = self.choose(factor["rows"])
                    cell = {v: self.states[v][k] for v, k in zip(factor["scope"], at, strict=True)}
                    leaves.append((["entry", i, j, cell], entry))
        return self.choose(leaves)

    def binomial(self):
        """Two cells against the two that exchange some of their states."""
        nodes = self.statement["claim"].get("graph", {}).get("nodes") or self.names
        a, b, some = self.cell(nodes), self.cell(nodes), set(self.some()) & set(nodes)
        cells = a, b, a | {v: b[v] for v in sorted(some)}, b | {v: a[v] for v in sorted(some)}
        return [{"cell": c, "power": k} for c, k in zip(cells, (1, 1, -1, -1), strict=True)]

    def simplification(self, *indices):
        """The sums over these indices, or perhaps over another, among random cross-ratios."""

        def instances():
            count = self.choose([0, 0, 0, 1, 2]) * bool(self.statement.get("assuming"))
            tags = {v: self.choose([1, 1, -1, "0"]) for v in self.some()[:1]}
            powers = self.random.choices(["0", "1", "-1"], k=count)
            return [{"use": self.choose([0, 0, 1]), "tags": tags, "power": k} for k in powers]

        indices = indices or [[self.choose(self.names), 1]] * self.chance(0.2)
        sums = [{"index": x, "instances": instances(), "support": instances()} for x in indices]
        if self.chance(0.15):
            into = [[v, None] for v in self.some()[:2]]
            sums += [{"index": [self.choose(self.names), NEW_SUMS], "into": into}]
        return {"sums": sums, "instances": instances()}

    def uses(self):
        facts = enumerate(self.statement.get("assuming", ()))
        listed = [(i, x if x["kind"] == "independence" else self.independence()) for i, x in facts]
        return [
            {"fact": i, "independence": x, "weight": self.choose(["1", "1", "1", "-1", "1/2"])}
            for i, x in listed
            if self.chance(0.8)
        ]

    def makers(self):
        """For each rule, a function that makes the other keys of a step."""
        choose, some, name = self.choose, self.some, self.choose(self.names)
        fact, using = choose([0, 0, 1]), choose([[], [0], [0], [0, 1]])

        def proof():
            old = [each for each in self.parts["proof"] if isinstance(each, list)]
            return copied(choose(old)) if old and self.chance(0.6) else [self.step()]

        def information():
            sets = {key: some()[:2] for key in ("left", "right", "given")}
            return sets | {"weight": choose(NUMBERS)}

        def refutation():
            point = self.parts.get("witness") or [{"proof": proof()}]
            return {"independence": self.independence(), "witness": choose(point)} | {
                "edges": several(lambda: [name, choose(self.names)])
            }

        def named():
            variable = choose([None, name])
            term = choose([self.term(0)[0], self.term(1)[0], ["value", name]])
            return {"symbol": choose("pqn"), "term": term, "variable": variable}

        def potential():
            return {"cell": self.cell(some()[:2]), "product": self.binomial()[: choose([0, 1, 3])]}

        def several(make):
            return [make() for _ in range(choose([0, 1, 1, 2]))]

        return {
            "have": lambda: {"claim": self.part("claim"), "proof": proof()},
            **dict.fromkeys(["assumption", "write_out", "definition"], lambda: {"fact": fact}),
            **dict.fromkeys(["suppose", "impossible", "regroup", "termwise"], dict),
            "instantiate": lambda: {"fact": fact, "cell": self.cell(some())},
            "restrict": lambda: {"using": using},
            "inequality": lambda: {"at": choose(NUMBERS)},
            "positivstellensatz": lambda: {
                "using": using,
                "identity": self.term(choose([0, 1]))[0],
                "over": choose(["any", "states", "entries"]),
            },
            "unfold": lambda: {"facts": [use["fact"] for use in self.uses()]},
            **dict.fromkeys(["sum_out", "generalize"], lambda: {"variables": some()[:2]}),
            "contradiction": lambda: {"fact": fact, "proof": proof()},
            "cases": lambda: {"fact": fact, "proofs": several(proof)},
            "map": lambda: {"proof": proof(), "witnesses": several(refutation)},
            "split": lambda: {"side": some()},
            "drop": lambda: {"of": choose(self.names), "factors": [fact], "variable": name},
            "fix": lambda: {"variables": [name], "of": choose([None, name, *self.names])},
            "determine": lambda: {"variable": name},
            "each_state": lambda: {"variable": name, "proofs": [proof()] * len(self.states[name])},
            "graphoid": lambda: {"axiom": choose(AXIOMS[2:4]), "facts": [fact, 1 - fact]},
            "combine": lambda: {
                "uses": self.uses(),
                "informations": several(information) if self.chance(0.4) else [],
                "moebius": self.chance(0.3),
            },
            "rewrite": lambda: {
                "uses": self.uses(),
                "monomials": several(self.simplification),
                "bounds": several(lambda: self.random.sample(range(choose([2, 2, 3])), 2)),
            },
            "polynomial": lambda: {
                "using": using,
                "identities": [{"cell": {}, "term": self.term(1)[0]}] * self.chance(0.2),
                "side": some() if self.chance(0.3) else None,
                "evaluation": choose(["exact", "local", "intervals"]),
                "root": choose([1, 1, 2]),
                "inside": dict.fromkeys("pqr", "1/2"),
            },
            "abstract": lambda: {"general": some()[:1], "names": several(named)},
            "fails_at": lambda: choose(
                [
                    {"cell": self.cell(some()), "using": using},
                    {"cell": self.cell(some()), "separation": self.independence()},
                    {"binomial": self.binomial()},
                ]
            ),
            "potentials": lambda: {"entries": several(potential), "root": choose([1, 1, 2, 0])},
        }

    def step(self):
        """A step that no prover proposed."""
        makers = self.makers()
        rule = self.choose([*makers, *["polynomial", "rewrite", "split"] * 2])
        return {"rule": rule} | makers[rule]()


class ForgerOfVersion1(Forger):
    siblings = SIBLINGS_1 + SIBLINGS
    ways = ("claim", "claim", "setting", "setting", *["evidence"] * 4, "other_claim", "own_steps")

    def step(self):
        choose, name, some = self.choose, self.choose(self.names), self.some()
        using, fact = choose([[], [0], [0], [0, 1]]), choose([0, 0, 1])
        steps = [
            {"rule": choose(["sum_out", "constant", "forget"]), "variables": some[:2]},
            {"rule": "drop", "of": choose(self.names), "factors": [fact], "variable": name},
            {"rule": "forced", "of": choose(self.names), "factor": fact, "variable": name},
            {"rule": "determine", "variable": name},
            {"rule": "split", "side": some},
            {"rule": "expand", "using": using, "side": choose([None, some])},
            {"rule": choose(["impossible", "covariance"]), "using": using},
            {"rule": "compare", "using": using, "inside": {"p": "1/2", "q": "1/2", "r": "1/2"}},
            {"rule": "compare", "using": using, choose(["nearby", "balls"]): True},
            {"rule": "outline", "general": some[:1]},
            {"rule": choose(["unfold", "collect", "lattice"])},
            {"rule": choose(["assumption", "regroup", "definition"]), "fact": fact},
            {"rule": choose(["rewrite", "multiply"]), "uses": []},
            {"rule": choose(AXIOMS), "facts": using},
            {"rule": "compare", "forms": [{"cell": {}, "form": self.term(1)[0]}]},
            {"rule": "not_positive", "event": {name: choose("01")}},
        ]
        return choose([*steps, *(self.part("proof[]") for _ in range(8))])


def forgeries(seed):
    """By turns: of stored certificates, twice of those on one random model, and of version 1."""
    random, turn = Random(seed), seed % 4
    if turn in (1, 2):
        true = [trial.certificate for trial in trials(seed // 4 * 2 + turn) if trial.certificate]
        forger = Forger(true, random)
    else:
        kind, every = (ForgerOfVersion1, stored(1)) if turn else (Forger, stored(2))
        true, forger = random.sample(every, 12), kind(every, random)
    yield from true
    yield from (forger.forged(each) for each in true for _ in range(PER_CERTIFICATE))


def established(certificate):
    """What is accepted, as certificates of today's version that hold the statement as it was given.

    `recheck` may put evidence of its own in place of what the kernel accepted. Then both count.
    """
    found = []
    with suppress(pg.CertificateError):
        if certificate["version"] != 1:
            kernel.replay(certificate, WORK)
            found.append(certificate)
        own = pg.recheck(certificate, budget=WORK // 4).certificate
        if own != certificate:
            scope = {"any_states": own["statement"].get("any_states", False)}
            found.append(own | {"statement": certificate["statement"] | scope})
    return found


def fault_of(certificate, known=None):
    """What the oracle says against a certificate. One on a large model has "too large"."""
    statement, known = certificate["statement"], {} if known is None else known
    model = statement["model"]
    sizes = (len(each["states"]) for each in (model or {}).get("variables", ()))
    if prod(sizes) > MOST_CELLS:
        return "too large"
    if (key := json.dumps(model)) not in known:
        known[key] = worlds_of(model, Random(0))
    return judge(statement, certificate, known[key]).fault


def examine(certificates):
    counts, faults, known, seen = Counter(), [], {}, set()
    for certificate in certificates:
        if (key := json.dumps(certificate)) in seen:
            continue
        seen.add(key)
        try:
            accepted = established(certificate)
            found = {fault_of(each, known) for each in accepted} - {None}
        except Exception as error:  # The oracle raises if what was accepted has no meaning.
            faults.append(f"raises {error!r}: {key}")
            continue
        if not accepted:
            counts["refused"] += 1
        elif found <= {"too large"}:
            counts["accepted, and too large for the oracle" if found else "accepted, and true"] += 1
        else:
            faults.append(f"{min(found)}: {key}")
        for each in accepted[:1]:
            names = [evidence_of(each), *rules_in(each), f"version {certificate['version']}"]
            counts.update(("accepted", name) for name in names)
    return counts, faults


def tally(seed):
    counts, faults = examine(forgeries(seed))
    return counts, [f"seed {seed}: {each}" for each in faults]


def main(seeds, first=0):
    counts, faults = Counter(), 0
    with ProcessPoolExecutor() as pool:
        for each, found in pool.map(tally, range(first, first + seeds)):
            counts += each
            faults += len(found)
            for line in found:
                print(line, flush=True)
    print("accepted with:", {k[1]: n for k, n in counts.most_common() if isinstance(k, tuple)})
    print({key: count for key, count in counts.items() if isinstance(key, str)})
    print(f"{faults} accepted and false, or met with another error than a refusal")
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
