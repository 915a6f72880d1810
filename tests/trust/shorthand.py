"""Certificates in a few words, with no help from the package's parser or its provers.

A variable is one capital letter, and a symbol is in lower case. An expression is Python's, with
`P(A=1 | B)`, `sum(A, body)`, `entry(0, 0, A=1)` and `fact(0)`. A graph is `"AB BC D"`.
A formula joins claims with `=>`, `or`, `and` and `not`, and groups them in square brackets.

`A_` is a copy of A. `most(A, body)` and `least` are extremes, and `A>0`, with no spaces, is 0 or 1.
`E(x, event)`, `Var`, `Cov` and `Pr(event, event)` may leave out the last event. An event is
`'A=1 B'`, a relation, or `both`, `either` or `no` of events. `I('A', 'B', 'C', 'D=1')` is an
information, and there are `KL(p, q)` and `do(x, 'A=1')`.
"""

import ast
import json
import re
from itertools import product

OPERATORS = {ast.Add: "add", ast.Mult: "mul", ast.Div: "div", ast.Pow: "pow"}
COMPARISONS = {ast.Eq: "=", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
JOINS = {"both": "and", "either": "or", "no": "not"}
COPY = "@′"


def event(text):
    found = re.findall(r"([A-Z]_?)=?(-?\w*)", text)
    return [[v.replace("_", COPY), label or None] for v, label in found]


def variables(text):
    return [v.replace("_", COPY) for v in re.findall("[A-Z]_?", text)]


def cell(text):
    return dict(event(text))


def _of_chance(name, operands, read):
    """The terms that hold events, or lists of variables."""

    def happens(node):
        if isinstance(node, ast.Constant):
            return ["and", *(["is", *pair] for pair in event(node.value))]
        if isinstance(node, ast.Compare):
            return read(node)
        return [JOINS[node.func.id], *map(happens, node.args)]

    match name, [*operands, *[ast.Constant("")] * 2]:
        case "E" | "Var", [x, given, *_]:
            return ["moment", name, [read(x)], happens(given)]
        case "Cov", [x, y, given, *_]:
            return ["moment", name, [read(x), read(y)], happens(given)]
        case "Pr", [x, given, *_]:
            return ["event", happens(x), happens(given)]
        case "I", [x, y, z, context, *_]:
            sets = (variables(each.value) for each in (x, y, z))
            return ["information", *sets, event(context.value)]
        case "do", [x, setting, *_]:
            return ["do", read(x), event(setting.value)]
        case "most" | "least", [over, x, *_]:
            return ["extreme", "max" if name == "most" else "min", variables(over.id), read(x)]
    return ["divergence" if name == "KL" else name, *map(read, operands)]


def expression(text):
    def read(node):
        match node:
            case ast.Compare(x, [op], [y]):
                return [COMPARISONS[type(op)], read(x), read(y)]
            case ast.Constant(value):
                return str(value)
            case ast.Name(name):
                return ["value", name.replace("_", COPY)] if name.isupper() else ["symbol", name]
            case ast.UnaryOp(_, ast.Constant(value)):
                return f"-{value}"
            case ast.UnaryOp(_, x):
                return ["neg", read(x)]
            case ast.BinOp(ast.Constant(top), ast.Div(), ast.Constant(bottom)) if bottom:
                return f"{top}/{bottom}"
            case ast.BinOp(x, ast.Sub(), y):
                return ["add", read(x), ["neg", read(y)]]
            case ast.BinOp(x, op, y):
                return [OPERATORS[type(op)], read(x), read(y)]
            case ast.Call(ast.Name("P"), [ast.Constant(inside)]):
                return ["P", *map(event, inside.partition("|")[::2])]
            case ast.Call(ast.Name("sum"), [ast.Name(over), body]):
                return ["sum", variables(over), read(body)]
            case ast.Call(ast.Name("entry" | "fact" as kind), numbers, labels):
                at = {each.arg: read(each.value) for each in labels}
                return [kind, *(each.value for each in numbers), at]
        return _of_chance(node.func.id, node.args, read)

    quoted = re.sub(r"P\((.*?)\)", r"P('\1')", str(text).strip())
    return read(ast.parse(quoted, mode="eval").body)


def graph(text, kind):
    """`"A>B"` is an arrow, and `"AB"` a line."""
    words = text.split()
    return {
        "kind": kind,
        "graph": {
            "nodes": sorted(set(re.findall("[A-Z]", text))),
            "arrows": [word.split(">") for word in words if ">" in word],
            "lines": [list(word) for word in words if len(word) == 2],
        },
    }


def parted(text, word):
    """Split at a word, outside square brackets."""
    parts = []
    for each in text.split(f" {word} "):
        is_open = parts and parts[-1].count("[") > parts[-1].count("]")
        parts.append(f"{parts.pop()} {word} {each}" if is_open else each)
    return parts


def claim(text):
    if not isinstance(text, str):
        return text
    if (text := text.strip()) in ("true", "false"):
        return {"kind": "and" if text == "true" else "or", "parts": []}
    if len(parts := parted(text, "=>")) == 2:
        return {"kind": "implies", "premise": claim(parts[0]), "conclusion": claim(parts[1])}
    for word in ("or", "and"):
        if len(parts := parted(text, word)) > 1:
            return {"kind": word, "parts": list(map(claim, parts))}
    if text.startswith("not "):
        return {"kind": "not", "denied": claim(text[4:])}
    if text.startswith("["):
        return claim(text[1:-1])
    if found := re.fullmatch(r"(factorizes|\w*map)\((.*)\)", text):
        return graph(found[2], found[1])
    if "_|_" in text:
        left, right, rest = map(event, [*re.split(r"_\|_|\|", text), ""][:3])
        return {
            "kind": "independence",
            "left": [v for v, _ in left],
            "right": [v for v, _ in right],
            "given": [v for v, label in rest if label is None],
            "context": {v: label for v, label in rest if label is not None},
        }
    left, op, right = re.split(" ([<>!]?=|[<>]) ", text)
    return {"kind": "relation", "op": op, "left": expression(left), "right": expression(right)}


def table(scope, entries, **sizes):
    """Entries are parted by commas, the last variable changing fastest. Zeros are not listed."""
    cells = product(*(range(sizes.get(v, 2)) for v in scope))
    pairs = zip(cells, map(expression, entries.split(",")), strict=True)
    return {"scope": list(scope), "rows": [[*c, x] for c, x in pairs if x != "0"], "default": "0"}


def block(heads, *factors):
    """A factor that is only a scope is free."""
    listed = [{"scope": list(f), "free": True} if isinstance(f, str) else f for f in factors]
    return {"heads": list(heads), "factors": listed}


def cpd(scope, entries, **sizes):
    return block(scope[-1], table(scope, entries, **sizes))


def declared(parts, assumptions):
    found = re.findall(r"'symbol', '(\w+)'", repr(parts))
    return {name: assumptions.get(name, "").split() for name in sorted({*found, *assumptions})}


def model(*blocks, hidden="", states=None, **symbols):
    """A block that is only a scope is a free CPD of the last variable."""
    blocks = [block(b[-1], b) if isinstance(b, str) else b for b in blocks]
    heads = (v for each in blocks for v in each["heads"])
    return {
        "kind": "discrete",
        "variables": [{"name": v, "states": (states or {}).get(v, [0, 1])} for v in heads],
        "hidden": list(hidden),
        "symbols": declared(blocks, symbols),
        "blocks": blocks,
    }


def normal(heads, covariance, inputs="", coefficients="", definite=True, mean="0"):
    """The rows of a matrix are parted by semicolons."""

    def matrix(text):
        return [[expression(x) for x in row.split(",")] for row in text.split(";")]

    return {
        "heads": list(heads),
        "inputs": list(inputs),
        "coefficients": matrix(coefficients) if inputs else [[] for _ in heads],
        "intercepts": [expression(mean) for _ in heads],
        "covariance": matrix(covariance),
        "definite": definite,
    }


def gaussian(*blocks, **symbols):
    return {"kind": "gaussian", "symbols": declared(blocks, symbols), "blocks": list(blocks)}


def precision(heads, matrix, **keys):
    own = normal(heads, matrix, **keys)
    own["precision"] = own.pop("covariance")
    return own


def step(rule, **keys):
    return {"rule": rule, **keys}


def have(lemma, *steps):
    return step("have", claim=claim(lemma), proof=listed(steps))


def listed(steps):
    return [step(each) if isinstance(each, str) else each for each in steps]


def use(independence, fact=0, **more):
    return {"fact": fact, "independence": claim(independence), **more}


def at(text="", **keys):
    """Point to the cell at which a formula fails."""
    return step("fails_at", cell=cell(text), **keys)


def polynomial(**keys):
    return step("polynomial", **keys)


def by_identity(term, *cells, **keys):
    """The same term at each of the cells. The facts that it cites are in use."""
    identities = [{"cell": cell(each), "term": expression(term)} for each in cells or [""]]
    cited = sorted(set(map(int, re.findall(r"fact\((\d)", term))))
    return polynomial(**{"identities": identities, "using": cited} | keys)


def absurd(term, *using, over="any"):
    """The facts contradict each other. Those that the term cites are in use, after these."""
    cited = sorted(set(map(int, re.findall(r"fact\((\d+)", term))).difference(using))
    return step("positivstellensatz", using=[*using, *cited], identity=expression(term), over=over)


def cases(fact, *proofs):
    """A proof is one step, or a list of them."""
    each = [listed(x if isinstance(x, list) else [x]) for x in proofs]
    return step("cases", fact=fact, proofs=each)


def instantiate(fact, text):
    return step("instantiate", fact=fact, cell=cell(text))


def split(side):
    return step("split", side=list(side))


def sum_out(variables):
    return step("sum_out", variables=list(variables))


def cite(fact):
    return step("assumption", fact=fact)


def contradiction(fact, *steps):
    return step("contradiction", fact=fact, proof=listed(steps))


def binomial(text):
    """`"00 11^2 01^-1"` gives the states of A, B and so on in each cell, and its power."""
    words = (word.partition("^") for word in text.split())
    return [{"cell": dict(zip("ABCD", w, strict=False)), "power": int(k or 1)} for w, _, k in words]


def filled(number, *tables, factor=0):
    return {"block": number, "factor": factor, "by": list(tables)}


def stated(text, setting, assuming="", **flags):
    facts = list(map(claim, assuming.split(";"))) if assuming else []
    statement = {"model": setting, "claim": claim(text), "assuming": facts, **flags}
    return {"format": "pgmsym certificate", "version": 2, "statement": statement}


def proof(text, setting, *steps, **keys):
    return stated(text, setting, **keys) | {"proof": listed(steps)}


def vacuity(of, text, setting, *steps, **keys):
    return stated(text, setting, **keys) | {"vacuity": {"of": of, "proof": listed(steps)}}


def excess(text, setting, extra, *steps):
    return stated(text, setting) | {"excess": {"claim": claim(extra), "proof": listed(steps)}}


def witness(text, setting, failure, assuming="", positive=False, **keys):
    """The failure is one step, or a list of them."""
    if "values" in keys:
        keys["values"] = {name: expression(x) for name, x in keys["values"].items()}
    steps = listed(failure if isinstance(failure, list) else [failure])
    return stated(text, setting, assuming, positive=positive) | {
        "witness": {"proof": steps, **keys}
    }


def changed(data, path, value):
    """A copy with one part replaced. The path is keys and positions, parted by spaces."""
    holder = data = json.loads(json.dumps(data))
    *above, last = (int(key) if key.isdigit() else key for key in path.split())
    for key in above:
        holder = holder[key]
    holder[last] = value
    return data
