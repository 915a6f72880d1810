"""A question as plain data: whole for the instructor, or without its solution for a student."""

from collections import ChainMap
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from pgmsym.errors import InputError
from pgmsym.formats.stored import from_data, to_data
from pgmsym.grading.figures import Figure
from pgmsym.grading.keys import Key
from pgmsym.grading.kinds.base import OWN_KINDS, Kind, with_keys
from pgmsym.grading.kinds.properties import PropertyTest
from pgmsym.grading.questions import Mistake, Question
from pgmsym.jsondata import Unchecked
from pgmsym.notation import Graph

# The names of these classes and of their fields are the file format.
_PARTS = {each.__name__: each for each in (Question, Mistake, Figure, Key)}
CLASSES = ChainMap[str, Any](_PARTS, OWN_KINDS)  # Not a copy: some kinds load after this module.


def question_data(value: Any) -> Unchecked:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, tuple | list):
        return [question_data(each) for each in value]
    if isinstance(value, Mapping):
        return {"mapping": {key: question_data(each) for key, each in value.items()}}
    if isinstance(value, Graph) and not value.latent:
        return {"graph": str(value)}
    if not isinstance(value, Kind | Question | Mistake | Figure | Key):
        return {"value": to_data(value)}
    if not is_dataclass(value) or CLASSES.get(type(value).__name__) is not type(value):
        raise InputError(
            f"A {type(value).__name__} is not one of pgmsym's own, so cannot be stored."
        )
    parts = {each.name: question_data(getattr(value, each.name)) for each in fields(value)}
    return {"type": type(value).__name__, **parts}


def _read(data: Unchecked) -> Any:
    match data:
        case list():
            return tuple(map(_read, data))
        case {"type": name, **parts}:
            return CLASSES[name](**{str(key): _read(each) for key, each in parts.items()})
        case {"mapping": mapping}:
            return {key: _read(each) for key, each in mapping.items()}
        case {"graph": str(text)}:
            return Graph(text)
        case {"value": value}:
            return from_data(value)
    return data


def question_from(data: Unchecked) -> Question:
    try:
        if isinstance(question := _read(data), Question):
            return question
    except (KeyError, TypeError, AttributeError, ValueError, RecursionError) as error:
        raise InputError(f"A stored question is damaged: {error!r}.") from None
    raise InputError("A stored question is damaged.")


def without_solution(question: Question, salt: str, *, marks: bool) -> Question:
    """Seal a question's keys. Unless it is to give `marks`, keep only what reads an answer."""
    if not marks:
        kind = question.kind.for_reading()
        return replace(question, kind=kind, solution="", worked="", mistakes=Key({}))
    kind = with_keys(question.kind, lambda key: key.sealed(salt))
    advice = question._advice.sealed(salt)
    return replace(question, kind=kind, solution="", worked="", mistakes=advice)


def needs_its_solution(question: Question) -> bool:
    """Say whether what marks this question is itself a solution that the question does not show."""
    own: Any = question.kind
    if isinstance(own, PropertyTest):
        return True
    held = (getattr(own, each.name) for each in fields(own))
    texts = (str(graph) for x in held if isinstance(graph := getattr(x, "graph", x), Graph | str))
    shown = str(question)
    return any(text not in shown and question.check(text) for text in texts)
