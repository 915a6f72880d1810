"""A proof as a student writes it: numbered lines, each a statement and its reason."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from pgmsym.errors import InputError
from pgmsym.logic.formulas import Formula, Relation
from pgmsym.notation.grammar import MAX_LENGTH, PERP
from pgmsym.notation.parser import parse_claim, parse_expression

MAX_STEPS = 500
MAX_WIDTH = 2_000
# Each rule, and the ways it is written.
RULES = {
    "given": r"given|assum(?:ed|ptions?)|premises?|hypothes[ie]s",
    "symmetry": r"symm?(?:etry)?",
    "decomposition": r"decomp(?:osition)?",
    "weak_union": r"weak[ _-]*union",
    "contraction": r"contraction",
    "intersection": r"intersection",
    "composition": r"composition",
    "strong_union": r"strong[ _-]*union",
    "transitivity": r"transitivity",
    "separation": r"(?:d[ -]?)?sep(?:aration)?",
    "factorization": r"factori[sz]ation",
    "algebra": r"algebra|chain|product|bayes(?:['’]s?)?|sum(?:ming)?(?: out| over)?|total"
    r"|cancel(?:l?ing|lation)?|substitut(?:ion|ing)"
    r"|marginali[sz](?:ation|ing)|rearrang(?:e|ing)|simplify(?:ing)?|normali[sz]ation",
    "definition": r"def(?:inition|n)?",
    "independence": r"independence",
}
# These are read only so that a line which uses one gets its counterexample.
UNSOUND = ("composition", "strong_union", "transitivity")
_FILLER = (
    r"by|from|using|since|because|via|with|and|then|on|of|to|in|into|the|lines?|steps?|rules?|axioms?|theorem|law|applied|twice"
    r"|conditional|conditioning|probability|positivity|positive|obvious(?:ly)?|clear(?:ly)?|trivial(?:ly)?|qed"
)
_WORD = re.compile(rf"(?<![\w'])(?:{'|'.join(RULES.values())}|{_FILLER})(?!\w)", re.IGNORECASE)
_SURELY_A_REASON = (
    r"(?:by|from|using|since|because)\s|(?:given|assumption)\W*$"
    r"|(?i:symmetry|decomposition|weak[ _-]*union|contraction|intersection)\b"
)
_NUMBERS = re.compile(r"(?:\s\s|\t)\s*[(\[]?\d[\d,&\s]*[)\]]?\.?$|\s[(\[]\d[\d,&\s]*[)\]]\.?$")
_LABEL = re.compile(
    r"(?:[(\[](\d{1,6})[)\]][.:]?|(?:line |step )?(\d{1,6})(?:\.(?!\d)|[):]))\s*", re.IGNORECASE
)
_HEADER = re.compile(
    r"(assume|assuming|given|suppose|prove|show|goal|claim)(?:\s*:|\s+that\b|\s+(?=[\w(]))\s*",
    re.IGNORECASE,
)
_POSITIVE = re.compile(r"(?:p is )?positiv(?:e|ity)|p\s*>\s*0", re.IGNORECASE)
_OPENER = re.compile(r"^(?:so|thus|hence|therefore|then),?\s+(?=[\w(])", re.IGNORECASE)
_SUM = re.compile(r"[Ss][Uu][Mm]\s*\(")  # With its bracket, the word is part of a statement.
_IDLE = re.compile(r"(?:#.*|proof[.:]?|q\.?e\.?d\.?|[∎□]|)", re.IGNORECASE)


@dataclass(frozen=True)
class WrittenStep:
    """One statement, or one link of a chain of equalities."""

    label: str  # The number of its line. The links of a chain share one.
    row: int  # Where it is in the text.
    claim: Formula
    rules: frozenset[str]
    cites: tuple[str, ...]  # Labels of lines.
    uses: tuple[Formula, ...]  # Independences written out in the reason.
    continues: bool  # Does it start with "=", where the step before left off?


@dataclass(frozen=True)
class WrittenProof:
    steps: tuple[WrittenStep, ...]
    goal: Formula | None
    assuming: tuple[Formula, ...]
    positive: bool


def parse_proof(text: str) -> WrittenProof:
    """
    >>> (step,) = parse_proof("2. A _|_ B | C, D   (weak union, 1)").steps
    >>> step.label, str(step.claim), sorted(step.rules), step.cites
    ('2', 'A _|_ B | C, D', ['weak_union'], ('1',))
    """
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        raise InputError(f"A proof is text of up to {MAX_LENGTH:,} characters.")
    proof = WrittenProof((), None, (), False)
    for row, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        try:
            proof = _with_line(proof, line.strip(), row)
        except InputError as error:
            raise InputError(f"In row {row} of the proof: {error}") from None
    if not proof.steps:
        raise InputError(
            "The proof has no steps. Write lines such as: 2. A _|_ B | C   by decomposition from 1"
        )
    return proof


def _with_line(proof: WrittenProof, line: str, row: int) -> WrittenProof:
    if len(line) > MAX_WIDTH or len(proof.steps) > MAX_STEPS:
        raise InputError(
            f"The limits are {MAX_STEPS} steps, and {MAX_WIDTH:,} characters in a row."
        )
    if _IDLE.fullmatch(line):
        return proof
    if (header := _HEADER.match(line)) and not re.match(PERP, line[header.end() :]):
        return _with_header(proof, header[1].lower(), line[header.end() :].rstrip("."))
    numbered = _LABEL.match(line)
    body = _OPENER.sub("", line[numbered.end() if numbered else 0 :])
    label = str(int(numbered[1] or numbered[2])) if numbered else ""
    if label and any(step.label == label for step in proof.steps):
        raise InputError(f"Two lines have the number {label}.")
    before = proof.steps[-1] if proof.steps else None
    continues = body.startswith("=")
    if continues:
        if before is None or not isinstance(before.claim, Relation) or before.claim.op != "=":
            raise InputError("It starts with =, but the row before is not an equality.")
        body, label = f"{before.claim.right} {body}", label or before.label
    claims, reason = _split(body)
    rules, cites, uses = _reason(reason)
    steps = [
        WrittenStep(label or f"in row {row}", row, claim, rules, cites, uses, continues or i > 0)
        for i, claim in enumerate(claims)
    ]
    return replace(proof, steps=(*proof.steps, *steps))


def _with_header(proof: WrittenProof, word: str, rest: str) -> WrittenProof:
    if word in ("prove", "show", "goal", "claim"):
        if proof.goal is not None:
            raise InputError("The proof has two goals.")
        return replace(proof, goal=parse_claim(rest))
    for part in _outside_brackets(rest, r";|\sand\s"):
        if _POSITIVE.fullmatch(part.strip()):
            proof = replace(proof, positive=True)
        else:
            proof = replace(proof, assuming=(*proof.assuming, parse_claim(part)))
    return proof


def _open_brackets(text: str, at: int) -> int:
    return text.count("(", 0, at) - text.count(")", 0, at)


def _outside_brackets(text: str, separator: str) -> list[str]:
    cuts = [m for m in re.finditer(separator, text) if _open_brackets(text, m.start()) == 0]
    ends = zip([0, *(m.end() for m in cuts)], [*(m.start() for m in cuts), len(text)], strict=True)
    return [text[start:end] for start, end in ends]


def _claims(text: str) -> list[Formula]:
    """One claim, or the links of ``a = b = c``."""
    sides = [] if re.search(PERP, text) else _outside_brackets(text, r"(?<![<>!=])==?(?!=)")
    if len(sides) < 3:
        return [parse_claim(text)]
    read = list(map(parse_expression, sides))
    return [Relation(a, "=", b) for a, b in pairwise(read)]


def _split(body: str) -> tuple[list[Formula], str]:
    """The reason starts at the first of its words before which there stands a whole claim."""
    first: InputError | None = None
    for at in (each for each in _starts(body) if not _is_a_name(body, each)):
        try:
            return _claims(body[:at].rstrip(" \t\xa0([{,;:.#%-–—")), body[at:]
        except InputError as error:
            first = first or error
    raise first or InputError("There is no statement.")


def _is_a_name(body: str, at: int) -> bool:
    """A variable may be called Total or Law. After a bar or a comma, such a word is one."""
    before = body[:at].rstrip(" \t({\\")
    if at == len(body) or re.match(_SURELY_A_REASON, body[at:]):
        return False
    return bool(re.search(r"(?:[|∣,]|\\mid|\\vert)$", before))


def _starts(body: str) -> Iterator[int]:
    words = (m.start() for m in _WORD.finditer(body) if not _SUM.match(body, m.start()))
    yield from [at for at in words if _open_brackets(body, at) <= 1][:20]
    if numbers := _NUMBERS.search(body):
        yield numbers.start()
    yield len(body)


def _reason(text: str) -> tuple[frozenset[str], tuple[str, ...], tuple[Formula, ...]]:
    uses, words = [], []
    for part in re.split(r";|\b(?:by|and|using|since|because|from|with)\b", text):
        if re.search(PERP, part):
            lead = r"^\W*(?:the\s+)?(?:(?:conditional )?independence|assumption)\s+"
            written = re.sub(lead, "", part.strip())
            written = written.rstrip(" .,]")
            closes_reason = _open_brackets(written, len(written)) < 0
            uses.append(parse_claim(written[:-1] if closes_reason else written))
        else:
            words.append(part)
    summing = r"(?i)\b(summing|sum|marginali[sz]ing) (?:out|over) [^\s,)\]]+(?:, ?[^\W\d]\w*)*"
    rest = re.sub(summing, r"\1", " ".join(words))
    if stray := re.search(r"[^\W\d]\w*", _WORD.sub(" ", rest)):
        known = ", ".join(name.replace("_", " ") for name in RULES if name not in UNSOUND)
        raise InputError(
            f"The reason has the word {stray[0]!r}. A reason names earlier lines, and rules: "
            f"{known}."
        )
    rules = (name for name, x in RULES.items() if re.search(rf"(?i)(?<!\w)(?:{x})(?!\w)", rest))
    cited = tuple(number.lstrip("0") or "0" for number in re.findall(r"[0-9]+", rest))
    return frozenset(rules), cited, tuple(uses)
