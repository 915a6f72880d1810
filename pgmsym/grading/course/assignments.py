"""An assignment holds each student's questions as data, so that they never change."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path

from pgmsym.errors import CertificateError, InputError
from pgmsym.formats.files import read_json
from pgmsym.formats.stored import require_version
from pgmsym.grading.authoring import ID
from pgmsym.grading.course.rosters import Student
from pgmsym.grading.kinds import PropertyTest
from pgmsym.grading.questions import Question
from pgmsym.grading.storage import question_from
from pgmsym.jsondata import Unchecked, members, position, typed

FORMAT = "pgmsym assignment"
VERSION = 2  # It adds the keys in ADDED. A file that needs none of them is of version 1.
ADDED = ("install", "first_title", "sources", "dropped", "reweighted", "read_only", "redrawn")


@dataclass(frozen=True)
class Problem:
    id: str
    title: str
    points: float
    reweighted: bool = False  # Whether its points were ever changed.
    read_only: bool = False  # In a hand-out for practice: to mark it would take its solution.
    redrawn: bool = False  # Whether a student may have answered a question that was replaced.


@dataclass(frozen=True)
class Paper:
    """One student's share. Its token is in their hand-outs, and cannot be guessed."""

    student: Student
    token: str
    questions: Mapping[str, str]  # The JSON of each, by the problem's id.


@dataclass(frozen=True)
class Assignment:
    title: str
    problems: tuple[Problem, ...] = ()
    papers: tuple[Paper, ...] = ()
    marks: bool = False  # Whether a self-check marks an answer, or only reads it.
    hints: bool = False
    seal: str = ""  # Tells whether a secret is the same as before. The secret is not stored.
    install: str = ""  # Where a notebook gets pgmsym from.
    first_title: str = ""  # The title that the variants were drawn under, if it has changed.
    sources: Mapping[str, str] = field(default_factory=dict)  # A digest of each file of exercises.
    dropped: Mapping[str, float] = field(default_factory=dict)  # The points that each one had.

    @property
    def points(self) -> float:
        return sum(problem.points for problem in self.problems)

    @property
    def runs_code(self) -> bool:
        texts = (paper.questions[x.id] for paper in self.papers[:1] for x in self.problems)
        return any(isinstance(question_of(text).kind, PropertyTest) for text in texts)


@lru_cache(maxsize=256)
def question_of(text: str) -> Question:
    return question_from(json.loads(text))


def assignment_data(assignment: Assignment) -> Unchecked:
    """A question that several students share is written once."""
    numbers: dict[str, int] = {}
    students = [
        asdict(paper.student)
        | {"token": paper.token}
        | {
            "questions": {
                k: numbers.setdefault(x, len(numbers)) for k, x in paper.questions.items()
            }
        }
        for paper in assignment.papers
    ]
    problems = [_without_defaults(asdict(problem)) for problem in assignment.problems]
    data = _without_defaults(
        {
            "format": FORMAT,
            "version": 1,
            "title": assignment.title,
            "marks": assignment.marks,
            "hints": assignment.hints,
            "seal": assignment.seal,
            "install": assignment.install,
            "first_title": assignment.first_title,
            "sources": dict(assignment.sources),
            "dropped": dict(assignment.dropped),
            "problems": problems,
            "students": students,
            "questions": [json.loads(text) for text in numbers],
        }
    )
    is_new = any(key in each for each in (data, *problems) for key in ADDED)
    return data | {"version": VERSION if is_new else 1}


def _without_defaults(data: dict[str, Unchecked]) -> dict[str, Unchecked]:
    return {key: value for key, value in data.items() if value or key not in ADDED}


def assignment_from(data: Unchecked) -> Assignment:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("This is not an assignment that pgmsym assign wrote.")
    require_version(data, VERSION)
    keys = (
        "format",
        "version",
        "title",
        "marks",
        "hints",
        "seal",
        "problems",
        "students",
        "questions",
    )
    try:
        _, _, title, marks, hints, seal, listed, students, questions, *added = members(
            data, "the file", *keys, install="", first_title="", sources={}, dropped={}
        )
        texts = [json.dumps(each) for each in typed(questions, list, "the questions")]
        problems = tuple(map(_problem, typed(listed, list, "the problems")))
        papers = tuple(_paper(x, problems, texts) for x in typed(students, list, "the students"))
        options = typed(marks, bool, "marks"), typed(hints, bool, "hints"), typed(seal, str, "seal")
        install, first_title = (typed(each, str, "a setting") for each in added[:2])
        sources, dropped = (typed(each, dict, "a setting") for each in added[2:])
        own = typed(title, str, "the title"), problems, papers
        return Assignment(*own, *options, install, first_title, sources, dropped)
    except CertificateError as error:
        raise InputError(f"The assignment is damaged: {error}.") from None


def read_assignment(path: Path) -> Assignment:
    file = path / "assignment.json" if path.is_dir() else path
    data = read_json(file)
    try:
        return assignment_from(data)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None


def _problem(data: Unchecked) -> Problem:
    id, title, points, *flags = members(
        data, "a problem", "id", "title", "points", reweighted=False, read_only=False, redrawn=False
    )
    if (
        not ID.fullmatch(typed(id, str, "an id"))
        or type(points) not in (int, float)
        or not 0 <= points < 10**6
    ):
        raise CertificateError(f"the problem {id[:60]!r} has a bad id or bad points")
    return Problem(
        id, typed(title, str, "a title"), points, *(typed(x, bool, "a flag") for x in flags)
    )


def _paper(data: Unchecked, problems: Sequence[Problem], texts: Sequence[str]) -> Paper:
    *words, numbers = members(data, "a student", "id", "name", "email", "token", "questions")
    id, name, email, token = (typed(each, str, "a student's details") for each in words)
    for problem in (x for x in problems if x.id not in typed(numbers, dict, "questions")):
        raise CertificateError(f"{id} has no variant of {problem.id}")
    pairs = typed(numbers, dict, "questions").items()
    return Paper(
        Student(id, name, email),
        token,
        {k: texts[position(i, len(texts), "a question")] for k, i in pairs},
    )
