"""Certificates that no prover proposed. Each is valid, or misses by about one side condition."""

from itertools import combinations

NAMES = "ABCDEFG"
PARTS = ["left", "left", "right", "given"]


def independence(left, right, given, context):
    sides = {"left": list(left), "right": list(right), "given": list(given)}
    return {"kind": "independence", **sides, "context": dict(context)}


def observed(formula):
    return [*formula["given"], *formula.get("context", {})]


def inputs(block):
    return {name for factor in block["factors"] for name in factor["scope"]} - {*block["heads"]}


class Inventor:
    """One random setting, and ways to make a claim and a proof in it."""

    def __init__(self, random):
        self.random = random
        self.names = random.sample(NAMES, random.randint(3, 7))
        self.states = {name: list("012"[: random.choice([1, 2, 2, 3])]) for name in self.names}
        self.hidden = self.some(self.names[3:], 0.2)
        self.visible = [name for name in self.names if name not in self.hidden]
        self.blocks = self.random_blocks()
        self.facts = []

    def certificate(self):
        way = self.random.choice(
            [self.by_blocks] * 3 + [self.weakened, self.separated, self.figure]
        )
        claim, proof = way()
        while self.chance(0.3):
            claim, proof = self.through_a_lemma(claim, proof)
        has_model = self.chance(0.97 if way == self.by_blocks else 0.4)
        statement = {
            "model": self.model() if has_model else None,
            "claim": claim,
            "assuming": self.facts,
            "positive": self.chance(0.7),
            "any_states": has_model and self.chance(0.25),
        }
        return {
            "format": "pgmsym certificate",
            "version": 2,
            "statement": statement,
            "proof": proof,
        }

    def chance(self, p):
        return self.random.random() < p

    def some(self, values, p):
        return [value for value in values if self.chance(p)]

    def cell(self, names):
        return {name: self.random.choice(self.states[name]) for name in names}

    def share_out(self, least, weights):
        """Disjoint lists of visible names, one for each weight. The first `least` are not empty."""
        names = self.random.sample(self.visible, len(self.visible))
        parts = [[names.pop()] if i < least else [] for i in range(len(weights))]
        for name in names:
            self.random.choices(parts, weights)[0].append(name)
        return parts

    def claim(self):
        left, right, given, fixed, _ = self.share_out(2, [1, 1, 3, 4, 5])
        return independence(left, right, given, self.cell(fixed))

    def either_order(self, formula):
        swapped = {"left": formula["right"], "right": formula["left"]}
        return formula | swapped if self.chance(0.5) else formula

    def assume(self, formula):
        self.facts.append(formula)
        return len(self.facts) - 1

    # The model

    def random_blocks(self):
        blocks, earlier, later = [], [], self.random.sample(self.names, len(self.names))
        while later:
            heads = later[: self.random.choice([1, 1, 1, 2, 3])]
            later = later[len(heads) :]
            count = self.random.choice([0, 1, 1, 1, 2, 3])
            scopes = [self.some(earlier, 0.3) + self.some(heads, 0.7) for _ in range(count)]
            blocks.append({"heads": heads, "factors": [{"scope": s, "free": True} for s in scopes]})
            earlier += heads
        return blocks

    def model(self):
        return {
            "kind": "discrete",
            "variables": [{"name": name, "states": self.states[name]} for name in self.names],
            "hidden": self.hidden,
            "symbols": {},
            "blocks": self.blocks,
        }

    # The rules on factors

    def by_blocks(self):
        claim = self.claim()
        summed, left = self.summed_out(claim)
        at = self.random.randint(0, len(summed))
        parts = self.random.choice([[summed], [summed[:at], summed[at:]]])
        proof = [{"rule": "sum_out", "variables": part} for part in parts]
        return claim, [*proof, {"rule": "split", "side": self.side(claim, left)}]

    def summed_out(self, claim):
        """A head of each block that may go, or nearly may, and the blocks that are then left."""
        summed, left = [], list(self.blocks)
        for block in reversed(self.blocks):
            needed = {*claim["left"], *claim["right"], *observed(claim)}.union(*map(inputs, left))
            single = [name for name in block["heads"] if len(self.states[name]) == 1]
            excused = {*claim["context"]} & {*single}
            excused |= {*self.some([*claim["context"], *single], 0.2)}
            if self.chance(0.04 if needed & {*block["heads"]} - excused else 0.9):
                summed.append(self.random.choice(block["heads"]))
                left.remove(block)
        return summed, left

    def side(self, claim, blocks):
        """All that the pieces join to one side of the claim. Some pieces may be overlooked."""
        scopes = [{*factor["scope"]} for block in blocks for factor in block["factors"]]
        scopes = self.some(scopes, 0.95) + self.some(map(inputs, blocks), 0.6)
        side = {*claim[self.random.choice(["left", "right"])]}
        for _ in self.names:
            side = side.union(*(scope for scope in scopes if scope & side)) - {*observed(claim)}
        return sorted(side)

    # The rules on facts

    def weaker(self, fact):
        """The sides shrink, what leaves them may be given, and what is given may be fixed."""
        left, right = (fact[key][:1] + self.some(fact[key][1:], 0.5) for key in ("left", "right"))
        spare = [name for name in fact["left"] + fact["right"] if name not in left + right]
        seen = fact["given"] + self.some(spare, 0.5)
        context = fact["context"] | self.cell(self.some(seen, 0.3))
        given = [name for name in seen if name not in context]
        return self.either_order(independence(left, right, given, context))

    def weakened(self):
        fact = self.claim()
        return self.weaker(fact), [{"rule": "assumption", "fact": self.assume(fact)}]

    def separated(self):
        nodes = self.visible[:1] + self.some(self.visible[1:], 0.95)
        edges = [list(edge) for edge in self.some(combinations(nodes, 2), 0.35)]
        kind = self.random.choice(["arrows", "arrows", "lines"])
        graph = {"nodes": nodes, "arrows": [], "lines": []} | {kind: edges}
        fact = self.assume({"kind": "imap", "graph": graph})
        return self.claim(), [{"rule": "assumption", "fact": fact}]

    def figure(self):
        x, y, w, z, fixed, spare = self.share_out(3, [1, 1, 1, 2, 3, 3])
        axiom, context = self.random.choice(["contraction", "intersection"]), self.cell(fixed)
        first = independence(x, y, z + w * (axiom == "intersection"), context)
        second = independence(x, w, z + y, context)
        claim, key = independence(x, w + y, z, context), self.random.choice(PARTS)
        if spare and self.chance(0.7):  # One more variable, in only some of the three.
            for formula in self.some([first, second, claim], 0.5):
                formula[key].append(spare[0])
        facts = [self.assume(self.either_order(premise)) for premise in (first, second)]
        return self.either_order(claim), [{"rule": "graphoid", "axiom": axiom, "facts": facts}]

    def through_a_lemma(self, lemma, proof):
        """The claim becomes a lemma. Its proof may come after a sum, or be used after the lemma."""
        claim = self.weaker(lemma) if self.chance(0.7) else self.claim()
        have = {"rule": "have", "claim": lemma, "proof": proof}
        summed, left = self.summed_out(claim)
        sum_out = {"rule": "sum_out", "variables": summed}
        split = {"rule": "split", "side": self.side(claim, left)}
        cite = {"rule": "assumption", "fact": len(self.facts) + self.chance(0.1)}
        unsummed = have | {"proof": proof[-1:]}
        return claim, self.random.choice(
            [[have, cite]] * 3
            + [[sum_out, have, cite], [sum_out, have, split], [sum_out, unsummed, cite]]
            + [[have, split], [have | {"proof": [cite]}, cite]]
        )
