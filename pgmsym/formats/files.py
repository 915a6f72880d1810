"""Reading and writing whole files."""

import json
import os
from pathlib import Path
from typing import Any

from pgmsym.errors import InputError

MAX_BYTES = 64 * 2**20


def read_text(path: Path) -> str:
    """UTF-8. A byte that is not becomes U+FFFD, which a reader refuses outside comments."""
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot read {path}: {getattr(error, 'strerror', None) or error}."
        ) from None
    if len(text) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES // 2**20} MB.")
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return text


def read_clean_text(path: Path) -> str:
    if "\ufffd" in (text := read_text(path)):
        raise InputError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return text


def read_json(path: Path) -> Any:
    def once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(pairs)) < len(pairs):
            raise ValueError("an object has the same key twice")
        return found

    text = read_clean_text(path)
    try:
        return json.loads(text, object_pairs_hook=once_each)
    except RecursionError:
        raise InputError(f"{path} is nested too deeply.") from None
    except ValueError as error:
        raise InputError(f"{path} is not valid JSON: {error}.") from None


def write_text(path: Path, text: str) -> None:
    """A write that fails leaves the old file whole."""
    partial = path.parent / f".{path.name}.{os.getpid()}.partial"
    try:
        try:
            partial.write_text(text, encoding="utf-8")
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None


def write_json(path: Path, data: Any) -> None:
    write_text(path, json.dumps(data) + "\n")
