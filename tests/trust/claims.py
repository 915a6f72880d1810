"""Random independences, structures and plain relations as data, and the text of an entry."""

from fractions import Fraction
from itertools import combinations

from trust.arithmetic import SIGNS, evaluate

NUMBERS = ["0", "1", "1", "1/2", "1/3", "2", "-1", "1/4", "3/4"]
FUNCTIONS = ["exp", "log", "sqrt", "sigmoid", "logit", "abs", "neg", "tanh", "sin", "cos", "erf"]
SIGN_OF = {"add": " + ", "mul": " * ", "div": " / ", "pow": " ** "}


def text(x):
    match x:
        case str():
            return f"({x})"
        case ["symbol", name]:
            return name
        case ["neg", operand]:
            return f"(-{text(operand)})"
        case [op, *operands] if op in SIGN_OF:
            return f"({SIGN_OF[op].join(map(text, operands))})"
        case [function, operand]:
            return f"{function}({text(operand)})"
    raise ValueError(f"{x} is no entry of a table")


def graph_text(graph):
    arrows, lines = ([f"{a} {s} {b}" for a, b in graph[k]] for k, s in GRAPH_SIGNS)
    return "; ".join([*graph["nodes"], *arrows, *lines])


GRAPH_SIGNS = ("arrows", "->"), ("lines", "--")


def random_graph(nodes, random, directed, density=0.5):
    edges = [list(e) for e in combinations(nodes, 2) if random.random() < density]
    return {"nodes": list(nodes), "arrows": edges * directed, "lines": edges * (not directed)}


