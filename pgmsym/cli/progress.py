"""Signs of life on standard error: a bar in a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 2  # Between lines in a log.
Progress = Callable[[str, int, int], None]


@contextmanager
def showing(what: str) -> Iterator[Progress]:
    """Give the function that is told the task at hand, the pieces done, and their total."""
    if sys.stderr.isatty():
        from rich import progress as bars
        from rich.console import Console

        columns = (
            bars.TextColumn("{task.description}", markup=False),
            bars.BarColumn(),
            bars.TimeElapsedColumn(),
        )
        console = Console(stderr=True)
        with bars.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(what, total=None)
            yield lambda name, done, total: bar.update(
                task, description=name, completed=done, total=total
            )
        return
    last = time.monotonic()

    def log(name: str, done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= QUIET_SECONDS:
            last = time.monotonic()
            print(f"{done:,} of {total:,}: {name}", file=sys.stderr, flush=True)

    yield log
