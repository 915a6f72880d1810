"""Worlds on which to try a proof. They favour zeros, ties and tables that ignore a variable."""

import json
import re
from functools import cache, lru_cache
from itertools import islice, product
from math import prod
from random import Random

from trust.arithmetic import number
from trust.worlds import Discrete, states_of, world_at

VALUES = ["0", "0", "1", "1", "1/2", "1/2", "1/3", "2/3", "1/4", "3/7", "5/11", "-1", "2", "-1/2"]
PLAIN = ["2/7", "3/11", "5/13", "7/17", "4/19", "9/23"]
STYLES = [["1", "2", "3", "5", "7", "11"], ["0", "1", "1", "2", "3"], ["0", "1"], ["1", "2"]]
VARIABLES = "ABCD"
REALS = ["-3", "-2", "-1", "-1", "-1/2", "0", "0", "1/3", "1/2", "1", "1", "2", "3", "10"]
MOST_RESIZED = 250  # Cells of a joint on other state spaces.


class Constants(dict):
    """With no model, every small letter has some real value."""

    def __init__(self, seed):
        self.seed = seed

    def __missing__(self, name):
        value = number(Random(f"{self.seed} {name}").choice(VALUES + REALS))
        return self.setdefault(name, value)


def random_table(scope, states, random, entries):
    cells = product(*(range(len(states[v])) for v in scope))
    return {"scope": scope, "rows": [[*c, random.choice(entries)] for c in cells], "default": "0"}


def random_world(model, random, plain=False):
    values = {name: number(random.choice(PLAIN if plain else VALUES)) for name in model["symbols"]}
    for matrix in (block["precision"] for block in model["blocks"] if "precision" in block):
        for entry in (row[i] for i, row in enumerate(matrix) if row[i][0] == "symbol"):
            values[entry[1]] = abs(values[entry[1]]) + random.choice([0, 1, 1, 2, 3])

    def filled(block, index):
        states, heads = states_of(model), model["blocks"][block]["heads"]
        scope = model["blocks"][block]["factors"][index]["scope"]
        kept = [v for v in scope if plain or [v] == heads or random.random() < 0.75]
        table = random_table(kept, states, random, STYLES[0] if plain else random.choice(STYLES))
        if len(heads) == 1 and heads[0] in kept:  # Give each row of a CPD something to divide by.
            at, rows = kept.index(heads[0]), {}
            for row in table["rows"]:
                rows.setdefault((*row[:at], *row[at + 1 : -1]), []).append(row)
            for row in rows.values():
                if all(each[-1] == "0" for each in row):
                    random.choice(row)[-1] = "1"
        return [table]

    return world_at(model, values, filled)


def worlds_of(model, random, count=20):
    if model is None:
        return any_distributions()
    free = any("free" in f for block in model["blocks"] for f in block.get("factors", ()))
    found = []
    for attempt in range(3 * count if free or model["symbols"] else 1):
        if len(found) < count and (world := random_world(model, random, plain=attempt < 2)):
            found.append(world)
    return found


@cache
def any_distributions(names=VARIABLES):
    """The last third have any real numbers as states."""
    random = Random(0)
    found = [any_distribution(dict.fromkeys(names), random) for _ in range(600)]
    return found[:400] + [on_real_states(world, set(), random) for world in found[400:]]


def on_real_states(world, named, random):
    """The same table, with other numbers for the states that are not named."""
    new = []
    for v, labels in world.states.items():
        spare = [s for s in dict.fromkeys(random.sample(REALS, len(REALS))) if (v, s) not in named]
        new.append({s: s if (v, s) in named or not spare else spare.pop(0) for s in labels})
    states = {v: list(own.values()) for v, own in zip(world.states, new, strict=True)}
    cells = {tuple(map(dict.get, new, cell)): p for cell, p in world.cells.items()}
    return Discrete(states, cells, world.values)


