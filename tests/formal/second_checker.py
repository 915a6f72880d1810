"""The way from a certificate in JSON to the checker that is proved sound in book/formal.

This numbers the names and labels, and checks those parts of the format that soundness does not rest
on. It is written from the manual, and imports nothing from pgmsym.
"""

import json
import subprocess
from collections import defaultdict
from itertools import count
from pathlib import Path

from jsonschema import Draft202012Validator, ValidationError, validators
from table_checks import valid_tables

ACCEPT, REFUSE, OUT_OF_SCOPE = "accept", "refuse", "out of scope"
RULES = ("assumption", "have", "graphoid", "sum_out", "split")
MANUAL = Path(__file__).parents[2] / "book" / "manual"
COPY_MARK = "@′"
LABEL_BITS = 64
ZERO = ("nonnegative", "nonpositive")


def answers(certificates, executable):
    """The answer to each certificate, from one run of the extracted checker."""
    found = [first_answer(certificate) for certificate in certificates]
    lines = [line_of(each) for each, answer in zip(certificates, found, strict=True) if not answer]
    run = subprocess.run(
        [executable], input="".join(lines), capture_output=True, text=True, check=True, timeout=600
    )
    replies = iter(run.stdout.split())
    return [answer or next(replies) for answer in found]


def first_answer(certificate):
    """The answer, if it is known without the extracted checker."""
    if not in_scope(certificate):
        return OUT_OF_SCOPE
    try:
        return None if SCHEMA.is_valid(certificate) and valid_format(certificate) else REFUSE
    except RecursionError:  # The manual lets a checker give up, which says nothing either way.
        return OUT_OF_SCOPE


# The scope


def field(data, key):
    return data.get(key) if isinstance(data, dict) else None


def items(data, key):
    return found if isinstance(found := field(data, key), list) else []


def steps_of(holder):
    """The steps of a certificate's proof, with those of its lemmas."""
    for step in items(holder, "proof"):
        yield step
        yield from steps_of(step)


def lemmas_of(certificate):
    return [field(step, "claim") for step in steps_of(certificate) if field(step, "rule") == "have"]


def has_zero_symbol(model):
    """Such a model is valid only if its entries are defined, which takes the whole arithmetic."""
    symbols = found if isinstance(found := field(model, "symbols"), dict) else {}
    return any(all(x in items(symbols, name) for x in ZERO) for name in symbols)


def in_scope(certificate):
    """Whether the kinds and the rules are those that the checker knows, right or wrong."""
    statement = field(certificate, "statement")
    model = field(statement, "model")
    claims = [field(statement, "claim"), *lemmas_of(certificate)]
    return (
        field(certificate, "version") == 2
        and "proof" in certificate
        and (model is None or field(model, "kind") == "discrete")
        and not has_zero_symbol(model)
        and all(field(claim, "kind") == "independence" for claim in claims)
        and all(field(f, "kind") in ("independence", "imap") for f in items(statement, "assuming"))
        and all(field(step, "rule") in RULES for step in steps_of(certificate))
    )


# The format

FITS = {}


def remembered_reference(validator, reference, instance, schema):
    """The keyword `$ref`, which looks only once at a part that many certificates share."""
    key = reference, repr(instance)
    if key not in FITS:
        follow = Draft202012Validator.VALIDATORS["$ref"]
        FITS[key] = not any(follow(validator, reference, instance, schema))
    if not FITS[key]:
        yield ValidationError(f"This does not fit {reference}.")


# To JSON Schema, 1.0 is an integer. To the manual, it is not.
TYPES = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int)
SCHEMA = validators.extend(
    Draft202012Validator, {"$ref": remembered_reference}, type_checker=TYPES
)(json.loads((MANUAL / "certificate-2.schema.json").read_text(encoding="utf-8")))


def distinct(values):
    return len(set(values)) == len(values)


def names_in(formula):
    if formula["kind"] == "imap":
        return formula["graph"]["nodes"]
    return [*formula["left"], *formula["right"], *formula["given"], *formula.get("context", {})]


def formulas_of(statement):
    return [statement["claim"], *statement.get("assuming", [])]


