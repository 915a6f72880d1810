"""Gather what the browser needs: Pyodide and two tools from npm, and an archive for each library.

Each file's name has a hash of its content, so a browser can keep it for ever.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from hashlib import sha256
from importlib import import_module, metadata
from pathlib import Path
from typing import Any

from sphinx.util import logging

HERE = Path(__file__).parent
Files = Mapping[str, bytes]

# These have compiled code, so they come as wheels for the Pyodide of package.json.
PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
WHEELS = {
    "flint": "python_flint==0.9.0",
    "hypothesis": "hypothesis==6.177.3",
    "numpy": "numpy==2.6.0rc1",
}
# These are pure Python, and are the very copies that built the book.
INSTALLED = (
    *("charset_normalizer", "lark", "latex2mathml", "markdown_it", "mdurl", "mpmath"),
    *("networkx", "pydot", "pyparsing", "sortedcontainers", "sympy"),
)
SELDOM = ("sympy.physics", "sympy.stats")  # Each has an archive of its own.
# Every check needs these. Any other is fetched when it is first imported.
AT_START = ("page", "pgmsym", "flint", "lark", "mpmath", "sympy")
# Some servers do not know the ending .mjs.
TOOLS = {
    "pyodide.js": "pyodide/pyodide.mjs",
    "python.js": "pyodide/pyodide.asm.mjs",
    "pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide/pyodide-lock.json",
    "viz.js": "@viz-js/viz/dist/viz.js",
    "highs.js": "highs/build/highs.mjs",
    "highs.wasm": "highs/build/highs.wasm",
}
# After each library, Emscripten's linker goes through every symbol that it has ever met, and
# python-flint is 38 libraries. With these changes it goes through those that are new.
LINKER = {
    b"var GOTHandler={get(weakImports,symName){var rtn=GOT[symName];if(!rtn){": (
        b"var newSymbols=[];"
        b"var GOTHandler={get(weakImports,symName){var rtn=GOT[symName];if(!rtn){"
        b"newSymbols.push(symName);"
    ),
    b"of Object.entries(GOT)){if(entry.value==-1)": (
        b"of newSymbols.splice(0).map(name=>[name,GOT[name]])){if(entry.value==-1)"
    ),
}
_NEEDLESS = re.compile(
    r"/(?:tests|benchmarks|_examples|include|__pycache__)/|\.(?:pyi|pxd|pyx|a|h|c)$|/RECORD$|/$"
)


class Missing(Exception):
    """A program or a download is not to be had."""


def _run(*command: str | Path, folder: Path, failure: str) -> None:
    environment = {k: x for k, x in os.environ.items() if k != "PIP_CONSTRAINT"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise Missing(f"{failure}\n{done.stderr.strip()[-600:]}")


def _program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise Missing(
            f"{name} was not found. It comes with Node.js: install that, and build again."
        )
    return found


def _digest(files: Files) -> str:
    parts = (name.encode() + b"\0" + sha256(files[name]).digest() for name in sorted(files))
    return sha256(b"".join(parts)).hexdigest()[:12]


def node_modules(cache: Path) -> Path:
    """Install the packages of package.json, unless that is done."""
    names = ("package.json", "package-lock.json")
    folder = cache / f"npm-{_digest({name: (HERE / name).read_bytes() for name in names})}"
    if not (folder / "done").exists():
        npm = _program("npm")
        folder.mkdir(parents=True, exist_ok=True)
        for name in names:
            shutil.copy(HERE / name, folder)
        _run(npm, "ci", "--ignore-scripts", "--no-audit", folder=folder, failure="npm failed.")
        (folder / "done").touch()
    return folder / "node_modules"


def _wheel(requirement: str, cache: Path) -> Path:
    pattern = f"{requirement.replace('==', '-')}-*.whl"
    if not any(cache.glob(pattern)):
        pip = (sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:")
        _run(*pip, *PLATFORM, requirement, folder=cache, failure=f"pip did not get {requirement}.")
    return next(cache.glob(pattern))


def _unzipped(file: Path) -> Files:
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def _folder(path: Path, name: str) -> dict[str, bytes]:
    files = (x for x in path.rglob("*") if x.is_file() and x.suffix not in (".so", ".pyd", ".pyc"))
    return {f"{name}/{file.relative_to(path).as_posix()}": file.read_bytes() for file in files}


def _package(name: str) -> dict[str, bytes]:
    return _folder(Path(import_module(name).__path__[0]), name.replace(".", "/"))


def _sources(cache: Path, modules: Path) -> Iterator[tuple[str, Files]]:
    yield "python", _unzipped(modules / "pyodide" / "python_stdlib.zip")
    yield "page", _folder(HERE / "page", "page")
    yield "pgmsym", _package("pgmsym") | _package("pgmsym.exercises") | _package("pgmsym.formal")
    for name, requirement in WHEELS.items():
        yield name, _unzipped(_wheel(requirement, cache))
    distributions = metadata.packages_distributions()
    apart = tuple(f"{name.replace('.', '/')}/" for name in SELDOM)
    for name in INSTALLED:  # With its licence, which is among its metadata.
        about = (x for x in metadata.files(distributions[name][0]) or () if ".dist-info/" in str(x))
        kept = (x for x in about if x.name not in ("RECORD", "direct_url.json", "INSTALLER"))
        own = {path: data for path, data in _package(name).items() if not path.startswith(apart)}
        yield name, own | {str(x): x.read_binary() for x in kept}
    yield from ((name, _package(name)) for name in SELDOM)


def _archives(cache: Path, modules: Path) -> dict[str, Path]:
    """Have Pyodide's own Python compile each library that has changed, and pack it."""
    archives, recipe = (
        {},
        (HERE / "page" / "packing.py").read_bytes() + str(modules.parent.name).encode(),
    )
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        for name, found in _sources(cache, modules):
            files = {path: data for path, data in found.items() if not _NEEDLESS.search(path)}
            ending = "zip" if name == "python" else "zst"
            archives[name] = cache / f"{name}-{_digest({**files, '': recipe})}.{ending}"
            if not archives[name].exists():
                with zipfile.ZipFile(Path(scratch, archives[name].name), "w") as archive:
                    for path, data in sorted(files.items()):
                        archive.writestr(path, data)
        if waiting := list(Path(scratch).iterdir()):
            logging.getLogger(__name__).info(
                f"compiling {len(waiting)} archives for the browser..."
            )
            command = (_program("node"), HERE / "compile.mjs", modules, scratch)
            _run(*command, folder=cache, failure="Pyodide did not run under Node.js.")
        for file in waiting:
            for old in cache.glob(f"{file.name.rpartition('-')[0]}-*{file.suffix}"):
                old.unlink()
            file.replace(cache / file.name)
    return archives


def _tools(modules: Path) -> Files:
    files = {name: (modules / source).read_bytes() for name, source in TOOLS.items()}
    for old, new in LINKER.items():
        if files["python.js"].count(old) != 1:
            raise ValueError("This Pyodide has another linker. Bring LINKER up to date.")
        files["python.js"] = files["python.js"].replace(old, new)
    return files | {"worker.js": (HERE / "worker.js").read_bytes()}


def publish(cache: Path, folder: Path) -> dict[str, Any]:
    """Copy the checker's files into the site, and describe them for the worker."""
    modules = node_modules(cache)
    archives, tools = _archives(cache, modules), _tools(modules)
    shutil.rmtree(folder, ignore_errors=True)
    (inner := folder / f"tools-{_digest(tools)}").mkdir(parents=True)
    for name, data in tools.items():
        (inner / name).write_bytes(data)
    for file in archives.values():
        shutil.copy2(file, folder)
    first = [f"{inner.name}/{name}" for name in TOOLS]
    first += [archives[name].name for name in ("python", *AT_START)]
    return {
        "tools": inner.name,
        "archives": {name: file.name for name, file in archives.items()},
        "first": {name: (folder / name).stat().st_size for name in first},
    }
