"""Parts as a fragment of LaTeX that needs only amsmath and amssymb."""

from collections.abc import Callable, Iterable, Iterator

from pgmsym.display import tex
from pgmsym.display.parts import Cell, Heading, Part, ShownTable, Step, Steps

DEEPEST = 3  # LaTeX nests four lists, and the fragment may be put in one.
Typeset = Callable[[str], str]


def fragment(parts: Iterable[Part], typeset: Typeset) -> str:
    """``typeset`` spells a sentence, with the formulas in it. A picture is given in words."""
    return "\n\n".join(_part(part, typeset) for part in parts)


def _part(part: Part, typeset: Typeset) -> str:
    match part:
        case Heading(word, rest):
            return rf"\noindent\textbf{{{tex.text(word)}}}{rest and ': '}{typeset(rest)}"
        case ShownTable():
            return _table(part)
        case Steps(steps):
            return "\n".join(_steps(steps, typeset, "", 0))
        case _:
            return "\n\n".join(rf"\noindent {typeset(line)}" for line in str(part).splitlines())


def _cell(cell: Cell) -> str:
    return tex.text(cell) if isinstance(cell, str) else f"${cell.latex()}$"


def _table(table: ShownTable) -> str:
    def row(cells: tuple[Cell, ...]) -> str:
        return " & ".join(map(_cell, cells)) + r" \\"

    width = len(table.header)
    columns = "|".join(filter(None, ["l" * table.keys, "l" * (width - table.keys)]))
    lines = [
        r"\begin{center}\renewcommand{\arraystretch}{1.3}",
        rf"{_cell(table.title)} \\*[2pt]" if table.title else "",
        rf"\begin{{tabular}}{{{columns}}}",
        row(table.header) + r" \hline",
        *map(row, table.rows),
        table.rest and rf"\multicolumn{{{width}}}{{l}}{{{table.rest}}} \\",
        r"\end{tabular}",
        r"\end{center}",
    ]
    return "\n".join(filter(None, lines))


def _steps(steps: list[Step], typeset: Typeset, prefix: str, depth: int) -> Iterator[str]:
    """The steps have the numbers that they have in text, however deep they are."""
    nested, margin = bool(steps) and depth < DEEPEST, "  " * depth
    if nested:
        yield rf"{margin}\begin{{enumerate}}"
    for i, (step, inner) in enumerate(steps, 1):
        yield rf"{margin}\item[{prefix}{i}.] {typeset(step)}"
        yield from _steps(inner, typeset, f"{prefix}{i}.", depth + 1)
    if nested:
        yield rf"{margin}\end{{enumerate}}"
