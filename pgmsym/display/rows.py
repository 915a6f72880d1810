"""Several values side by side."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape

from pgmsym.display import html
from pgmsym.display.parts import Part
from pgmsym.display.picture import Picture
from pgmsym.display.sharing import shared
from pgmsym.display.text import indented


@dataclass(frozen=True, repr=False)
class Row:
    items: tuple[tuple[str, object], ...]

    def __str__(self) -> str:
        return "\n\n".join(f"{caption}\n{indented(str(value))}" for caption, value in self.items)

    __repr__ = __str__

    def _repr_html_(self) -> str:
        pages = shared([_repr_parts_(value) for _, value in self.items])
        figures = (
            f'<figure style="margin:0;max-width:100%">{html.page(page) if page else _shown(value)}'
            f"<figcaption>{html.text(caption)}</figcaption></figure>"
            for (caption, value), page in zip(self.items, pages, strict=True)
        )
        frames = {page[0].frame if page and isinstance(page[0], Picture) else () for page in pages}
        level = len(frames) == 1 and all(frames)  # Then a long caption must not lift its picture.
        style = "display:flex;flex-wrap:wrap;gap:1em 2.5em;align-items:flex-"
        style += "start" if level else "end"
        return f'<div class="pgmsym-row tex2jax_ignore" style="{style}">{"".join(figures)}</div>'


def _repr_parts_(value: object) -> list[Part]:
    """The parts of a value that hands them over, so that its pictures can be laid out anew."""
    return list(getattr(value, "_repr_parts_", list)())


def _shown(value: object) -> str:
    for method in ("_repr_html_", "_repr_svg_"):
        if found := getattr(value, method, lambda: None)():
            return str(found)
    return f"<pre>{escape(str(value))}</pre>"


def beside(values: Mapping[str, object]) -> Row:
    """Show several values side by side in a notebook, each over its caption.

    In graphs that are related, each node stands at the same place.

    Parameters
    ----------
    values : mapping of str to object
        Each caption, with a graph, a picture, a table, a model or any other value.

    Returns
    -------
    Row
        It shows itself in a notebook. In a terminal it prints the values one under another.

    Examples
    --------
    >>> from pgmsym import Graph
    >>> beside({"A chain": Graph("A -> B -> C")})
    A chain
      A -> B; B -> C
    """
    return Row(tuple(values.items()))
