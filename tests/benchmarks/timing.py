"""What the benchmarks share."""

import resource
import statistics
import sys
import time
from collections import Counter


def timed(calls):
    """Run each call, and report the statuses and the times. The first call only warms up."""
    calls, seconds, statuses = list(calls), [], Counter()
    calls[0]()
    for call in calls:
        start = time.perf_counter()
        statuses[str(call().status)] += 1
        seconds.append(time.perf_counter() - start)
    counts = ", ".join(f"{count:,} {status}" for status, count in sorted(statuses.items()))
    return (
        f"{counts}; median {1e3 * statistics.median(seconds):.1f} ms, most "
        f"{1e3 * max(seconds):.0f} ms"
    )


def peak_memory():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return f"peak memory {peak / 2 ** (20 if sys.platform == 'darwin' else 10):.0f} MB"
