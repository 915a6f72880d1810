"""The laws of a first course, and the mistakes that are made about them, on random variables.

Each function takes a `Claims` and lists laws. A law is its claim, and then its premises.
"""

from itertools import pairwise

from trust.meaning import SURE, as_event
from trust.terms import (
    apart,
    both,
    call,
    chance,
    cov,
    denied,
    do,
    free,
    function,
    given,
    join,
    least,
    mean,
    most,
    p,
    primed,
    says,
    total,
    value,
    var,
)

NUMBERS = ["2", "3", "-1", "-2", "1/2", "1/3", "0", "1"]
SHARES = ["1/2", "1/2", "1/3", "1/4", "3/4", "9/10", "1/10", "2/3"]


def three(c, names=None):
    """Three variables, which differ if the model has that many."""
    pool = list(names or c.states)
    return (c.random.sample(pool, len(pool)) * 3)[:3]


def setting(c, name):
    return [[name, c.random.choice(c.states[name] or ["0", "1", "-2"])]]


def constant(c):
    is_symbol = c.symbols and c.chance(0.5)
    return call("symbol", c.random.choice(c.symbols)) if is_symbol else c.random.choice(NUMBERS)


def quantity(c, x, y):
    """Mostly a variable, and otherwise something that is made of two."""
    if c.chance(0.75):
        return value(x)
    a, b = value(x), value(y)
    pool = [a + b, a - b, a * b, a**2, 2 * a + 1, 1 - a, constant(c) * a]
    if c.discrete:
        pool += [call("abs", a), call("max", a, b), call(">=", a, b), call("exp", a), 1 / (a + 1)]
    return c.random.choice(pool)


def event(c, name, depth=1):
    choose, other = c.random.choice, three(c)[0]
    if depth and c.chance(0.25):
        return [choose(["and", "or", "or"]), event(c, name, 0), event(c, other, depth - 1)]
    if c.chance(0.15):
        return ["not", event(c, name, depth)]
    if c.chance(0.7):
        return ["is", *setting(c, name)[0]]
    x, y, order = value(name), value(other), choose(["<", "<=", ">", ">="])
    pool = [(order, x, choose("012")), (order, x, "1/2"), (choose(["=", order]), x + y, "1")]
    return call(*choose([*pool, *[(choose(["=", "!=", order]), x, y)] * (name != other)]))


def condition(c, name):
    if c.chance(0.6):
        return SURE
    pool = [given(name), as_event(setting(c, name))]
    return c.random.choice([*pool, both(event(c, name))] if c.discrete else pool)


def events(c):
    names = three(c)
    a, b, d = (event(c, v) for v in names)
    z, (x, y) = condition(c, three(c)[0]), map(value, names[:2])

    def pr(own, *more):
        return chance(own, *more, z)

    either, no_a, no_b = ["or", a, b], ["not", a], ["not", b]
    s, t, u = (setting(c, v) for v in names)
    u = c.random.choice([[], u, free(names[2:])]) if len(set(names)) == 3 else []
    unrelated = says(p(s + t, u), "=", p(s, u) * p(t, u)) | {"events": [s, t]}
    return [
        [says(pr(either), "=", pr(a) + pr(b) - pr(both(a, b)))],
        [says(pr(either), "<=", pr(a) + pr(b))],
        [says(pr(either), "=", pr(a) + pr(b)), says(pr(both(a, b)), "=", 0)],
        [says(pr(no_a), "=", 1 - pr(a))],
        [says(pr(["not", either]), "=", pr(both(no_a, no_b)))],
        [says(pr(["not", both(a, b)]), "=", pr(["or", no_a, no_b]))],
        [says(pr(both(a, b)), ">=", pr(a) + pr(b) - 1)],
        [says(pr(a), "=", pr(a, b) * pr(b) + pr(a, no_b) * pr(no_b))],
        [says(pr(a, b) + pr(a, no_b), "=", 1)],
        [says(pr(a, b), "=", pr(b, a) * pr(a) / pr(b))],
        [says(pr(["or", a, b, d]), "<=", pr(a) + pr(b) + pr(d))],
        [says(pr(both(a, ["or", b, d])), "=", pr(["or", both(a, b), both(a, d)]))],
        [says(pr(a, either), ">=", pr(a))],
        [says(pr(both(a, b), a), ">=", pr(both(a, b), either))],
        [says(pr(call(">=", x, y)), "=", mean(call(">=", x, y), z))],
        [says(pr(call("<", x, y)) + pr(call(">", x, y)), "=", pr(call("!=", x - y, 0)))],
        [unrelated],
        [says(chance(both(["not", as_event(s)], as_event(t))), "=", (1 - p(s)) * p(t)), unrelated],
    ]


