"""The process in which a student's tests run. It is a script. A page's worker imports it.

It reads one line of settings, and then one version of the function on each line. For each it writes
a line: null if the tests pass, or else why not. Nothing tells it which version is right.
"""

import ctypes.util
import json
import linecache
import os
import sys
import tempfile
import traceback
from typing import Any


def confine(settings: dict[str, Any]) -> None:
    if sys.platform == "win32":
        return
    import resource

    limits = {
        resource.RLIMIT_AS: settings["memory"],
        resource.RLIMIT_CPU: int(settings["seconds"]) + 30,  # In case the parent dies first.
        resource.RLIMIT_FSIZE: 2**20,
        resource.RLIMIT_NPROC: 0,
        resource.RLIMIT_CORE: 0,
    }
    for kind, most in limits.items():
        if kind != resource.RLIMIT_AS or sys.platform != "darwin":  # It refuses this one.
            resource.setrlimit(kind, (most, most))


def defined(source: str, file: str, names: dict[str, Any]) -> dict[str, Any]:
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    exec(compile(source, file, "exec"), names)  # noqa: S102
    return names


def failure(code: str, name: str, source: str) -> str | None:
    function, where = defined(source, "given.py", {"__name__": "given"})[name], "your code"
    try:
        names = defined(code, "answer.py", {"__name__": "answer", name: function})
        for key, test in list(names.items()):
            if key.startswith("test") and callable(test):
                where = key
                test()
    except BaseException as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [x.lineno for x in frames if x.filename == "answer.py"]
        said = "".join(traceback.format_exception_only(error)).strip()
        return f"{where} fails{f' at line {lines[-1]}' if lines else ''}:\n{said}"[:1500]
    return None


def prepare() -> None:
    """Make hypothesis draw the same examples in every run."""
    import hypothesis

    import pgmsym.strategies  # noqa: F401

    hypothesis.settings.register_profile(
        "graded",
        max_examples=100,
        derandomize=True,
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        phases=[hypothesis.Phase.explicit, hypothesis.Phase.generate],
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    hypothesis.settings.load_profile("graded")


def main() -> None:
    settings, results = json.loads(sys.stdin.readline()), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.path[:] = settings["path"]
    confine(settings)
    if sys.platform == "linux" and not os.access("/tmp", os.W_OK):
        # At import, some libraries ask for that folder, or look for a C library by a file there.
        tempfile.tempdir = "/tmp"
        ctypes.util.find_library = lambda name: None
    prepare()
    print("null", file=results, flush=True)
    while line := sys.stdin.readline():
        found = failure(settings["code"], settings["name"], json.loads(line))
        print(json.dumps(found), file=results, flush=True)


if __name__ == "__main__":
    main()
