"""A wheel of the pgmsym that is running, since no index has one."""

import base64
import io
import zipfile
from collections.abc import Mapping
from hashlib import sha256
from importlib import import_module, metadata
from pathlib import Path

from pgmsym.version import VERSION

NAME = f"pgmsym-{VERSION}-py3-none-any.whl"
SHIPPED = (".py", ".json", ".typed", ".v", "_CoqProject")


def zipped(files: Mapping[str, bytes], executable: tuple[str, ...] = ()) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the mode is kept wherever the zip was made.
            entry.external_attr = (0o100755 if name in executable else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def wheel() -> bytes:
    files, info, own = {}, f"pgmsym-{VERSION}.dist-info", metadata.distribution("pgmsym")
    for package in ("pgmsym", "pgmsym.exercises", "pgmsym.formal"):
        root = Path(str(import_module(package).__file__)).parent
        for file in sorted(x for x in root.rglob("*") if x.name.endswith(SHIPPED)):
            inside = f"{package.replace('.', '/')}/{file.relative_to(root).as_posix()}"
            files[inside] = file.read_bytes()
    texts = {
        "METADATA": own.read_text("METADATA") or own.read_text("PKG-INFO"),
        "WHEEL": "Wheel-Version: 1.0\nGenerator: pgmsym\nRoot-Is-Purelib: true\n"
        "Tag: py3-none-any\n",
        "entry_points.txt": own.read_text("entry_points.txt"),
        "licenses/LICENSE": own.read_text("licenses/LICENSE"),
    }
    files |= {f"{info}/{name}": text.encode() for name, text in texts.items() if text}
    record = [
        f"{name},sha256={base64.urlsafe_b64encode(sha256(x).digest()).decode().rstrip('=')},{len(x)}"
        for name, x in files.items()
    ]
    return zipped(files | {f"{info}/RECORD": "\n".join([*record, f"{info}/RECORD,,\n"]).encode()})