def polynomials(c):
    """About the chances of two or three events, under equalities, inequalities and numbers."""
    a, b, d = (event(c, v, 0) for v in three(c))
    no_a, no_b, no_d = (["not", x] for x in (a, b, d))
    pr, (r, s, t) = chance, c.random.choices(SHARES, k=3)
    if c.symbols and c.chance(0.5):
        r, s = (call("symbol", c.random.choice(c.symbols)) for _ in "rs")
    raises, ab = says(pr(a, b), ">", pr(a)), both(a, b)
    bayes = call("mul", r, s) / (call("mul", r, s) + call("mul", t, call("add", 1, call("neg", r))))
    screens = [says(pr(a, b, x), "=", pr(a, x)) for x in (d, no_d)]
    return [
        [says(pr(b, a), ">", pr(b)), raises],
        [says(pr(a, no_b), "<", pr(a)), raises],
        [says(pr(no_a, no_b), ">", pr(no_a)), raises],
        [says(pr(a, d), ">", pr(a)), raises, says(pr(b, d), ">", pr(b))],
        [says(pr(a, b), ">", pr(a, no_b)), raises],
        [says(pr(a, b), ">", pr(a, no_b))]
        + [says(pr(a, b, x), ">", pr(a, no_b, x)) for x in (d, no_d)],
        [says(pr(a), ">=", r), says(pr(a, b), ">=", r), says(pr(a, no_b), ">=", r)],
        [says(pr(ab), ">=", call("add", r, s) - 1), says(pr(a), ">=", r), says(pr(b), ">=", s)],
        [says(pr(a), ">=", call("mul", r, s)), says(pr(a, b), ">=", r), says(pr(b), ">=", s)],
        [says(pr(ab), "=", call("mul", r, s)), says(pr(a, b), "=", r), says(pr(b), "=", s)],
        [
            says(pr(a, b), "=", bayes),
            says(pr(a), "=", r),
            says(pr(b, a), "=", s),
            says(pr(b, no_a), "=", t),
        ],
        [says(pr(ab), "=", pr(a) * pr(b)), says(pr(a, b), "=", pr(a, no_b))],
        [says(pr(a, b), "=", 1), says(pr(a), "=", 1)],
        [says(pr(no_b, no_a), "=", 1), says(pr(a, b), "=", 1)],
        [says(pr(a, b), ">=", pr(a)), *screens, *(says(pr(x, d), ">", pr(x)) for x in (a, b))],
        [says(pr(a) * (1 - pr(a)), "<=", "1/4")],
        [says(call("abs", pr(ab) - pr(a) * pr(b)), "<=", "1/4")],
        [says(pr(ab) ** 2, "<=", pr(a) * pr(b))],
        [says(pr(a), "<=", "1/2"), says(pr(a), "=", pr(b)), says(pr(ab), "=", 0)],
        [says(pr(a), "!=", pr(b)), says(pr(a) ** 2, "=", r), says(pr(b), "=", s)],
    ]


