"""Models, graphs and data, to and from files and the objects of other libraries."""

from pgmsym.formats.drawings import to_dot, to_tikz
from pgmsym.formats.extensions import load, save
from pgmsym.formats.interop import (
    from_networkx,
    from_pgmpy,
    from_pyagrum,
    to_networkx,
    to_pgmpy,
    to_pyagrum,
)

__all__ = [
    "from_networkx",
    "from_pgmpy",
    "from_pyagrum",
    "load",
    "save",
    "to_dot",
    "to_networkx",
    "to_pgmpy",
    "to_pyagrum",
    "to_tikz",
]
