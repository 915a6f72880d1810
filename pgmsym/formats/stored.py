"""pgmsym's own files: JSON that holds a value as its family was given it."""

import json
from pathlib import Path

import sympy

from pgmsym.errors import CertificateError, InputError
from pgmsym.formats.codecs import Store
from pgmsym.formats.declarations import Loaded
from pgmsym.formats.families import FAMILIES, STANDING
from pgmsym.formats.files import read_json, within
from pgmsym.formats.plain import Written
from pgmsym.jsondata import Unchecked, members, names, typed
from pgmsym.logic import certificate
from pgmsym.logic.model import SIGNS
from pgmsym.models.core.encoding import assumptions_of, declare
from pgmsym.models.core.entries import rounding_in, with_rounding
from pgmsym.models.core.model import kind_of, with_graph
from pgmsym.notation.graph import Graph

FORMAT = "pgmsym model"
VERSION = 2  # It adds latent nodes, `rounding` and `NEWER`. A file with none is of version 1.
NEWER = ("ChainGraphNetwork", "GaussianMarkovNetwork")
ANY = FAMILIES.of(*STANDING)


def to_data(value: object, store: Store | None = None) -> Unchecked:
    if not isinstance(value, STANDING):
        raise InputError(f"A model, a graph or a data set can be saved, but not {kind_of(value)}.")
    store = store or Store()
    written = ANY.write(value, store)
    symbols = {name: _assumptions(symbol) for name, symbol in sorted(store.symbols.items())}
    data = {"format": FORMAT, "version": 1, "symbols": symbols, "model": written}
    added = {"latent": list(_graph(value).latent), "rounding": rounding_in(value)}
    added = {key: x for key, x in added.items() if x}
    return data | added | ({"version": VERSION} if added or written["type"] in NEWER else {})


def _graph(value: object) -> Graph:
    graph = getattr(value, "graph", value)
    return graph if isinstance(graph, Graph) else Graph()


def _assumptions(symbol: sympy.Symbol) -> list[str]:
    return assumptions_of(symbol) or ["real"] * bool(symbol.is_real)


def from_data(data: Unchecked) -> object:
    kind = data.get("format") if isinstance(data, dict) else None
    if kind != FORMAT:
        hint = " It is a certificate: use recheck." * (kind == certificate.FORMAT)
        raise InputError(f"This JSON is not a model that pgmsym saved.{hint}")
    require_version(data, VERSION)
    try:
        symbols, model, latent, rounding = members(
            data, "the file", "format", "version", "symbols", "model", latent=[], rounding=0
        )[2:]
        declared = {}
        for name, assumptions in typed(symbols, dict, "the symbols").items():
            if not {*SIGNS, "real"}.issuperset(names(assumptions, "a symbol's assumptions")):
                raise CertificateError(f"the symbol {name[:40]!r} has an unknown assumption")
            declared[name] = declare(name, assumptions)
        if type(rounding) not in (int, float) or not 0 <= rounding <= 1e-5:
            raise CertificateError("the rounding must be a number from 0 to 0.00001")
        value = ANY.read(model, Store(declared))
        if names(latent, "the latent nodes"):
            graph = Graph(_graph(value), latent=latent)
            if isinstance(value, Graph):
                return graph
            value = with_graph(value, graph)
        return with_rounding(value, rounding)
    except CertificateError as error:
        raise InputError(f"The file is malformed: {error}.") from None


def require_version(data: dict[str, Unchecked], newest: int) -> None:
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise InputError(f"Its format version must be a whole number, not {repr(version)[:20]}.")
    if version > newest:
        raise InputError(
            f"Its format version is {str(version)[:20]}, and this release reads up to {newest}. "
            "A later release of pgmsym may open it."
        )


def read_stored(path: Path) -> Loaded:
    data = read_json(path)
    with within(path):
        return Loaded(from_data(data))


def write_stored(value: object) -> Written:
    text = json.dumps(to_data(value, store := Store())) + "\n"
    return text, [f"Only the table is kept of each {name}." for name in sorted(store.tabled)]
