"""Reading and writing whole files. One whose name ends in ``.gz`` is compressed."""

import gzip
import json
import os
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from itertools import product
from math import inf
from pathlib import Path
from typing import Any

from pgmsym.errors import InputError

MAX_BYTES = 64 * 2**20
# The first that fits wins, since nearly all bytes fit the last.
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
PathLike = str | os.PathLike[str]


def as_path(path: PathLike, what: str) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{what} takes the path of a file, not {type(path).__name__}.")
    return Path(path)


def is_packed(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    """The size is found first, so a file that is too large is never held in memory."""
    try:
        with gzip.open(path) if is_packed(path) else path.open("rb") as file:
            size = file.seek(limit + 1) if is_packed(path) else path.stat().st_size
            if is_packed(path):
                file.seek(0)
            most = -1 if size else limit + 1  # A pipe has no size.
            data: bytes = file.read(most) if size <= limit else b""
    except (OSError, ValueError, EOFError, zlib.error) as error:
        raise InputError(
            f"Cannot read {path}: {getattr(error, 'strerror', None) or error}."
        ) from None
    if max(size, len(data)) > limit:
        once = ", once it is unpacked" if is_packed(path) else ""
        raise InputError(f"{path} is larger than the limit of {limit // 2**20} MB{once}.")
    return data


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """Read a text file that was saved as UTF-8, UTF-16 or Windows-1252."""
    return decoded(read_bytes(path, limit), str(path))


def decoded(data: bytes, name: str) -> str:
    """Turn bytes into text, with every kind of line ending as a newline."""
    from charset_normalizer import from_bytes

    fitting = from_bytes(data, cp_isolation=ENCODINGS, threshold=inf, preemptive_behaviour=False)
    found = min(fitting, key=lambda each: ENCODINGS.index(each.encoding), default=None)
    if found is None or "\0" in (text := str(found)):
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def digest(data: bytes | str) -> str:
    """Give a short hash, which tells whether a content has changed."""
    return sha256(data.encode(errors="replace") if isinstance(data, str) else data).hexdigest()[:16]


def at_line(name: str, line: int, message: object) -> InputError:
    return InputError(f"{name}, line {line}: {message}")


@contextmanager
def within(place: object) -> Iterator[None]:
    """Put a place, such as a file, before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


class TextFile:
    """A file that a reader goes through by offsets, and whose errors name the line."""

    def __init__(self, path: Path) -> None:
        self.text, self.name = read_text(path), str(path)

    def error(self, message: str, at: int) -> InputError:
        return at_line(self.name, self.text.count("\n", 0, at) + 1, message)


def read_json(path: Path) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise ValueError("an object has the same key twice")
        return found

    text = read_text(path)
    try:
        return json.loads(text, object_pairs_hook=once_each)
    except RecursionError:
        raise InputError(f"{path} is nested too deeply.") from None
    except ValueError as error:
        raise InputError(f"{path} is not valid JSON: {error}.") from None


def require_replaceable(path: Path, what: str, start: bytes) -> None:
    """Refuse to write over a file, unless it is empty or starts as an earlier output would."""
    if path.is_file() and (data := read_bytes(path)) and not re.match(start, data):
        raise InputError(f"{path} is not {what}, and would be lost. Name another file.")


def make_folder(path: Path) -> Path:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot make the folder {path}: {error.strerror}.") from None
    return path


def write_all(files: Iterable[tuple[Path, str | bytes]]) -> None:
    """Write all of these files or none: after a failure or Ctrl-C, each old one is as it was.

    A link is followed, and a mode is kept.
    """
    staged, moved, path = list[Path](), list[Path](), Path()
    try:
        for path, content in files:
            data = _encoded(path, content)
            staged.append(target := Path(os.path.realpath(path)))
            _beside(target, "new").write_bytes(data)
            if target.is_file():
                _beside(target, "new").chmod(target.stat().st_mode)
        for path in staged:
            if path.exists() and len(staged) > 1:
                shutil.copy2(path, _beside(path, "old"))
        for path in staged:
            moved.append(path)
            _beside(path, "new").replace(path)
        moved.clear()
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot write {path}: {cause}.") from None
    finally:
        for target in (each for each in moved if len(staged) > 1):
            _put_back(target)
        for target, ending in product(staged, ("new", "old")):
            with suppress(OSError, ValueError):
                _beside(target, ending).unlink()


def _encoded(path: Path, content: str | bytes) -> bytes:
    try:
        data = content.encode() if isinstance(content, str) else content
    except UnicodeEncodeError as error:
        raise InputError(
            f"Cannot write {path}: {content[error.start]!a} is no character."
        ) from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path} would pass the limit of {MAX_BYTES // 2**20} MB, and not open.")
    return gzip.compress(data, mtime=0) if is_packed(path) else data


def _beside(path: Path, ending: str) -> Path:
    return path.parent / f".{path.name[:100]}.{os.getpid()}.{ending}"


def _put_back(path: Path) -> None:
    if not _beside(path, "new").exists():  # Else it was never replaced.
        with suppress(OSError):
            _beside(path, "old").replace(path) if _beside(path, "old").exists() else path.unlink()


def write_text(path: Path, text: str) -> None:
    write_all([(path, text)])


def write_json(path: Path, data: Any) -> None:
    write_text(path, json.dumps(data) + "\n")
