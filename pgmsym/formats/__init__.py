"""Models from files. The extension tells the format."""

import os
from pathlib import Path

from pgmsym.errors import InputError
from pgmsym.formats.bif import read_bif
from pgmsym.formats.files import read_text
from pgmsym.models import Model

__all__ = ["load"]
READERS = {".bif": read_bif}


def load(path: str | os.PathLike[str]) -> Model:
    """Read a model. Its decimals are taken exactly.

    A row within 0.001 of 1 is divided by its sum, with one warning for the whole file.
    """
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"load takes the path of a file, not {type(path).__name__}.")
    file = Path(path)
    if file.suffix.lower() not in READERS:
        raise InputError(
            f"{file} is not a kind of model file that can be read: {', '.join(READERS)}."
        )
    return READERS[file.suffix.lower()](read_text(file), str(file))
