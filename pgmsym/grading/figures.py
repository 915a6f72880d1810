"""The graphs and tables that a question shows."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from pgmsym.display import Picture, html
from pgmsym.display.parts import Heading, Part
from pgmsym.display.sharing import shared
from pgmsym.graphs import draw
from pgmsym.logic.names import as_names
from pgmsym.models.core.showing import display_parts
from pgmsym.notation import Graph


@dataclass(frozen=True)
class Figure:
    """A graph, a model, a factor or a data set that a question shows, with its caption and marks.

    Parameters
    ----------
    value : Graph, str, Model, Factor or Dataset
        What to show. Text is read as a graph.
    caption : str, optional
        A heading to put over it.
    observed, deterministic : str or iterable of str, optional
        In a graph, the nodes to shade, and those to outline twice.

    Examples
    --------
    >>> print(Figure("A -> B", observed="B"))
    A -> B
    Observed (shaded): B.
    """

    value: Any
    caption: str = ""
    observed: Any = ()
    deterministic: Any = ()

    def __post_init__(self) -> None:
        value = Graph(self.value) if isinstance(self.value, str) else self.value
        marks = {k: as_names(getattr(self, k), k) for k in ("observed", "deterministic")}
        vars(self).update(value=value, **marks)

    def parts(self) -> list[Part]:
        """List what is shown, in order.

        Returns
        -------
        list
            The caption if there is one, and then pictures, tables and paragraphs.

        Examples
        --------
        >>> Figure("A -> B").parts()
        [A -> B]
        """
        shown: list[Part]
        if isinstance(self.value, Graph):
            shown = [draw(self.value, observed=self.observed, deterministic=self.deterministic)]
        else:
            shown = [part for part in display_parts(self.value) if not isinstance(part, Heading)]
        return [*([Heading(self.caption)] if self.caption else []), *shown]

    def __str__(self) -> str:
        return "\n\n".join(f"{x.word}:" if isinstance(x, Heading) else str(x) for x in self.parts())


def pages(figures: Iterable[Figure]) -> list[str]:
    """Each figure as HTML. In graphs that are related, each node stands at the same place."""
    return [html.page(outlined(parts)) for parts in shared([x.parts() for x in figures])]


def outlined(parts: list[Part]) -> list[Part]:
    """A drawn picture is followed by its edges in words, which a student can copy."""
    drawn = (x for x in parts if isinstance(x, Picture) and x._repr_svg_())
    words = {id(picture): picture.outline for picture in drawn}
    return [y for x in parts for y in ([x, words[id(x)]] if id(x) in words else [x])]
