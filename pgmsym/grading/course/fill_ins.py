"""What a student typed into the text of a question, as into its blanks."""

import html
import re

from pgmsym.display import formulas
from pgmsym.display.text import harmless
from pgmsym.errors import InputError
from pgmsym.grading import pages, prose
from pgmsym.grading.course.assignments import question_of
from pgmsym.grading.course.handouts import EVERY_HINT, for_markdown, question_html
from pgmsym.grading.questions import MOST_CHARACTERS

_HEADING = re.compile(r"\A\s*[0-9]+\. [^\n]{0,300}?\([0-9.]+ points?\)")


def filled_in(shown: str, question: str) -> str:
    """Give the lines of a question, as it was handed in, to which something was added."""
    hints = "Hint 1" in shown
    if is_page := shown.startswith("<div>"):
        page = for_markdown(question_html(question, hints, prose.dollars))
        shown, issued = _text(shown), _text(page)
    else:
        issued = harmless(pages.as_text(question_of(question), EVERY_HINT * hints))
    shown, alike = _HEADING.sub("", shown), str if is_page else _typeset
    rest = iter(_words(alike(issued)))
    if all(word in rest for word in _words(alike(shown))):  # Words were at most taken out.
        return ""
    known = {"".join(_words(line)) for line in issued.split("\n")}
    own = [x.strip() for x in shown.split("\n") if "".join(_words(x)) not in {*known, ""}]
    return "\n".join(own or [shown])[:MOST_CHARACTERS]


def _typeset(text: str) -> str:
    """Write each formula in Unicode, since a hand-out of 0.1.0 has its LaTeX."""

    def one(found: re.Match[str]) -> str:
        try:
            return formulas.plain(" ".join(found[0].split()))
        except InputError:
            return found[0]

    return formulas.FORMULA.sub(one, text) if len(text) <= MOST_CHARACTERS else text


def _text(page: str) -> str:
    lines = re.sub(r"<br>|</?(?:h2|p|pre|tr|li|div)\b[^<>]*>", "\n", page)
    return html.unescape(re.sub(r"</?[a-zA-Z][^<>]*>", " ", lines))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+|\S", text)
