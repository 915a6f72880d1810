"""Who is in the class."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pgmsym.formats.files import digest
from pgmsym.formats.sheets import Sheet, read_sheet
from pgmsym.logic.names import unknown

# Headings, without case, spaces or marks. The first that a roster has is used.
IDS = (
    *("studentid", "sid", "sisuserid", "studentnumber", "idnumber", "id", "userid", "username"),
    *("netid", "login", "sisloginid"),
)
EMAILS = ("email", "emailaddress", "mail", "sisloginid")
NAMES = ("name", "fullname", "studentname", "student")
NOT_STUDENTS = ("points possible", "student, test", "test student")  # Rows of a Canvas export.


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    email: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name not in ("", self.id) else self.id

    @property
    def slug(self) -> str:
        """The id as the name of a file, which is safe on any system."""
        plain = re.sub(r"[^A-Za-z0-9_@.-]+", "_", self.id).strip("_.-")[:50]
        reserved = re.match(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)", plain)
        if plain == self.id and not reserved:
            return plain
        return f"{plain.replace('.', '_') or 'id'}-{digest(self.id)[:6]}"


def folded(text: str) -> str:
    """What is left of an id once a spreadsheet has been at it."""
    plain = unicodedata.normalize("NFC", text).strip().lstrip("'").casefold()
    return (plain.lstrip("0") or "0") if plain.isdigit() else plain


def _bare(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def is_heading(cell: str) -> bool:
    return _bare(cell) in (*IDS, *EMAILS, *NAMES, "firstname", "lastname")


def column(sheet: Sheet, headings: Iterable[str]) -> int | None:
    own = [*map(_bare, sheet.header)]
    filled = (own.index(each) for each in headings if each in own)
    return next((i for i in filled if not sheet.rows or any(x[i] for _, x in sheet.rows)), None)


def canvas_names(sheet: Sheet) -> int:
    """Count the columns of names with which a Canvas export starts. Another sheet has none."""
    starts = (["Student", "ID"], ["LastName", "FirstName", "ID"])
    return next((len(x) - 1 for x in starts if sheet.header[: len(x)] == x), 0)


def is_student(cells: Sequence[str], sheet: Sheet) -> bool:
    """Tell a student's row from those that Canvas puts under the header, and from its test."""
    if not (count := canvas_names(sheet)):
        return True
    name = " ".join(", ".join(filter(None, cells[:count])).casefold().split())
    return any(cells[: count + 1]) and name not in NOT_STUDENTS


def read_roster(path: Path, id_column: str | None = None) -> list[Student]:
    sheet = read_sheet(path, lambda cell: cell == id_column or is_heading(cell), repeats=True)
    if id_column is not None and id_column not in sheet.header:
        raise sheet.error(unknown("column", id_column, sheet.header, "this roster"))
    at = sheet.header.index(id_column) if id_column else column(sheet, IDS + EMAILS + NAMES)
    if at is None:
        raise sheet.error(
            f"No column is named id, email or name. Choose one with --id-column: "
            f"{', '.join(sheet.header)[:200]}."
        )
    given = column(sheet, ["firstname", "givenname"])
    family = column(sheet, ["lastname", "surname", "familyname"])
    whole = column(sheet, NAMES)
    named = [i for i in (given, family) if i is not None] if whole is None else [whole]
    mail, found = column(sheet, EMAILS), dict[str, tuple[int, Student]]()
    # Canvas has no SIS id for a guest or a late addition, but always has a login or an ID.
    others = ("SIS Login ID", "ID") if canvas_names(sheet) else ()
    spare = [sheet.header.index(heading) for heading in others if heading in sheet.header]
    for line, cells in (row for row in sheet.rows if is_student(row[1], sheet)):
        email = cells[mail] if mail is not None and "@" in cells[mail] else ""
        id = next((cells[i] for i in (at, *spare) if cells[i]), "")
        student = Student(id, " ".join(" ".join(cells[i] for i in named).split()), email)
        if not any(map(str.isalnum, student.id)):
            who = student.name or next(filter(None, cells))
            raise sheet.error(f"{who[:80]} has no {sheet.header[at]}.", line)
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student.id):
            message = (
                "A spreadsheet has rounded it. Format the column as text, and export it again."
            )
            raise sheet.error(f"The id of {student} is not whole. {message}", line)
        if (first := found.setdefault(folded(student.id), (line, student)))[0] != line:
            raise sheet.error(f"{student} has the same id as {first[1]} on line {first[0]}.", line)
    if not found:
        raise sheet.error("There is no student under the header.")
    return [student for _, student in found.values()]