class Claims:
    """Claims about these variables. Many are true, or one small change away from true."""

    def __init__(self, states, symbols, world, random, discrete=True):
        self.states, self.symbols, self.world = states, sorted(symbols), world
        self.random, self.discrete = random, discrete

    def chance(self, p):
        return self.random.random() < p

    def sets(self):
        x, y, *rest = self.random.sample(list(self.states), len(self.states))
        roles = [self.random.choice("xyzzzz...") for _ in rest]
        more = ([v for v, r in zip(rest, roles, strict=True) if r == k] for k in "xyz")
        return [x, *next(more)], [y, *next(more)], next(more)

    def labelled(self, names, share):
        fix = [self.discrete and self.chance(share) for _ in names]
        pairs = zip(names, fix, strict=True)
        return [[v, self.random.choice(self.states[v]) if f else None] for v, f in pairs]

    def independence(self, kind="independence", share=0.35):
        left, right, given = self.sets()
        context = {v: s for v, s in self.labelled(given, share) if s is not None}
        given = [v for v in given if v not in context]
        return {"kind": kind, "left": left, "right": right, "given": given, "context": context}

    def structure(self, kind):
        size = min(len(self.states), self.random.choice([2, 3, 3, 4, 4, 4]))
        nodes = self.random.sample(list(self.states), size)
        if self.chance(0.5):
            nodes.sort(key=list(self.states).index)
        density = self.random.choice([0.3, 0.6, 0.8])
        return {"kind": kind, "graph": random_graph(nodes, self.random, self.chance(0.5), density)}

    def law(self):
        """Two sides that the rules of probability, or an independence, would relate."""
        share = self.random.choice([0, 0, 0.4, 1])
        x, y, z = (self.labelled(each, share) for each in self.sets())
        over, summed = [v for v, _ in y], [[v, None] for v, _ in y]

        def p(event, *conditions):
            return ["P", event, [pair for each in conditions for pair in each]]

        mean = ["sum", over, ["mul", p(x, summed, z), p(summed, z)]]
        laws = [
            (p(x + y, z), "=", ["mul", p(x, y, z), p(y, z)]),
            (p(x + y + z), "=", ["mul", p(x, y, z), p(y + z)]),
            (p(x + y, z), "=", ["mul", p(x, z), p(y, z)]),
            (p(x, y, z), "=", p(x, z)),
            (p(x, y, z), "=", ["div", ["mul", p(y, x, z), p(x, z)], p(y, z)]),
            (p(x, z), "=", mean),
            (p(x, z), "=", ["sum", over, ["mul", p(x, summed), p(summed, z)]]),
            (p(x, z), "=", ["sum", over, ["mul", p(x, summed, z), p(summed)]]),
            (p(x, z), "=", ["sum", over, p(x + summed, z)]),
            (["mul", p(x + y + z), p(z or y)], "=", ["mul", p(x + z), p(y + z)]),
            (["sum", over, p(summed, x, z)], "=", "1"),
            (["mul", p(x), ["sum", over, p(summed, x, z)]], "=", p(x)),
            (["mul", p(x), ["div", p(y), p(x)]], "=", p(y)),
            (["mul", p(x, y), ["div", "1", p(x, y)]], "=", "1"),
            (["pow", p(x, y), "2"], "<=", p(x, y)),
            (p(x + y, z), "<=", p(x, z)),
            (p(x + y), "<=", p(x, y)),
            (p(x, y, z), self.random.choice(["<=", ">="]), p(x, z)),
            (["add", p(x), p(y), ["neg", p(x + y)]], "<=", "1"),
            (["log", p(x + y)], "=", ["add", ["log", p(x, y)], ["log", p(y)]]),
            (p(x, y), self.random.choice([">", ">=", "!="]), "0"),
            (p(x, x[:1], y), self.random.choice(["=", ">="]), p(x, y)),
        ]
        return self.random.choice(laws)

    def measured(self):
        """A probability, against the value that it has in one world."""
        x, _, z = (self.labelled(each, 1) for each in self.sets())
        value = evaluate(["P", x, z], {}, self.world, {}) if self.world else None
        return ["P", x, z], "=", str(Fraction(value or 0).limit_denominator(10**6))

    def expression(self, depth):
        choose = self.random.choice
        if depth and self.chance(0.35):
            return [choose(FUNCTIONS), self.expression(depth - 1)]
        if depth and self.chance(0.15):
            power = choose(["2", "3", "-1", "0", "1/2", "-1/2", self.expression(0)])
            return ["pow", self.expression(depth - 1), power]
        if depth and self.chance(0.8):
            op = choose(["add", "mul", "mul", "div"])
            return [op, self.expression(depth - 1), self.expression(depth - 1)]
        if self.symbols and self.chance(0.55):
            return ["symbol", choose(self.symbols)]
        if not self.discrete or self.chance(0.3):
            return choose(NUMBERS)
        x, _, z = self.sets()
        if self.world and self.chance(0.15) and self.states[x[0]][0].lstrip("-").isdigit():
            return ["value", x[0]]
        return ["P", self.labelled(x[:1], 0.8), self.labelled(z[:1], 0.8)]

    def trap(self):
        """What school algebra would cancel, rightly or not."""
        a, b = self.expression(self.random.randrange(2)), self.expression(0)
        square = ["mul", a, a]
        traps = [
            (["mul", a, ["div", b, a]], "=", b),
            (["div", ["mul", a, b], a], "=", b),
            (["sqrt", square], "=", self.random.choice([a, ["abs", a]])),
            (["pow", ["sqrt", a], "2"], "=", a),
            (["exp", ["log", a]], "=", a),
            (["log", ["exp", a]], "=", a),
            (["log", ["mul", a, b]], "=", ["add", ["log", a], ["log", b]]),
            (["log", square], "=", ["mul", "2", ["log", a]]),
            (["exp", ["add", a, b]], "=", ["mul", ["exp", a], ["exp", b]]),
            (["logit", ["sigmoid", a]], "=", a),
            (["mul", a, ["log", a]], self.random.choice(["<=", "<", "!="]), "0"),
            (["mul", b, ["exp", ["log", a]]], "=", ["mul", a, b]),
            (square, self.random.choice([">", ">="]), "0"),
            (["div", "1", a], "!=", "0"),
            (["pow", a, b], self.random.choice([">", ">="]), "0"),
        ]
        return self.random.choice(traps)

    def relation(self):
        def wild():
            return self.expression(2), self.random.choice(list(SIGNS)), self.expression(1)

        makers = (
            [self.trap, wild] + [self.law] * 4 * self.discrete + [self.measured] * self.discrete
        )
        left, op, right = self.random.choice(makers)()
        op = self.random.choice(list(SIGNS)) if self.chance(0.15) else op
        return {"kind": "relation", "op": op, "left": left, "right": right}

    def on_symbols(self):
        a, b = (["symbol", self.random.choice(self.symbols)] for _ in range(2))
        right = self.random.choice([b, b, "0", "0", "1", "1/2", ["add", "1", ["neg", b]]])
        op = self.random.choice(["=", "=", "=", *SIGNS])
        return {"kind": "relation", "op": op, "left": a, "right": right}

    def claim(self, maps=False):
        kinds = ["independence"] * 8 + ["dependence"] * 2 + ["relation"] * 6 + ["imap"]
        kinds += ["factorizes"] * 2 * self.discrete + ["minimal_imap", "perfect_map"] * maps
        kind = self.random.choice(kinds)
        if kind == "relation":
            return self.relation()
        return self.independence(kind) if kind.endswith("dependence") else self.structure(kind)

    def assumption(self):
        if self.symbols and self.chance(0.6):
            return self.on_symbols()
        return self.independence(share=0.1) if self.chance(0.5) else self.claim()
