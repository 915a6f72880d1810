"""Small random changes to a certificate, aimed at the five rules of the second checker."""

import json

from invented import Inventor
from second_checker import formulas_of, lemmas_of, names_in, steps_of
from trust.forging import copied, places

LABELS = ["0", "1", "2", "new"]
JUNK = [None, True, False, 0, 1, -1, 1.0, 2.0, 10**30, "", "0", "A", "A@′", [], {}, [[]]]
JUNK += [["A", "A"]]
P = ["symbol", "p"]
ENTRIES = [
    *["0", "-0", "1/2", "-1", "-1/2", "1/0", "1.5", "1\n", 1, ["neg", "1"], ["pi"], ["add"]],
    *[P, ["symbol", "undeclared"], ["max", "1", "2"], ["<", "1", "2"], ["value", "A"]],
    *[["P", [], []], ["add", "1", ["min", "1"]], ["div", "1", "0"], ["log", P], ["sqrt", "-1"]],
    *[["root", "1", "2", "-2", "0", "1"], ["root", "0", "2", "-1", "0", "1"], ["pow", P, "20000"]],
]
ASSUMPTIONS = ["positive", "nonnegative", "negative", "nonpositive", "nonzero", "integer"]


def forged(certificate, random):
    """A copy with one or two changes that keep to the shapes, or with one that may not."""
    forger = Forger(copied(certificate), random)
    if random.random() < 0.1:
        forger.junk()
    else:
        for _ in range(random.choice([1, 1, 1, 2])):
            random.choice(forger.ways())()
    return copied(forger.certificate)


def invented(random):
    return copied(Inventor(random).certificate())


