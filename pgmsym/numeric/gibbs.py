"""Gibbs sampling, on many chains at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from pgmsym.numeric.buckets import Indices, Scope, choose
from pgmsym.numeric.expressions import Array


class Chains:
    """Many Gibbs chains on one product of factors, each started from a uniform draw.

    Attributes
    ----------
    state : dict of str to array of int
        For each variable, the position of its state in each chain. Those ``known`` stay fixed.
    """

    def __init__(
        self,
        scopes: Sequence[Scope],
        sizes: Mapping[str, int],
        known: Mapping[str, Indices],
        count: int,
        random: np.random.Generator,
    ) -> None:
        self.scopes, self.random, self.count = scopes, random, count
        self.sizes = {name: size for name, size in sizes.items() if name not in known}
        self.state = {v: random.integers(size, size=count) for v, size in self.sizes.items()}
        self.state |= known
        self._holding = defaultdict(list)
        for i, scope in enumerate(scopes):
            for name in scope:
                self._holding[name].append(i)

    def sweep(self, tables: Sequence[Array]) -> None:
        """Resample each variable in turn, given the others. The tables are the log factors."""
        for name, size in self.sizes.items():
            every, scores = np.arange(size)[:, None], np.zeros((size, self.count))
            for i in self._holding[name]:
                place = tuple(every if v == name else self.state[v] for v in self.scopes[i])
                scores += tables[i][place]
            self.state[name] = choose(scores, self.random)