def moments(c):
    u, v, w = three(c)
    x, y, third = quantity(c, u, w), quantity(c, v, u), value(w)
    a, b, z, at_v = constant(c), constant(c), condition(c, w), given(v)
    line, unrelated = a * value(u) + b, apart([u], [v])
    laws = [
        [says(mean(x + y, z), "=", mean(x, z) + mean(y, z))],
        [says(mean(a * x + b, z), "=", a * mean(x, z) + b)],
        [says(var(x, z), "=", mean(x**2, z) - mean(x, z) ** 2)],
        [says(var(x), "=", mean((x - mean(x)) ** 2))],
        [says(var(line, z), "=", call("pow", a, 2) * var(value(u), z))],
        [says(var(x + y, z), "=", var(x, z) + var(y, z) + 2 * cov(x, y, z))],
        [says(var(x - y), "=", var(x) + var(y)), unrelated],
        [says(cov(x, y, z), "=", mean(x * y, z) - mean(x, z) * mean(y, z))],
        [says(cov(a * x + third, y), "=", a * cov(x, y) + cov(third, y))],
        [says(cov(x, y), "=", 0), unrelated],
        [says(cov(x, y, given(w)), "=", 0), apart([u], [v], [w])],
        [unrelated, says(cov(x, y), "=", 0)],
        [says(mean(x * y, z), "=", mean(x, z) * mean(y, z))],
        [says(mean(mean(x, at_v)), "=", mean(x))],
        [says(mean(mean(x, given(v, w)), at_v), "=", mean(x, at_v))],
        [says(mean(mean(x, at_v), given(w)), "=", mean(x, given(w)))],
        [says(mean(x * value(v), at_v), "=", value(v) * mean(x, at_v))],
        [says(mean(x, at_v), "=", mean(x)), unrelated],
        [says(cov(x, value(v)), "=", 0), says(mean(x, at_v), "=", mean(x))],
        [says(var(x), "=", mean(var(x, at_v)) + var(mean(x, at_v)))],
        [
            says(
                cov(x, third),
                "=",
                mean(cov(x, third, at_v)) + cov(mean(x, at_v), mean(third, at_v)),
            )
        ],
        [says(var(mean(x, at_v)), "<=", var(x))],
        [says(var(x, at_v), "<=", var(x))],
        [says(var(x, z), ">=", 0)],
        [says(mean(x**2, z), ">=", mean(x, z) ** 2)],
        [says(cov(x, y, z) ** 2, "<=", var(x, z) * var(y, z))],
        [says(2 * mean(x * y), "<=", mean(x**2) + mean(y**2))],
        [says(mean((x - a) ** 2), ">=", var(x))],
        [says(mean(x**2), "=", call("pow", a, 2) + b), says(mean(x), "=", a), says(var(x), "=", b)],
        [says(cov(x, y), "=", 0), says(var(x), "=", 0)],
        [
            says(
                mean(x, at_v),
                "=",
                mean(x) + cov(x, value(v)) / var(value(v)) * (value(v) - mean(value(v))),
            )
        ],
        [says(var(x, at_v), "=", var(x) - cov(x, value(v)) ** 2 / var(value(v)))],
    ]
    if not c.discrete:
        centred = value(u) - mean(value(u))
        return [*laws, [says(mean(centred**4), "=", 3 * var(value(u)) ** 2)]]
    size, own = call("abs", x), value(u)
    return [
        *laws,
        [says(mean(own), "=", total([u], own * p(free([u]))))],
        [says(mean(x), "=", total([v], mean(x, at_v) * p(free([v]))))],
        [says(mean(x), ">=", 0)],
        [says(mean(x), ">=", a), says(chance(call(">=", x, a)), "=", 1)],
        [says(call("abs", mean(x)), "<=", mean(size))],
        [says(chance(call(">=", x, 2)), "<=", mean(x) / 2)],
        [says(chance(call(">=", size, a)), "<=", mean(size) / a), says(a, ">", 0)],
        [says(chance(call(">=", call("abs", x - mean(x)), 2)), "<=", var(x) / 4)],
        [says(mean(call("exp", own)), ">=", call("exp", mean(own)))],
        [says(mean(call("max", x, y)), ">=", call("max", mean(x), mean(y)))],
        [says(mean(1 / own), ">=", 1 / mean(own))],
        [says(mean(own**2), ">=", mean(own))],
        [says(var(own), "<=", "1/4")],
    ]