class Forger:
    """Each of its `ways` changes the certificate in place."""

    def __init__(self, certificate, random):
        self.certificate, self.random, self.choose = certificate, random, random.choice
        self.statement = certificate["statement"]
        self.model = self.statement["model"]
        names = {name for formula in self.formulas() for name in names_in(formula)}
        names |= {variable["name"] for variable in (self.model or {}).get("variables", [])}
        self.names = sorted(names | {"Unknown"})

    def ways(self):
        ways = [self.side, self.move, self.context, self.everywhere, self.step] * 2
        ways += [self.flag, self.facts, self.steps, self.steps, self.spare_fact, self.spare_lemma]
        if self.formulas("imap"):
            ways += [self.graph] * 6
        if self.model:
            ways += [self.block, self.blocks, self.variables, self.table, self.table]
        return ways

    def formulas(self, kind=None):
        formulas = formulas_of(self.statement) + lemmas_of(self.certificate)
        return [formula for formula in formulas if kind in (None, formula["kind"])]

    def name(self):
        return self.choose(self.names)

    def pop(self, values):
        return [values.pop(self.random.randrange(len(values)))] if values else []

    def edit(self, values, new):
        """A list gains an item, loses one, has one replaced, or is shuffled."""
        way = self.choose(["gain", "gain", "lose", "lose", "replace", "shuffle"])
        if way in ("lose", "replace"):
            self.pop(values)
        if way in ("gain", "replace"):
            values.insert(self.random.randint(0, len(values)), copied(new))
        if way == "shuffle":
            self.random.shuffle(values)

    # Formulas

    def independence(self):
        return self.choose(self.formulas("independence"))

    def side(self):
        self.edit(self.independence()[self.choose(["left", "right", "given"])], self.name())

    def move(self):
        """A variable moves to another part of an independence."""
        formula = self.independence()
        source, target = self.random.sample(["left", "right", "given", "context"], 2)
        context = formula.setdefault("context", {})
        for name in self.pop(list(context) if source == "context" else formula[source]):
            context.pop(name, None)
            if target == "context":
                context[name] = self.choose(LABELS)
            else:
                formula[target].append(name)

    def context(self):
        context = self.independence().setdefault("context", {})
        name = self.choose([*context, self.name()])
        if context.pop(name, None) is None or self.random.random() < 0.5:
            context[name] = self.choose(LABELS)

    def everywhere(self):
        """One change to every independence, so that they still match."""
        name, label = self.name(), self.choose(LABELS)
        key = self.choose(["left", "right", "given", "context", "context", "no left", "no right"])
        for formula in self.formulas("independence"):
            if key == "context":
                formula.setdefault("context", {})[name] = label
            elif key.startswith("no "):
                formula[key[3:]].clear()
            else:
                formula[key].append(name)

    def graph(self):
        graph = self.choose(self.formulas("imap"))["graph"]
        edges = graph["arrows"] + graph["lines"]
        own = "lines" if graph["lines"] else "arrows"
        key = self.choose(["nodes", "arrows", "lines", own, own])
        edge = self.choose([[self.name(), self.name()], *(edge[::-1] for edge in edges[:1])])
        self.edit(graph[key], self.name() if key == "nodes" else edge)

    def facts(self):
        self.edit(self.statement.setdefault("assuming", []), self.choose(self.formulas()))

    def spare_fact(self):
        """A fact that no step cites. It must still be well formed, and may bring in a label."""
        self.statement.setdefault("assuming", []).append(copied(self.choose(self.formulas())))
        self.choose([self.side, self.move, self.context])()

    def flag(self):
        key = self.choose(["positive", "positive", "any_states", "any_states", "model"])
        self.statement[key] = None if key == "model" else not self.statement.get(key)

    # The model

    def block(self):
        if self.model["blocks"]:
            block = self.choose(self.model["blocks"])
            scopes = [factor["scope"] for factor in block["factors"]]
            free = {"scope": [self.name(), *block["heads"][:1]], "free": True}
            values = self.choose([block["heads"], block["factors"], *scopes])
            self.edit(values, free if values is block["factors"] else self.name())

    def blocks(self):
        self.edit(self.model["blocks"], {"heads": [self.name()], "factors": []})

    def variables(self):
        variables = self.model["variables"]
        values, new = self.choose(
            [
                (variables, {"name": self.name(), "states": ["0"]}),
                (self.choose(variables)["states"], self.choose([*LABELS, 0, 7])),
                (self.model["hidden"], self.name()),
                (self.model["hidden"], self.name()),
            ]
        )
        self.edit(values, new)

    def table(self):
        """A new table, with symbols for it. Its rows and entries may break the format."""
        sizes = {variable["name"]: len(variable["states"]) for variable in self.model["variables"]}
        symbol = self.choose(["p"] * 9 + self.names[:1])
        self.model["symbols"][symbol] = self.random.sample(ASSUMPTIONS, self.choose([0, 1, 1, 2]))
        for block in self.pop(list(self.model["blocks"])):
            scope = block["heads"][:1]
            rows = [[k, "1"] for name in scope for k in range(sizes.get(name, 1))]
            entry = self.choose(ENTRIES)
            self.edit(rows, self.choose([[0, entry], [1, entry], [9, "1"], [0, 0, "1"], ["1", 0]]))
            default = self.choose(["1", self.choose(ENTRIES)])
            block["factors"].append({"scope": scope, "rows": rows, "default": copied(default)})

    # The proof

    def proof(self):
        haves = [step for step in steps_of(self.certificate) if step["rule"] == "have"]
        return self.choose([self.certificate, *haves])["proof"]

    def new_step(self):
        names = self.random.sample(self.names, self.random.randint(0, min(3, len(self.names))))
        first, second = self.random.choices(range(3), k=2)
        axiom = self.choose(["contraction", "intersection"])
        return self.choose(
            [
                {"rule": "assumption", "fact": first},
                {"rule": "graphoid", "axiom": axiom, "facts": [first, second]},
                {"rule": "sum_out", "variables": names[:1]},
                {"rule": "split", "side": names},
                {"rule": "have", "claim": self.independence(), "proof": self.proof()},
                *list(steps_of(self.certificate))[-1:],
            ]
        )

    def steps(self):
        self.edit(self.proof(), self.new_step())

    def step(self):
        for step in self.pop(list(steps_of(self.certificate))):
            match step["rule"]:
                case "assumption":
                    step["fact"] += self.choose([-1, 1, 2])
                case "graphoid" if self.random.random() < 0.5:
                    step["axiom"] = self.choose(["contraction", "intersection"])
                case "graphoid":
                    step["facts"] = self.random.choices(range(3), k=2)
                case "sum_out":
                    self.edit(step["variables"], self.name())
                case "split":
                    self.edit(step["side"], self.choose([*self.names, "A@′"]))
                case "have":
                    self.edit(step["proof"], self.new_step())

    def spare_lemma(self):
        """The proof is given twice, first for a lemma with a given variable fixed at some label."""
        lemma = copied(self.independence())
        fixed = dict.fromkeys(self.pop(lemma["given"]), self.choose(LABELS))
        lemma["context"] = lemma.get("context", {}) | fixed
        if self.random.random() < 0.4:  # Then a fact names the label.
            self.statement.setdefault("assuming", []).append(copied(lemma))
        proof = self.proof()
        proof.insert(0, {"rule": "have", "claim": lemma, "proof": copied(proof)})

    # The shapes

    def junk(self):
        holder, key, _ = self.choose(list(places(self.certificate)))
        way = self.choose(["replace", "replace", "delete", "add", "rename"])
        if way == "delete":
            del holder[key]
        elif way == "add" and isinstance(holder, dict):
            holder["extra"] = 0
        elif way == "rename":
            old, new = json.dumps(self.name()), self.choose(["A@′", "A@′′", "A@", "A′", "", "é"])
            text = json.dumps(self.certificate)
            self.certificate = json.loads(text.replace(old, json.dumps(new)))
        else:
            holder[key] = copied(self.choose(JUNK))
