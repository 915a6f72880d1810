"""Parts as HTML, for a notebook. It needs no script and no style sheet."""

from __future__ import annotations

import re
from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING

from pgmsym.display.parts import Cell, Heading, Part, ShownTable, Step, Steps
from pgmsym.display.text import printable

if TYPE_CHECKING:
    from pgmsym.display.picture import Picture

LONGEST_OUTLINE = 600  # Characters of a graph that stand in for its picture.


def text(plain: Cell) -> str:
    """Text that neither a browser nor MathJax will read as anything else.

    >>> text("<b> & $x")
    '&lt;b&gt; &amp; <span>$</span>x'
    """
    return _hidden(escape(printable(str(plain)), quote=False), "span")


def block(plain: str) -> str:
    """Lines that keep their spaces."""
    lines = "\n".join(map(text, plain.expandtabs(4).splitlines()))
    return lines and f'<pre class="tex2jax_ignore" style="white-space:pre-wrap">{lines}</pre>'


def _sentence(plain: str) -> str:
    """A browser would end a line at the hyphen of an arrow."""
    whole = r'<span style="white-space:nowrap">\g<0></span>'
    return re.sub("(?:&lt;)?-&gt;", whole, text(plain))


def _hidden(markup: str, tag: str) -> str:
    """MathJax sees through an entity, but does not look for a formula across an element."""
    return re.sub(r"[$\\]", rf"<{tag}>\g<0></{tag}>", markup)


def page(parts: Iterable[Part]) -> str:
    body = "\n".join(map(_part, parts))
    return f'<div class="pgmsym tex2jax_ignore mathjax_ignore">\n{body}\n</div>'


def _part(part: Part) -> str:
    match part:
        case str():
            return f"<p>{'<br>'.join(map(_sentence, part.splitlines()))}</p>"
        case Heading(word, rest):
            return f"<p><strong>{text(word)}</strong>{rest and ': '}{_sentence(rest)}</p>"
        case ShownTable():
            return _table(part)
        case Steps(steps):
            return _steps(steps)
        case _:
            return _picture(part)


def _table(table: ShownTable) -> str:
    def row(cells: tuple[Cell, ...], tag: str) -> str:
        found = []
        for i, cell in enumerate(cells):
            bar = ";border-left:1px solid" if i == table.keys > 0 else ""
            style = f"text-align:left;padding:.2em .6em{bar}"
            found.append(f'<{tag} style="{style}">{text(cell)}</{tag}>')
        return f"<tr>{''.join(found)}</tr>"

    caption = '<caption style="caption-side:top;text-align:left;color:inherit;white-space:nowrap">'
    rest = f'<tr><td colspan="{len(table.header)}" style="text-align:left">{table.rest}</td></tr>'
    lines = [
        '<div style="display:inline-block;vertical-align:top;margin:0 2em 1em 0;'
        'max-width:100%;overflow-x:auto"><table style="border-collapse:collapse">',
        f"{caption}{text(table.title)}</caption>" if table.title else "",
        f'<thead style="border-bottom:1px solid">{row(table.header, "th")}</thead><tbody>',
        *(row(cells, "td") for cells in table.rows),
        rest if table.rest else "",
        "</tbody></table></div>",
    ]
    return "\n".join(filter(None, lines))


def _steps(steps: list[Step]) -> str:
    items = "".join(f"<li>{_sentence(step)}{_steps(inner)}</li>\n" for step, inner in steps)
    return items and f"<ol>\n{items}</ol>"


def _picture(picture: Picture) -> str:
    if svg := picture._repr_svg_():
        shown = '<div style="overflow-x:auto">' + _hidden(svg, "tspan") + "</div>"
    else:
        cut = " ..." * (len(picture.outline) > LONGEST_OUTLINE)
        shown = f"<p>{text(picture.outline[:LONGEST_OUTLINE])}{cut}</p>"
    legend = " ".join(filter(None, [picture.too_large, *picture.legend]))
    return shown + (legend and f"\n<p><small>{_sentence(legend)}</small></p>")