def valid_format(certificate):
    """What the manual asks beyond the schema, apart from all that the extracted checker checks."""
    statement = certificate["statement"]
    model = statement["model"]
    formulas = formulas_of(statement) + lemmas_of(certificate)
    return (
        type(certificate["version"]) is int
        and not any(COPY_MARK in name for formula in formulas for name in names_in(formula))
        and (model is None or valid_model(model, statement.get("any_states", False)))
    )


def valid_model(model, any_states):
    names = [variable["name"] for variable in model["variables"]]
    factors = [factor for block in model["blocks"] for factor in block["factors"]]
    tables = [factor for factor in factors if "rows" in factor]
    states = [state for variable in model["variables"] for state in variable["states"]]
    return (
        distinct(names)
        and all(state.bit_length() <= LABEL_BITS for state in states if type(state) is int)
        and not any(COPY_MARK in name or name in model["symbols"] for name in names)
        and all(distinct(labels_of(variable)) for variable in model["variables"])
        and not (any_states and tables)
        and valid_tables(tables, model)
    )


def labels_of(variable):
    return [str(state) for state in variable["states"]]


# The input of replay.ml


def line_of(certificate):
    return " ".join(map(str, Writer(certificate).numbers)) + "\n"


def listed(write, values):
    return [len(values), *(number for value in values for number in write(value))]


class Writer:
    """A certificate as numbers. A name or a label takes the next number when it is first met."""

    def __init__(self, certificate):
        statement = certificate["statement"]
        self.names = defaultdict(count().__next__)
        self.labels = defaultdict(count().__next__)
        self.most_facts = len(statement.get("assuming", [])) + len(lemmas_of(certificate))
        self.numbers = self.statement(statement) + listed(self.step, certificate["proof"])

    def name(self, name):
        return [self.names[name]]

    def variables(self, names):
        return listed(self.name, names)

    def fact(self, position):
        """Numbers are unary in Coq, so a position that is far out of range is brought nearer."""
        return [min(position, self.most_facts)]

    def statement(self, statement):
        return [
            *([0] if statement["model"] is None else [1, *self.model(statement["model"])]),
            *self.independence(statement["claim"]),
            *listed(self.formula, statement.get("assuming", [])),
            int(statement.get("positive", False)),
            int(statement.get("any_states", False)),
        ]

    def model(self, model):
        """The model comes first, so its variables are numbered by their positions."""
        self.variables([variable["name"] for variable in model["variables"]])
        return [
            *listed(self.states, model["variables"]),
            *self.variables(model["hidden"]),
            *listed(self.block, model["blocks"]),
        ]

    def states(self, variable):
        return listed(lambda label: [self.labels[label]], labels_of(variable))

    def block(self, block):
        scopes = [factor["scope"] for factor in block["factors"]]
        return self.variables(block["heads"]) + listed(self.variables, scopes)

    def independence(self, formula):
        pairs = formula.get("context", {}).items()
        return [
            *self.variables(formula["left"]),
            *self.variables(formula["right"]),
            *self.variables(formula["given"]),
            *listed(lambda pair: [self.names[pair[0]], self.labels[pair[1]]], pairs),
        ]

    def formula(self, formula):
        if formula["kind"] == "independence":
            return [0, *self.independence(formula)]
        graph = formula["graph"]
        nodes = self.variables(graph["nodes"])
        return [1, *nodes, *listed(self.edge, graph["arrows"]), *listed(self.edge, graph["lines"])]

    def edge(self, ends):
        return [self.names[end] for end in ends]

    def step(self, step):
        match step["rule"]:
            case "assumption":
                parts = self.fact(step["fact"])
            case "have":
                parts = self.independence(step["claim"]) + listed(self.step, step["proof"])
            case "graphoid":
                first, second = map(self.fact, step["facts"])
                parts = [int(step["axiom"] == "intersection"), *first, *second]
            case "sum_out":
                parts = self.variables(step["variables"])
            case "split":
                parts = self.variables(step["side"])
        return [RULES.index(step["rule"]), *parts]
