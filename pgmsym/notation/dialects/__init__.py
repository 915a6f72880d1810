"""Graphs as other tools write them: dagitty's text, DOT, bnlearn's strings, and networkx."""

import re
from itertools import accumulate

from pgmsym.errors import InputError
from pgmsym.notation.dialects.bnlearn import read_model_string
from pgmsym.notation.dialects.dagitty import COMMENT, read_dagitty
from pgmsym.notation.dialects.dot import DotSyntaxError, read_dot
from pgmsym.notation.dialects.objects import read_networkx
from pgmsym.notation.dialects.parts import Parts
from pgmsym.notation.grammar import require_small
from pgmsym.notation.limits import MAX_DEPTH
from pgmsym.notation.patterns import STRING, repeated

__all__ = ["Parts", "read_dialect", "read_networkx"]

_GAP = repeated(rf"\s|{COMMENT}")
_OPENING = re.compile(rf"(?i){_GAP}(?:strict\s+)?(p?dag|[mp]ag|(?:di)?graph)\b[^{{\n]*\s*\{{")
_SIGNS = re.compile(rf"{STRING}?|{COMMENT}|/\*[\s\S]*|[{{}}]|<-|->|--")


def read_dialect(text: str) -> Parts | None:
    """Read another tool's text, or give None. The notation of pgmsym itself has no brackets."""
    if text.lstrip().startswith("["):
        return read_model_string(require_small(text))
    if not (opening := _OPENING.match(text)):
        return None
    signs, kind = _SIGNS.findall(require_small(text)), opening[1].lower()
    depth = max(accumulate({"{": 1, "}": -1}.get(sign, 0) for sign in signs), default=0)
    if depth > MAX_DEPTH:
        raise InputError(f"The text is nested more than {MAX_DEPTH} deep.")
    # dagitty has the kinds graph and digraph too, with edges and lists that DOT lacks.
    foreign = {"digraph": {"<-", "--"}, "graph": {"<-", "->"}}.get(kind)
    if foreign is None or not foreign.isdisjoint(signs):
        return read_dagitty(text)
    try:
        return read_dot(text, depth)
    except DotSyntaxError as error:
        try:
            return read_dagitty(text)
        except InputError:
            raise error from None
