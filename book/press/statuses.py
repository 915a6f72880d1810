"""Report the statuses that each cell shows or prints. This runs in the kernel, during a build.

A verdict reaches the page only when its `Status` is turned into text, so that is what is noted. The
list goes to the build as data, in the kernel's reply to the cell.
"""

from collections.abc import Callable
from typing import Any

from pgmsym import Status


def install(shell: Any) -> None:
    """Make an IPython shell add a payload with the key ``statuses`` to each reply."""
    noted: list[str] = []
    in_every_format = shell.display_formatter.format

    def noting(as_text: Callable[[Status], str]) -> Callable[[Status], str]:
        def note(status: Status) -> str:
            noted.append(status.value)
            return as_text(status)

        return note

    def display(value: object, *arguments: Any, **options: Any) -> Any:
        """A value is displayed once but written in several formats. Only its plain text counts."""
        before = len(noted)
        formats = in_every_format(value, *arguments, **options)
        if len(noted) > before:
            del noted[before:]
            in_every_format(value, include=["text/plain"])
        return formats

    def report(_: object) -> None:
        shell.payload_manager.write_payload({"source": "pgmsym", "statuses": noted.copy()})
        noted.clear()

    hooks = {
        "__str__": noting(Status.__str__),
        "__repr__": noting(Status.__repr__),
        "__format__": lambda status, spec: format(str(status), spec),
    }
    for name, hook in hooks.items():
        setattr(Status, name, hook)
    shell.display_formatter.format = display
    shell.events.register("post_run_cell", report)
