"""Fill one column of a gradebook that Canvas exported."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pgmsym.formats.sheets import Sheet, read_sheet, sheet_text
from pgmsym.grading.course.assignments import Assignment, Paper
from pgmsym.grading.course.gradebooks import Result, number
from pgmsym.grading.course.rosters import canvas_names, folded, is_heading, is_student
from pgmsym.logic.names import unknown

IDENTITIES = ("SIS User ID", "SIS Login ID", "ID", "Integration ID", "Student")
NOT_ASSIGNMENTS = (*IDENTITIES, "Section", "LastName", "FirstName")


@dataclass(frozen=True)
class Export:
    sheet: Sheet
    column: int


def read_export(path: Path, column: str) -> Export:
    """Canvas puts a number after an assignment's name, which may be left out here."""
    sheet = read_sheet(path, is_heading, repeats=True)
    if not canvas_names(sheet):
        raise sheet.error("A Canvas export starts with Student and ID, or with LastName.")
    short = [re.sub(r"\s*\(\d+\)$", "", heading).casefold() for heading in sheet.header]
    exact = [i for i, heading in enumerate(sheet.header) if heading == column]
    found = exact or [i for i, heading in enumerate(short) if heading == column.casefold()]
    if len(found) > 1:
        raise sheet.error(f"Choose one with --column: {', '.join(sheet.header[i] for i in found)}.")
    if not found or sheet.header[found[0]] in NOT_ASSIGNMENTS:
        others = [x for x in sheet.header if x not in NOT_ASSIGNMENTS]
        raise sheet.error(
            f"{unknown('assignment', column, others, 'this export')} Name it with --column."
        )
    return Export(sheet, found[0])


def read_mark(cell: str) -> float | None:
    text = cell.replace(",", ".")
    return round(float(text), 2) if re.fullmatch(r"-?[0-9]{1,9}\.?[0-9]*", text) else None


def matched(export: Export, papers: Sequence[Paper]) -> list[Paper | None]:
    """Find each row's student by the column that fits best, or else by their other ids."""
    sheet = export.sheet
    rows = [cells if is_student(cells, sheet) else None for _, cells in sheet.rows]
    known = {folded(x): p for p in papers for x in (p.student.email, p.student.id) if x}
    columns = [sheet.header.index(x) for x in IDENTITIES if x in sheet.header]
    best = max(columns, key=lambda i: sum(folded(row[i]) in known for row in rows if row))
    found = [known.get(folded(row[best])) if row and row[best] else None for row in rows]
    taken = {paper.token for paper in found if paper}
    for i, row in enumerate(rows):
        # Canvas's own ID is a number that may be another student's id, so it is the last resort.
        others = (
            c for c in columns if row and row[c] and (sheet.header[c] != "ID" or not row[best])
        )
        for paper in (known.get(folded(row[c])) for c in others if row) if not found[i] else ():
            if paper and paper.token not in taken:
                found[i] = paper
                taken.add(paper.token)
                break
    return found


@dataclass(frozen=True)
class Filled:
    text: str
    marks: Mapping[str, float]  # Those that were put in, by the student's id.
    notes: Sequence[str]


def filled(
    export: Export,
    assignment: Assignment,
    results: Sequence[Result],
    earlier: Mapping[str, Sequence[float]] | None,
) -> Filled:
    """Fill the column for each student whose total is known.

    A mark that Canvas has stays, unless it is among the `earlier` marks that were put in for
    that student. With None for those, every mark is replaced.
    """
    sheet, at, marks = export.sheet, export.column, dict[str, float]()
    rows, by_id = [list(cells) for _, cells in sheet.rows], {x.paper.student.id: x for x in results}
    above = (x for x in rows[:3] if not any(x[1 : canvas_names(sheet) + 1]))  # It has no ID.
    possible = read_mark(next((x[at] for x in above if read_mark(x[at]) is not None), ""))
    if possible is None:
        raise sheet.error(
            f"The row Points Possible has no points for {sheet.header[at]}, so totals cannot be "
            "scaled. Export the gradebook again, or type them in."
        )
    scale = possible / assignment.points if possible and assignment.points else 1
    scaled = (
        f"Totals are scaled from {assignment.points:g} points to the {number(possible)} in Canvas."
    )
    notes, papers = [scaled] * (scale != 1), matched(export, assignment.papers)
    for cells, paper in zip(rows, papers, strict=True):
        if paper is None:
            name = ", ".join(cells[: canvas_names(sheet)])
            said = f"{name} is in the Canvas export, but not in the assignment."
            notes += [said] * is_student(cells, sheet)
            continue
        result, had = by_id[paper.student.id], cells[at]
        new = round(result.total * scale, 2)
        ours = earlier is None or read_mark(had) in (new, *earlier.get(paper.student.id, ()))
        if not result.is_marked or had.upper() in ("EX", "N/A"):
            continue
        if result.waiting:
            notes.append(f"{paper.student} has answers to review, so no score in Canvas yet.")
        elif had and not ours:
            notes.append(
                f"{paper.student} keeps the {had} that Canvas has, in place of {number(new)}. "
                "To replace it, pass --overwrite-canvas."
            )
        else:
            cells[at], marks[paper.student.id] = number(new), new
    absent = (each.student for each in assignment.papers if each not in papers)
    notes += [f"{student} is not in the Canvas export." for student in absent]
    return Filled(sheet_text([sheet.header, *rows]), marks, notes)
