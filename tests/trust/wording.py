"""The text that a user might write for a claim, in any of the notations that people use."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from random import Random

from trust.arithmetic import PRIME, SIGNS, ranging, variable
from trust.claims import graph_text
from trust.meaning import is_between_variables
from trust.points import arguments_of
from trust.truth import named_in, operands, terms_in

# How tightly a text binds. An open one ends in a sum with a subscript, which takes in a product.
SUM, OPEN, PRODUCT, POWER, ATOM = range(5)
PLAIN = {
    "_|_": ["_|_", "_|_", "⊥", "⫫"],
    "<=": ["<=", "<=", "≤"],
    ">=": [">=", ">=", "≥"],
    "!=": ["!=", "!=", "≠"],
    "*": ["*", " * ", " · "],
    "sum": ["sum", "sum", "Σ"],
    "log": ["log", "ln"],
    "P": ["P", "P", "P", "Pr"],
    "and": ["and", "and", "∧"],
    "or": ["or", "or", "∨"],
    "not": ["not", "not", "¬"],
}
LATEX = {
    "_|_": [r"\perp", r"\perp\!\!\!\perp"],
    "|": [r"\mid", "|"],
    "<=": [r"\le", r"\leq"],
    ">=": [r"\ge", r"\geq"],
    "!=": [r"\ne", r"\neq"],
    "*": [r" \cdot ", r" \times "],
    "P": ["P", r"\Pr", r"\mathbb{P}"],
    "E": ["E", r"\mathbb{E}"],
    "Var": [r"\mathrm{Var}", r"\operatorname{Var}"],
    "Cov": [r"\mathrm{Cov}", r"\operatorname{Cov}"],
    "and": [r"\land", r"\wedge"],
    "or": [r"\lor", r"\vee"],
    "not": [r"\neg", r"\lnot"],
    "=>": [r"\implies", r"\Rightarrow"],
    "<=>": [r"\iff"],
    "∝": [r"\propto"],
    "in": [r"\in"],
    **{name: [rf"\{name}"] for name in ("sum", "max", "min", "log", "exp")},
}


@dataclass(frozen=True)
class Style:
    random: Random
    latex: bool = False
    lower: bool = False  # A state that ranges is written x, and not X.
    tight: bool = False  # Names may be run together, as in XY.
    unprimed: bool = False  # A copy is written x, as in P(X <= x).

    def sign(self, name):
        return self.random.choice((LATEX if self.latex else PLAIN).get(name, [name]))

    def chance(self, p):
        return self.random.random() < p


def worded(statement, random):
    """The claim and then each assumption."""
    style = Style(random, *(random.random() < p for p in (0.25, 0.4, 0.3)))
    claims = statement["claim"], *statement["assuming"]
    found = [claim_text(each, style) for each in claims]
    alone = set(re.findall(r"\b[A-Z]\b", " ".join(found)))
    if statement["model"] is None and any(v not in alone for v, _ in named_in(statement)):
        found = [claim_text(each, replace(style, tight=False)) for each in claims]
    return [f"${each}$" if style.latex and style.chance(0.5) else each for each in found]


def state(name, style):
    """A state of a variable or of a copy, where it ranges."""
    if PRIME in name:
        return variable(name).lower() + "'" * (not style.unprimed)
    return name.lower() if style.lower and len(name) == 1 else name


def pair_text(name, label, style):
    if label is not None:
        return f"{name}{style.random.choice(['=', '=', ' = '])}{label}"
    own = state(name, style)
    return own if own == name or style.chance(0.5) else f"{variable(name)}={own}"


def listed(pairs, style):
    each = [pair_text(v, s, style) for v, s in pairs]
    is_short = all(len(x) == 1 and x.isupper() for x in each) and len(set(each)) == len(each)
    return ("" if style.tight and is_short else style.random.choice([", ", ","])).join(each)


def names_text(names, style):
    return listed([(v, None) for v in names], replace(style, lower=False))


def barred(style, *given):
    own = ", ".join(filter(None, given))
    return own and f" {style.sign('|')} {own}"


def event_text(event, style, is_whole=True):
    match event:
        case ["is", name, label]:
            return pair_text(name, label, style)
        case ["not", ["is", name, str(label)]] if style.chance(0.6):
            return f"{name} {style.sign('!=')} {label}"
        case ["not", denied]:
            return f"{style.sign('not')} {event_text(denied, style, False)}"
        case ["and", only]:
            return event_text(only, style, is_whole)
        case ["or", ["is", a, s], ["is", b, t]] if a == b and style.chance(0.5):
            ends = (r"\{", r"\}") if style.latex else "{}"
            return f"{a} {style.sign('in')} {ends[0]}{s}, {t}{ends[1]}"
        case ["and" | "or" as op, *parts]:
            is_list = op == "and" and is_whole and style.chance(0.7)
            joint = ", " if is_list else f" {style.sign(op)} "
            own = joint.join(event_text(each, style, False) for each in parts)
            return own if is_whole else f"({own})"
    return comparison(event, replace(style, lower=False))


def comparison(x, style):
    return f"{term_text(x[1], style)} {style.sign(x[0])} {term_text(x[2], style)}"


def term_text(x, style, least=SUM):
    own, level = bound(x, style)
    if level >= least:
        return own
    return rf"\left({own}\right)" if style.latex and style.chance(0.3) else f"({own})"


def number_text(x, style):
    value = Fraction(x)
    if value < 0:
        return x, SUM
    if value.denominator == 1:
        return x, ATOM
    if 100 % value.denominator == 0 and style.chance(0.4):
        return f"{value * 100}%" if style.chance(0.2) else str(float(value)), POWER
    return (rf"\frac{{{value.numerator}}}{{{value.denominator}}}" if style.latex else x), PRODUCT


def product_text(factors, style):
    *first, last = factors
    each = [term_text(x, style, POWER) for x in first]
    end, level = bound(last, style)
    each.append(end if level == OPEN or level >= POWER else f"({end})")
    own = each[0]
    for before, after in pairwise(each):
        is_run = style.tight and re.fullmatch(r"[A-D2-9W-Zab] [A-DW-Z]", f"{before} {after}")
        may_touch = after[0].isalpha() or (after[0] == "(" and re.fullmatch(r"\d+", before))
        beside = " " if may_touch and style.chance(0.5) else style.sign("*")
        own += ("" if is_run and before != after and len(each) == 2 else beside) + after
    return own, OPEN if level == OPEN else PRODUCT


def binder_text(op, over, body, style):
    names = [state(v, style) for v in over]
    is_short = all(len(variable(v)) == 1 for v in over)
    is_plain = op == "sum" or ranging(body).issuperset(over)
    if not is_short or (is_plain and not style.latex and style.chance(0.5)):
        return f"{op}({', '.join(names)}, {term_text(body, style)})", ATOM
    index = names[0] if len("".join(names)) == 1 else f"{{{','.join(names)}}}"
    own, level = bound(body, style)
    return f"{style.sign(op)}_{index} {own if level >= OPEN else f'({own})'}", OPEN


def barred_text(x, style, do=""):
    """A term that may have a bar. In a moment, a capital is random and a small letter is not."""
    match x:
        case ["P", event, condition]:
            given = barred(style, do, listed(condition, style))
            return f"{style.sign('P')}({listed(event, style)}{given})"
        case ["event", event, condition]:
            given = barred(style, do, condition[1:] and event_text(condition, style, not do))
            return f"{style.sign('P')}({event_text(event, style)}{given})"
        case ["moment", "E", [["value", name]], _] if arguments_of(name):
            return name
        case ["moment", kind, terms, condition]:
            own = ", ".join(term_text(each, replace(style, lower=False)) for each in terms)
            own += barred(style, do, condition[1:] and event_text(condition, style, not do))
            return style.sign(kind) + (
                f"[{own}]" if style.chance(0.3 + 0.5 * (kind == "E")) else f"({own})"
            )
    _, left, right, given, context = x
    fixed = ", ".join(
        f"{variable(v)}={s or state(v, replace(style, lower=True))}" for v, s in context
    )
    bar = barred(style, do, names_text(given, style), fixed)
    if left == right:
        return f"H({names_text(left, style)}{bar})"
    return f"I({names_text(left, style)}; {names_text(right, style)}{bar})"


def bound(x, style):
    """The text of a term, and how tightly it binds."""
    match x:
        case str():
            return number_text(x, style)
        case ["symbol", name]:
            return name, ATOM
        case ["value", name]:
            return state(name, style), ATOM
        case ["P" | "event" | "moment" | "information", *_]:
            return barred_text(x, style), ATOM
        case ["do", body, do]:
            groups = [do] if style.chance(0.5) else [[pair] for pair in do]
            own = ", ".join(f"do({listed(each, replace(style, tight=False))})" for each in groups)
            return barred_text(body, style, own), ATOM
        case ["divergence", p, q]:
            joint = style.random.choice([", ", r" \| " if style.latex else " || "])
            return f"KL({term_text(p, style)}{joint}{term_text(q, style)})", ATOM
        case ["sum", over, body]:
            return binder_text("sum", over, body, style)
        case ["extreme", op, over, body]:
            return binder_text(op, over, body, style)
        case ["add", first, *rest]:
            own = term_text(first, style, SUM if first[0] == "add" else OPEN)
            for each in rest:
                sign, term = ("-", each[1]) if each[0] == "neg" else ("+", each)
                own += f" {sign} {term_text(term, style, OPEN)}"
            return own, SUM
        case ["neg", operand]:
            return f"-{term_text(operand, style, PRODUCT)}", SUM
        case ["mul", *factors]:
            return product_text(factors, style)
        case ["div", top, bottom] if style.latex:
            return rf"\frac{{{term_text(top, style)}}}{{{term_text(bottom, style)}}}", PRODUCT
        case ["div", top, bottom]:
            return f"{term_text(top, style, PRODUCT)} / {term_text(bottom, style, POWER)}", PRODUCT
        case ["pow", base, "2"] if not style.latex and style.chance(0.25):
            return f"{term_text(base, style, ATOM)}²", POWER
        case ["pow", base, exponent]:
            sign = "^" if style.latex else style.random.choice(["^", "**"])
            own = (
                term_text(exponent, style).join("{}")
                if style.latex
                else term_text(exponent, style, ATOM)
            )
            return f"{term_text(base, style, ATOM)}{sign}{own}", POWER
        case [op, *_] if op in SIGNS:
            return f"[{comparison(x, style)}]", ATOM
        case ["max" | "min" as op, ["value", name] as first, *rest] if name in ranging(rest[-1]):
            return bound([op, ["mul", "1", first], *rest], style)
    return f"{style.sign(x[0])}({', '.join(term_text(each, style) for each in x[1:])})", ATOM


def relation_text(claim, style):
    is_fixed = any(x[0] == "information" and ranging(x) for x in terms_in(claim))
    has_copy = any(x[0] in ("sum", "extreme") and PRIME in "".join(x[-2]) for x in terms_in(claim))
    style = replace(style, lower=style.lower or is_fixed or has_copy)
    if claim["kind"] == "relation" and is_between_variables(claim):
        style = replace(style, lower=False)
    if claim.get("unprimed"):
        style = replace(style, lower=False, unprimed=True)
    match claim:
        case {"op": "=", "left": ["P", _, z], "events": [x, y]}:
            sides = f"{listed(x, style)} {style.sign('_|_')} {listed(y, style)}"
            return sides + barred(style, listed(z, replace(style, lower=False)))
    return comparison([claim.get("op", "∝"), claim["left"], claim["right"]], style)


def joined(claim, style):
    is_bare = claim["kind"] in ("independence", "relation") and not claim.get("context")
    own = claim_text(claim, style)
    return own if is_bare and "events" not in claim and style.chance(0.6) else f"({own})"


def claim_text(claim, style):
    match claim:
        case {"kind": "relation" | "proportional"}:
            return relation_text(claim, style)
        case {"graph": graph}:
            return f"{claim['kind']}({graph_text(graph)})"
        case {"kind": "potentials", "left": left, "given": given, "scopes": scopes}:
            whole = ["P", *([[v, None] for v in names] for names in (left, given))]
            lists = (",".join(state(v, style) for v in scope) for scope in scopes)
            each = (
                f"{f}({own})" for f, own in zip(["phi", "psi", "chi", "eta"], lists, strict=False)
            )
            return f"{term_text(whole, style)} = {style.random.choice([' ', ' * ']).join(each)}"
        case {"kind": "not", "denied": denied}:
            return f"{style.sign('not')} {joined(denied, style)}"
        case {"kind": "and", "chain": True, "parts": [first, second]}:
            end = f"{style.sign(second['op'])} {term_text(second['right'], style)}"
            return f"{claim_text(first, style)} {end}"
        case {"kind": "and" | "or" | "implies" | "iff" as kind}:
            sign = style.sign({"implies": "=>", "iff": "<=>"}.get(kind, kind))
            return f" {sign} ".join(joined(each, style) for each in operands(claim))
    left, right, given = (names_text(claim[key], style) for key in ("left", "right", "given"))
    bar = barred(style, given, listed(claim["context"].items(), style))
    return f"{'not ' * (claim['kind'] == 'dependence')}{left} {style.sign('_|_')} {right}{bar}"