def arguments_of(name):
    """The arguments of a function of variables, which is named as in f(A,B). Else nothing."""
    found = re.fullmatch(r"[fg]\((.+)\)", name)
    return found[1].split(",") if found else []


def with_functions(world, names, random):
    """Give the world a variable for each of these functions, which is chosen at random."""
    for name in sorted(names):
        old, arguments = [v for v in world.states if v != name], arguments_of(name)
        labels = random.sample(sorted(set(REALS)), random.choice([1, 2, 2, 3, 4]))
        table = {cell: random.choice(labels) for cell in world.every(arguments)}
        cells = {
            (*(cell[v] for v in old), table[tuple((v, cell[v]) for v in arguments)]): p
            for cell, p in world.outcomes(old, [])
        }
        states = {v: world.states[v] for v in old} | {name: sorted(set(table.values()))}
        world = Discrete(states, cells, world.values, world.network)
    return world


def any_distribution(states, random):
    """A sparse network, perhaps with a hidden cause, or functions of a few coins.

    A variable whose states are None gets from one to three.
    """
    hidden = [f"hidden cause {i}" for i in range(random.randrange(3))]
    order = [*hidden, *random.sample(list(states), len(states))]
    labels = {v: states.get(v) or range(random.choice([1, 2, 2, 2, 2, 2, 2, 3])) for v in order}
    density, blocks = random.choice([0.2, 0.4, 0.6]), []
    coins = hidden if len(hidden) == 2 and random.random() < 0.7 else []
    for i, v in enumerate(order):
        parents = [u for u in order[:i] if random.random() < density or u in coins]
        factor = {"scope": [*parents, v], "free": True}
        if coins and v in states:
            cells = product(*(range(len(labels[u])) for u in parents))
            rows = [[*cell, random.randrange(len(labels[v])), "1"] for cell in cells]
            factor = {"scope": [*parents, v], "rows": rows, "default": "0"}
        blocks.append({"heads": [v], "factors": [] if v in coins else [factor]})
    model = {
        "kind": "discrete",
        "variables": [{"name": v, "states": list(labels[v])} for v in order],
        "hidden": hidden,
        "symbols": {},
        "blocks": blocks,
    }
    world = random_world(model, random, plain=random.random() < 0.4)
    return Discrete(world.states, world.cells, Constants(random.random()))


def state_spaces(names, named):
    """One state each, three each, and two mixtures. A variable keeps each label that is named."""
    random, found = Random(0), []
    for sizes in ([1], [3], [1, 2, 3], [1, 2, 2, 3, 4]):
        states = {v: sorted(s for u, s in named if u == v and s is not None) for v in names}
        # The variables of the statement come first, in case the joint cannot hold them all.
        for v in sorted(names, key=lambda v: all(u != v for u, _ in named)):
            others = prod(len(states[u]) or 1 for u in names if u != v)
            size = max(1, min(random.choice(sizes), MOST_RESIZED // others))
            spare = [s for s in "0123" if s not in states[v]]
            states[v] = sorted(states[v] + spare[: max(0, size - len(states[v]))])
        if states not in found:
            found.append(states)
    return found


def on_other_states(model, named, reals=False):
    """Worlds of the same free factors, or with no model of any factors, on other state spaces."""
    names = list(states_of(model)) if model else sorted({v for v, _ in named})
    spaces = state_spaces(names, named)
    found = [world for states in spaces for world in _resized(json.dumps([model, states]))]
    if reals:
        random = Random(0)
        found[::2] = [on_real_states(world, named, random) for world in found[::2]]
    return found


@lru_cache(maxsize=256)
def _resized(key):
    (model, states), random = json.loads(key), Random(key)
    if model is None:
        return [any_distribution(states, random) for _ in range(12)]
    model["variables"] = [{"name": v, "states": labels} for v, labels in states.items()]
    drawn = (random_world(model, random, plain=attempt == 0) for attempt in range(12))
    return list(islice(filter(None, drawn), 4))