def tables(c):
    """A variable's whole distribution is given, or at least its support."""
    (u, v, _), r = three(c), c.random.choice([*SHARES, constant(c)])
    s, t = (c.random.sample(c.states[u], len(c.states[u])) * 2)[:2]
    x, y, rest = value(u), value(v), call("add", 1, call("neg", r))
    gap, each = call("add", s, call("neg", t)), [p([[u, s]]), p([[u, t]])]
    table = [says(each[0], "=", r), says(each[1], "=", rest)]
    support = says(each[0] + each[1], "=", 1)
    bit = says(chance(["or", *(["is", v, label] for label in c.states[v][:2] * 2)]), "=", 1)
    entropy = call("information", [u], [u], [], [])
    return [
        [says(mean(x), "=", gap * r + t), *table],
        [says(var(x), "=", gap**2 * r * rest), *table],
        [says(var(x), "<=", gap**2 / 4), support],
        [says(mean(x + y), "=", gap * r + t), *table],
        [says(entropy, "=", -(call("log", r) * r + call("log", rest) * rest)), *table],
        [says(entropy, "<=", call("log", 2)), support],
        [says(chance(call(">", x, t)), "<=", r), *table],
        [apart([u], [v]), says(cov(x, y), "=", 0), support, bit],
        [says(total([u], x), "=", call("add", s, t)), support],
    ]


def informations(c):
    x, y, z = c.sets()
    context = setting(c, z.pop()) if z and c.chance(0.25) else []
    known = [z.pop()] if z[1:] and c.chance(0.5) else []

    def info(a, b, *more):
        return call("information", a, b, [v for each in (*more, known) for v in each], context)

    def h(a, *more):
        return info(a, a, *more)

    def kl(first, second):
        return call("divergence", first, second)

    px, py, pxy, (s, t) = p(free(x)), p(free(y)), p(free(x + y)), (setting(c, y[0]) for _ in "st")
    at_s, at_t, at_y = p(free(x), s), p(free(x), t), p(free(x), free(y))
    chain, log = apart(x, z or y, y * bool(z) + known, context), call("log", px)
    return [
        [says(h(x + y), "=", h(x) + h(y, x))],
        [says(h(x + y, z), "<=", h(x, z) + h(y, z))],
        [says(h(x + y), "=", h(x) + h(y)), apart(x, y, known, context)],
        [says(h(x, y, z), "<=", h(x, z))],
        [says(h(x), "<=", h(x + y))],
        [says(h(x, y), "=", h(y, x))],
        [says(h(x, z), ">=", 0)],
        [says(h(x), "<=", call("log", c.random.choice("234")))],
        [says(info(x, y, z), ">=", 0)],
        [says(info(x, y, z), "=", 0)],
        [says(info(x, y, z), "=", h(x, z) - h(x, y, z))],
        [says(info(x, y), "=", h(x) + h(y) - h(x + y))],
        [says(info(x, y), "<=", call("min", h(x), h(y)))],
        [says(info(x, y + z), "=", info(x, y) + (info(x, z, y) if z else 0))],
        [says(info(x, y, z), c.random.choice(["<=", ">="]), info(x, y))],
        [says(info(x, z or y), "<=", info(x, y)), chain],
        [says(info(x, y, z), "<=", info(x, y)), chain],
        [apart(x, y, z + known, context), says(info(x, y, z), "=", 0)],
        [says(h(x), "<=", h(y)), says(h(x, y), "=", 0)],
        [says(h(x), "=", -total(x, px * log))],
        [says(h(x), "=", mean(-log))],
        [says(info(x, y), "=", total(x + y, pxy * call("log", pxy / (px * py))))],
        [says(h(x, y), "=", total(y, py * call("information", x, x, [], free(y))))],
        [says(call("information", x, x, [], s), "<=", h(x))],
        [says(kl(at_s, c.random.choice([px, at_t])), ">=", 0)],
        [says(kl(at_s, at_t), "=", kl(at_t, at_s))],
        [says(kl(px, at_s), "=", total(x, px * call("log", px / at_s)))],
        [says(kl(at_s, px), "<=", -call("log", p(s)))],
        [says(info(x, y), "=", total(y, py * kl(at_y, px)))],
        [says(kl(at_y, px), "=", 0), apart(x, y)],
        [says(at_s, "=", at_t), says(kl(at_s, at_t), "=", 0)],
    ]


