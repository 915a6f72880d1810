"""Test an exercise itself, before any student meets it."""

import json
from collections.abc import Iterable, Iterator

from pgmsym.errors import InputError
from pgmsym.grading import prose
from pgmsym.grading.authoring import Exercise, where
from pgmsym.grading.kinds.proofs import FreeText
from pgmsym.grading.kinds.properties import PropertyTest
from pgmsym.grading.marks import Outcome
from pgmsym.grading.questions import Question
from pgmsym.grading.storage import question_data, question_from, without_solution

LESS = (Outcome.WRONG, Outcome.PARTLY)


def vet(exercise: Exercise, seeds: Iterable[int | str] = range(20)) -> list[str]:
    r"""Test an exercise, by marking each variant as it would be stored and handed out.

    The solution must get full marks, a blank none, and each mistake less, with its own feedback. No
    guess that takes no thought may pass, and the variants must differ.

    Parameters
    ----------
    exercise : Exercise
        The exercise to test.
    seeds : iterable of int or str, optional
        The variants to draw.

    Returns
    -------
    list of str
        A sentence for each problem. It is empty if there is none.

    Examples
    --------
    >>> from pgmsym.grading import Number
    >>> question = Question("Find P(heads).", Number("1/2"), solution="1/2")
    >>> print(*vet(Exercise("coin", "A coin", lambda: question)), sep="\n")
    seed 0: it needs a solution, a worked solution and a hint
    seed 0: it needs a typical mistake
    seed 0: it is trivial: the guess '1/2' passes
    """
    problems, seen, drawn = [], set[str](), 0
    for seed in seeds:
        drawn += 1
        try:
            data = question_data(exercise.variant(seed))
            if (text := json.dumps(data)) not in seen:
                seen.add(text)
                stored = question_from(json.loads(text))
                problems += [f"seed {seed}: {x}" for x in _problems(stored)]
        except Exception as error:
            problems.append(f"seed {seed}: {where(error, exercise.make.__code__.co_filename)}")
        if not exercise.varies:
            break
    if exercise.varies and len(seen) < min(drawn // 2, 8):
        problems.append(f"{drawn} seeds give only {len(seen)} different variants")
    return problems


def _problems(question: Question) -> Iterator[str]:
    kind = question.kind
    if not (question.solution and question.worked and question.hints):
        yield "it needs a solution, a worked solution and a hint"
    question._repr_html_(), str(question)
    for text in (question.statement, kind.form, question.worked, *question.hints):
        yield from prose.faults(text)
    if question.check("").outcome is not Outcome.BLANK:
        yield "a blank is not marked as one"
    if isinstance(kind, FreeText):
        return
    if not question.mistakes:
        yield "it needs a typical mistake"
    public = question_from(question_data(without_solution(question, "salt", marks=True)))
    syntax = question_from(question_data(without_solution(question, "salt", marks=False)))
    if len(question.solution) > 12 and question.solution in f"{public}\n{public.hints}":
        yield "the solution can be read in the statement or a hint"
    if not (mark := public.check(question.solution)):
        yield f"the solution {question.solution!r} gets: {mark}"
    if syntax.check(question.solution, syntax_only=True).outcome is not Outcome.READ:
        yield "a self-check of syntax cannot read the solution"
    for each in question.mistakes:
        if (mark := public.check(each.answer)).outcome not in LESS or each.why not in mark.feedback:
            yield f"the mistake {each.answer!r} ({each.why}) gets: {mark}"
        elif not isinstance(kind, PropertyTest) and question.check(each.answer) != mark:
            raise InputError("The hand-out and the grader disagree.")
    for guess in kind.guesses():
        if public.check(guess):
            yield f"it is trivial: the guess {guess!r} passes"
