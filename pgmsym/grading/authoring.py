"""An exercise, and how to find those in a folder."""

import inspect
import re
import runpy
import traceback
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any

from pgmsym.display import html
from pgmsym.errors import InputError
from pgmsym.formats.files import PathLike, as_path
from pgmsym.grading.marks import Mark
from pgmsym.grading.questions import Question

MOST_DRAWS = 2_000
ID = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")


@dataclass(frozen=True, repr=False)
class Exercise:
    """An exercise, which draws a `Question` for each seed. The decorator `exercise` makes one.

    Parameters
    ----------
    id : str
        Up to 60 small letters, digits and dashes.
    title : str
        The heading that students see.
    make : callable
        Gives the `Question`. If it takes a ``random.Random``, each seed draws a variant. It may
        then return None for a draw that will not do, and is called again.
    stars : int, optional
        The difficulty: 1, 2 or 3.
    chapter : int, optional
        Its chapter of the book, or 0 for none.

    Examples
    --------
    >>> from pgmsym.grading import Number
    >>> Exercise("two-coins", "Two coins", lambda: Question("Find P(two heads).", Number("1/4")))
    <Exercise two-coins: Two coins (*)>
    """

    id: str
    title: str
    make: Callable[..., Question | None]
    stars: int = 1
    chapter: int = 0

    def __post_init__(self) -> None:
        if not ID.fullmatch(self.id) or len(self.id) > 60:
            raise InputError(
                f"An id is short, with small letters, digits and dashes, not {self.id!r}."
            )
        if self.stars not in (1, 2, 3):
            raise InputError(f"{self.id} must have 1, 2 or 3 stars, not {self.stars!r}.")

    @property
    def varies(self) -> bool:
        """Whether the question depends on the seed.

        Examples
        --------
        >>> from pgmsym.grading import Number
        >>> Exercise("die", "A die", lambda: Question("Find P(6).", Number("1/6"))).varies
        False
        """
        return bool(inspect.signature(self.make).parameters)

    def variant(self, seed: int | str = 0) -> Question:
        """Draw the question for a seed.

        Parameters
        ----------
        seed : int or str, optional
            The same seed gives the same question, in every process.

        Returns
        -------
        Question
            The variant, with its solution.

        Examples
        --------
        >>> from pgmsym import exercises
        >>> exercises.get("blanket-of-a-node").variant(seed=0).solution
        'A; C; E'
        """
        arguments = [Random(f"{self.id} {seed}")] if self.varies else []
        for _ in range(MOST_DRAWS if arguments else 1):
            if isinstance(question := self.make(*arguments), Question):
                return question
        raise InputError(f"The exercise {self.id} gave no Question for the seed {seed}.")

    def check(self, answer: object, seed: int | str = 0) -> Mark:
        """Mark an answer to one variant.

        Parameters
        ----------
        answer : object
            Text, or a value such as a number, a set or a graph.
        seed : int or str, optional
            Which variant it answers.

        Returns
        -------
        Mark
            True only if the answer is right.

        Examples
        --------
        >>> from pgmsym import exercises
        >>> exercises.get("blanket-of-a-node").check("A, C, E", seed=0)
        Right.
        """
        return self.variant(seed).check(answer)

    def assert_right(self, answer: object, seed: int | str = 0) -> None:
        """Assert that an answer to one variant is right, for a test in otter or nbgrader.

        Parameters
        ----------
        answer : object
            Text, or a value such as a number, a set or a graph.
        seed : int or str, optional
            Which variant it answers.

        Raises
        ------
        AssertionError
            With the feedback, unless the answer is right.

        Examples
        --------
        >>> from pgmsym import exercises
        >>> exercises.get("blanket-of-a-node").assert_right({"A", "C", "E"}, seed=0)
        """
        self.variant(seed).assert_right(answer)

    @property
    def heading(self) -> str:
        """The title, with the stars.

        Examples
        --------
        >>> from pgmsym.grading import Number
        >>> Exercise("die", "A die", lambda: Question("Find P(6).", Number("1/6")), stars=2).heading
        'A die (**)'
        """
        return f"{self.title} ({'*' * self.stars})"

    def __repr__(self) -> str:
        return f"<Exercise {self.id}: {self.heading}>"

    def __str__(self) -> str:
        return f"{self.heading}\n\n{self.variant()}"

    def _repr_html_(self) -> str:
        return f"<h3>{html.text(self.heading)}</h3>\n{self.variant()._repr_html_()}"


def exercise(
    title: str, *, stars: int = 1, chapter: int = 0
) -> Callable[[Callable[..., Question | None]], Exercise]:
    """Decorate a function that gives a `Question`, to make an `Exercise` of it.

    Parameters
    ----------
    title : str
        The heading that students see.
    stars : int, optional
        The difficulty: 1, 2 or 3.
    chapter : int, optional
        Its chapter of the book, or 0 for none.

    Returns
    -------
    callable
        The decorator. The exercise's id is the function's name, with dashes for underscores.

    Examples
    --------
    >>> from pgmsym.grading import Number
    >>> @exercise("All heads")
    ... def all_heads(random):
    ...     n = random.randint(2, 9)
    ...     return Question(f"Toss {n} fair coins. Find P(all heads).", Number(f"1/2^{n}"))
    >>> all_heads
    <Exercise all-heads: All heads (*)>
    """
    return lambda make: Exercise(make.__name__.replace("_", "-"), title, make, stars, chapter)


def by_id(values: Iterable[Any]) -> dict[str, Exercise]:
    found: dict[str, Exercise] = {}
    for each in (x for x in values if isinstance(x, Exercise)):
        if found.setdefault(each.id, each) is not each:
            raise InputError(f"Two exercises have the id {each.id}. Rename one.")
    return found


def load_exercises(path: PathLike) -> Mapping[str, Exercise]:
    """Run Python files of your own, and collect the exercises that they define.

    Parameters
    ----------
    path : str or path
        One file, or a folder whose ``.py`` files are all run.

    Returns
    -------
    mapping of str to Exercise
        The exercises, by id.

    Raises
    ------
    InputError
        If a file does not run, two exercises have one id, or there is no exercise.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> source = "from pgmsym.exercises import get; mine = get('blanket-of-a-node')"
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "mine.py").write_text(source)
    ...     list(load_exercises(folder))
    ['blanket-of-a-node']
    """
    given, values = as_path(path, "load_exercises"), list[Any]()
    files = sorted(given.glob("*.py")) if given.is_dir() else [given]
    for file in files:
        try:
            values += runpy.run_path(str(file)).values()
        except Exception as error:
            raise InputError(f"{file} does not run: {where(error, str(file))}") from error
    if not (found := by_id(values)):
        raise InputError(f"There is no Exercise in {given}.")
    return found


def where(error: BaseException, file: str) -> str:
    """An error in an author's code, with its last line in their file."""
    lines = [x.lineno for x in traceback.extract_tb(error.__traceback__) if x.filename == file]
    return f"{f'line {lines[-1]}: ' if lines else ''}{type(error).__name__}: {error}"