def extremes(c):
    u, v, _ = three(c)
    x, y, s, t = free([u]), free([v]), setting(c, u), setting(c, v)
    a, b, joint, own = p(s), p(t), p(x + y), value(u)
    return [
        [says(call("max", a, b) + call("min", a, b), "=", a + b)],
        [says(p(s + t), "<=", call("min", a, b))],
        [says(p(s + t), ">=", call("max", 0, a + b - 1))],
        [says(call("max", a, b, p(s, t)), ">=", (a + b) / 2)],
        [says(call(">=", a, b) + call("<", a, b), "=", 1)],
        [says(call(">=", a, b) * (a - b), "=", call("max", a - b, 0))],
        [says(call(">", p(s, t), 0) * b, "<=", call(">", a, 0))],
        [says(most([u], p(x)), ">=", c.random.choice([a, "1/2", "1/3", least([u], p(x))]))],
        [says(most([u], total([v], joint)), "<=", total([v], most([u], joint)))],
        [says(most([u, v], joint), "=", most([v], p(y) * most([u], p(x, y))))],
        [says(most([u, v], joint), "=", most([u], p(x)) * most([v], p(y))), apart([u], [v])],
        [says(most([u], least([v], joint)), "<=", least([v], most([u], joint)))],
        [says(least([v], p(s, y)), "<=", a)],
        [says(mean(own), "<=", most([u], own))],
        [says(total([u], p(x) ** 2), "<=", most([u], p(x)))],
    ]


def copies(c):
    u, v, _ = three(c, [name for name in c.states if len(name) == 1])
    (u2, v2), x, y = primed([u, v]), free([u]), free([v])
    x2, y2, own, other = free([u2]), free([v2]), value(u), value(u2)
    crossed = says(p(x + y) * p(x2 + y2), "=", p(x + y2) * p(x2 + y))
    below, short = chance(call("<=", own, other)), {"unprimed": True}
    return [
        [says(p(x, y), "=", p(y, x) * p(x) / total([u2], p(y, x2) * p(x2)))],
        [says(p(x, y), "=", p(x + y) / total([u2], p(x2 + y)))],
        [says(p(x, y) / p(x2, y), "=", p(y, x) * p(x) / (p(y, x2) * p(x2)))],
        [says(p(x, y), "=", p(x, y2))],
        [says(p(x, y), "=", p(x, y2)), apart([u], [v])],
        [crossed, apart([u], [v])],
        [apart([u], [v]), crossed],
        [says(total([u, u2], p(x) * p(x2)), "=", 1)],
        [says(p(x) + p(x2), "<=", 1)],
        [says(p(x), "<=", most([u2], p(x2)))],
        [says(2 * var(own), "=", total([u, u2], (own - other) ** 2 * p(x) * p(x2)))],
        [says(below + chance(call(">", own, other)), "=", 1) | short],
        [says(below, ">=", p(x2)) | short],
        [says(mean((own - other) ** 2), ">=", var(own)) | short],
        [says(total([u2], p(x2) * below), ">=", "1/2") | short],
    ]


