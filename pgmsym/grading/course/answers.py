"""The answers in a plain file, a saved notebook or an export of one. Nothing in it is run.

An answer is what follows a line ``%%answer ID``, up to the next question or the end of its cell.
All else that a student typed is kept as *stray* text, since it may be an answer too.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from pgmsym.errors import InputError
from pgmsym.grading.course.notebooks import exported_cells, notebook_cells
from pgmsym.grading.questions import MOST_CHARACTERS, OURS

MOST_BYTES = 16 * 2**20
MOST_ANSWERS = 1_000
PACKED = "#="  # Starts each line that carries the questions, for a self-check.
STAMP = "pgmsym-paper-"
PROMPT = f"{OURS} Write your answer below."
FOOTER = f"{OURS} A self-check needs the lines with {PACKED}."
ROOM = '<div class="room"></div>'  # Left for an answer, on the sheet for printing.
ANYWHERE = ""  # In place of an id, for stray text that is under no question.
_START = re.compile(r"(?i)\s*%%?[ \t]*answers?\b[ \t:]*([\w-]*)[ \t:]*(.*)")
_RULE = re.compile(rf"\s*{OURS} -{{20,}}\s*")
_SET_UP = re.compile(
    rf'# Keep this cell.*|[%!]pip .*|from pgmsym\.grading import start|start\("""|"""\)|{PACKED} .*'
)


@dataclass(frozen=True)
class Answers:
    texts: Mapping[str, tuple[str, ...]]  # For each id, the different answers that are not blank.
    strays: Mapping[str, tuple[str, ...]]  # Other text, by the id of the question that it is under.
    packed: str
    questions: Mapping[str, str] = field(default_factory=dict)  # As they stand in the file.


def own_text(text: str) -> str:
    """Give the text without the lines that the hand-out put there."""
    lines = (x for x in text.split("\n") if not x.lstrip().startswith((OURS, PACKED)))
    return "\n".join(lines).rstrip().lstrip("\n")[: MOST_CHARACTERS + 1]


def tokens_in(text: str) -> frozenset[str]:
    """Find the tokens of hand-outs, even where an export has escaped the dashes before them."""
    return frozenset(re.findall(r"paper\S{1,12}?([0-9a-f]{20})(?![0-9a-f])", text))


def read_answers(text: str, name: str) -> Answers:
    """Tell the kind of file by what it holds. All that an export holds counts as stray."""
    exported = None if (cells := notebook_cells(text, name)) else exported_cells(text)
    texts = exported or cells or [text]
    found = _answers([re.sub("[\0\ud800-\udfff]", "\ufffd", x) for x in texts])
    if len(found.texts) > MOST_ANSWERS:
        raise InputError(f"{name} has more than {MOST_ANSWERS:,} answers, the limit.")
    if exported is None:
        return found
    note = f"({name} is an export, which may not show every answer.)"
    return Answers(dict.fromkeys(found.texts, ()), {**found.texts, ANYWHERE: (note,)}, found.packed)


def _answers(cells: Iterable[str]) -> Answers:
    """Go through the lines, and put each in the answer or the stray passage that is open."""
    texts, strays = dict[str, list[list[str]]](), dict[str, list[list[str]]]()
    id, packed = ANYWHERE, list[str]()
    waiting = list[list[str]]()  # Passages under a question whose line %%answer is still to come.
    questions, shown = dict[str, str](), list[str]()

    def stray() -> list[str]:
        (strays.setdefault(id, []) if id else waiting).append(passage := list[str]())
        return passage

    def next_question() -> None:
        nonlocal id
        strays.setdefault(ANYWHERE, []).extend(waiting)
        id = ANYWHERE
        waiting.clear()
        shown.clear()

    for cell in cells:
        if cell.startswith(("<div><h1>", "<div><h2>")):  # The hand-out's own text, in a notebook.
            next_question()
            page, _, cell = cell.rpartition("</div>")
            shown.append(page)
        passage, in_answer = stray(), False
        for line in cell.split("\n"):
            if start := _START.fullmatch(line):
                id, in_answer = start[1][:80].lower().replace("_", "-"), True
                strays.setdefault(id, []).extend(waiting)
                waiting.clear()
                questions.setdefault(id, "\n".join(shown))
                shown.clear()
                (texts if id else strays).setdefault(id, []).append(passage := [start[2]])
            elif _RULE.fullmatch(line) or line.strip() == FOOTER:
                if line.strip() != FOOTER:
                    next_question()
                passage, in_answer = stray(), False
            elif _SET_UP.fullmatch(line.strip()) and (not in_answer or line.startswith(PACKED)):
                packed += re.findall(rf"^{PACKED} (\S+)", line.strip())
            elif not line.lstrip().startswith(OURS):
                passage.append(line)
            elif in_answer:  # Typed on a line of the hand-out's comments.
                stray().append(line.strip().removeprefix(PROMPT).removeprefix(OURS))
            else:
                shown.append(line.strip().removeprefix(OURS))
    next_question()
    kept = {id: found for id, passages in strays.items() if (found := _distinct(passages))}
    answers = {id: _distinct(each) for id, each in texts.items()}
    return Answers(answers, kept, "".join(packed), questions)


def _distinct(passages: Iterable[list[str]]) -> tuple[str, ...]:
    texts = (own_text("\n".join(lines)) for lines in passages)
    return tuple(dict.fromkeys(text for text in texts if text.strip()))