def interventions(c):
    u = c.random.choice(c.settable)
    v, w, _ = three(c, [name for name in c.states if name != u] or [u])
    x, y, z = (setting(c, name) if c.chance(0.35) else free([name]) for name in (u, v, w))
    at_w, effect, at_x = free([w]), do(mean(value(v)), x), as_event(x)
    laws = [
        [says(effect, "=", mean(value(v), at_x))],
        [says(effect, "=", mean(value(v)))],
        [says(do(var(value(v)), x), c.random.choice(["=", "<="]), var(value(v), at_x))],
        [says(do(mean(value(u)), free([u])), "=", value(u))],
        [says(do(mean(value(v), as_event(z)), x), "=", mean(value(v), at_x, as_event(z)))],
        [says(do(mean(value(v)), setting(c, u)), ">=", do(mean(value(v)), setting(c, u)))],
        [says(do(cov(value(v), value(w)), x), "=", cov(value(v), value(w)))],
    ]
    if not c.discrete:
        return laws
    caused, inner = (
        do(p(y), x),
        total(primed([u]), p(y, free(primed([u])), at_w) * p(free(primed([u])))),
    )
    laws += [
        [says(caused, "=", p(y, x))],
        [says(caused, "=", p(y, x)), apart([u], [w])],
        [says(caused, "=", p(y))],
        [says(caused, "=", p(y)), apart([u], [v])],
        [says(caused, "=", total([w], p(y, x, at_w) * p(at_w)))],
        [says(caused, "=", total([w], do(p(y, at_w), x) * do(p(at_w), x)))],
        [says(do(p(y, z), x), "=", p(y, x, z))],
        [says(do(p(y, z), x), "=", p(y, z))],
        [says(caused, ">=", p(x + y))],
        [says(caused, "<=", p(x + y) + 1 - p(x))],
        [says(total([v], do(p(free([v])), x)), "=", 1)],
        [says(do(call("information", [v], [w], [], []), x), "=", 0)],
        [says(do(chance(event(c, v)), x), "<=", chance(event(c, v), at_x))],
    ]
    laws += [[says(caused, "=", total([w], p(at_w, x) * inner))]] * (len(u) == 1)
    return laws + [[says(do(p(y), x, z), "=", do(p(y, z), x))]] * (w in c.settable and w != u)


def connectives(c):
    u, v, w = three(c)
    x, y, z = [u], [v], [w]
    a, b, d = (c.simple() for _ in range(3))
    kinds = ["and", "or", "implies", "iff"]
    one, two = c.random.choices(kinds, k=2)
    laws = [
        *[[join(one, a, b)]] * 4,
        *[[join(one, join(two, a, b), d)], [denied(join(one, a, b))], [denied(a)]] * 2,
        [join("or", a, denied(a))],
        [join("implies", join("and", a, b), a)],
        [join("iff", denied(join("and", a, b)), join("or", denied(a), denied(b)))],
        [b, join("implies", a, b), a],
        [b, join("or", a, b), denied(a)],
        [denied(a), join("implies", a, b), denied(b)],
        [a, join("implies", a, b), b],
        [join("iff", apart(x, y), says(cov(value(u), value(v)), "=", 0))],
    ]
    if u != w:
        whole, given_z = apart(x, y + z), apart(x, y, z)
        laws += [
            [join("iff", whole, join("and", given_z, apart(x, z)))],
            [join("implies", join("and", given_z, apart(x, z, y)), whole)],
            [join("implies", join("and", apart(x, y), apart(x, z)), whole)],
            [join("or", apart(x, z), apart(y, z)), apart(x, y), given_z],
        ]
    if c.discrete:
        s, t = setting(c, u), setting(c, v)
        low, high = c.random.choices(["<=", "<=", "<"], k=2)
        chain = join("and", says(p(s + t), low, p(s, t)), says(p(s, t), high, 1))
        laws += [
            [chain | {"chain": True}],
            [join("iff", says(p(s, t), ">", p(s)), says(p(t, s), ">", p(t)))],
            [join("or", says(p(s, t), ">=", p(s)), says(p(s, t), "<", p(s)))],
            [denied(says(p(s, t), ">", 1))],
        ]
    return laws


def functions(c):
    u, v, w = three(c, [name for name in c.states if len(name) == 1])
    x, y, z, f, g = [u], [v], [w], [f"f({v})"], [f"g({u})"]

    def info(a, b, known=()):
        return call("information", a, b, list(known), [])

    laws = [
        [apart(x, f)],
        [apart(x, f), apart(x, y)],
        [apart(g, f), apart(x, y)],
        [apart(x, y), apart(x, f)],
        [apart(x, f, y)],
        [apart(x, f, z), apart(x, y, z)],
        [apart(x, y, f), apart(x, y)],
        [apart(x, z, y + f), apart(x, z, y)],
        [apart(x, z, f), apart(x, z, y)],
        [apart(x, [f"f({v},{w})"]), apart(x, y), apart(x, z)],
        [apart(x, [f"f({v},{w})"]), apart(x, y + z)],
        [says(info(f, f), "<=", info(y, y))],
        [says(info(x, f), "<=", info(x, y))],
        [says(info(x, x, f), ">=", info(x, x, y))],
    ]
    of_y, of_x, own, best = function("f", v), function("g", u), value(u), mean(value(u), given(v))
    numeric = [
        [says(mean(of_x * of_y), "=", mean(of_x) * mean(of_y)), apart(x, y)],
        [says(mean(own * of_y), "=", mean(best * of_y))],
        [says(cov(own - best, of_y), "=", 0)],
        [says(mean((own - of_y) ** 2), ">=", mean((own - best) ** 2))],
        [says(var(of_y), "<=", var(value(v)))],
    ]
    return laws + numeric * (c.world is None)


def potentials(c):
    names = c.random.sample(list(c.states), min(len(c.states), c.random.choice([2, 3, 3, 4, 4])))
    a, b, *rest = names
    path = [list(pair) for pair in pairwise(names)]
    scopes = c.random.choice(
        [[[a, *rest], [b, *rest]], [[v] for v in names], path, [*path, [names[-1], a]]]
    )
    known = c.random.sample(names, c.random.choice([0, 0, 0, 1, 2]) % len(names))
    left = [v for v in names if v not in known]
    claim = {"kind": "potentials", "left": left, "given": known, "scopes": scopes}
    graph = {"nodes": names, "arrows": [], "lines": [*path, [names[-1], a]] if rest else path}
    other = c.random.choice([apart([a], [b], rest), apart([a], rest[-1:] or [b], names[1:-1])])
    return [
        [claim],
        [claim],
        [claim, other],
        [other, claim],
        [claim, {"kind": "factorizes", "graph": graph}],
    ]


def proportions(c):
    u, v, w = c.sets()
    x, y, z = free(u), c.labelled(v, 0.3), c.labelled(w, 0.3)

    def goes(left, right):
        return {"kind": "proportional", "left": left, "right": right}

    after = p(x, y, z)
    return [
        [goes(after, p(y, x, z) * p(x, z))],
        [goes(after, p(x + y + z))],
        [goes(after, p(y, x, z))],
        [goes(after, p(x, z))],
        [goes(after, p(x, z)), apart(u, v, w)],
        [goes(after, p(y, x) * p(x, z))],
        [goes(after, p(y, x) * p(x, z)), apart(v, w or u, u * bool(w))],
        [goes(after, p(x + y + z) ** 2)],
        [goes(after, 2 * p(x + y, z))],
        [apart(u, v, w), goes(p(x, free(v + w)), p(x, free(w)))],
    ]
