"""Which rows each step of attention's training sees. The paper shows it whole bags.

An untrained network takes the mean of a bag. In a large bag, a few witnesses change the mean too
little to learn from, so the network finds them only by luck. `WarmUp` leads it to them.
"""

import math

import numpy as np

from milcourse.bags import Floats, Indices, Mask, PackedBags
from milcourse.multi.attention_network import Network, embedded, in_strips
from milcourse.multi.size import LARGE_BAG

# The three stages end at these shares of the steps.
_GUESSING, _NARROW, _WIDENING = 0.1, 0.3, 0.7
_FEW_ROWS = 0.02
_SMALL_BAG = 10  # its mean shows even one witness well enough, so it is always shown whole
_SAMPLE = 128


class WholeBags:
    def __init__(self, bags: list[Floats]) -> None:
        self._bags = bags

    def batch(self, step: int, chosen: Indices, net: Network) -> tuple[PackedBags, Floats]:
        """The rows that this step sees of the ``chosen`` bags, and how many each stands for."""
        shown, counts = zip(*(self._rows(step, at, net) for at in chosen), strict=True)
        starts = np.cumsum([0, *map(len, shown)])
        return PackedBags(np.concatenate(shown, dtype=float), starts), np.concatenate(counts)

    def _rows(self, step: int, at: int, net: Network) -> tuple[Floats, Floats]:
        return self._bags[at], np.ones(len(self._bags[at]))


class WarmUp(WholeBags):
    """First a positive bag is only its guessed witness. Then every bag is its best-scoring 2%.

    Then that share grows to the whole bag. It grows slowly, or the witnesses could be lost again.
    Of a large bag, a step sees the best 128 of those rows, and a weighted sample of the rest.
    """

    def __init__(
        self,
        bags: list[Floats],
        positive: Mask,
        guesses: Indices,
        n_steps: int,
        rng: np.random.RandomState,
    ) -> None:
        super().__init__(bags)
        self._guessed = list(bags)
        for at, row in zip(np.flatnonzero(positive), guesses, strict=True):
            if len(bags[at]) > _SMALL_BAG:
                self._guessed[at] = bags[at][[row]]
        self._n_steps, self._n_guessing, self._rng = n_steps, math.ceil(_GUESSING * n_steps), rng
        self._rankings: dict[int, Indices] = {}

    def batch(self, step: int, chosen: Indices, net: Network) -> tuple[PackedBags, Floats]:
        # Ranking a large bag is costly, so it is done only on about every fourth of its turns.
        if step % len(self._bags) == 0 or step == self._n_guessing:
            self._rankings.clear()
        self._share = _FEW_ROWS ** np.interp(step / self._n_steps, [_NARROW, _WIDENING], [1, 0])
        return super().batch(step, chosen, net)

    def _rows(self, step: int, at: int, net: Network) -> tuple[Floats, Floats]:
        bag = (self._guessed if step < self._n_guessing else self._bags)[at]
        is_large, n_rows = len(bag) > LARGE_BAG, max(1, int(self._share * len(bag)))
        if len(bag) <= _SMALL_BAG or (self._share == 1 and not is_large):
            return bag, np.ones(len(bag))
        if not (is_large and at in self._rankings):
            if is_large:  # it is in float32
                net = Network(*(np.asarray(part, bag.dtype) for part in net))
            falls = np.concatenate([embedded(net, rows) @ -net.u for rows in in_strips(net, bag)])
            # A stable sort is several times as slow, which tells in a large bag.
            self._rankings[at] = np.argsort(falls, stable=not is_large)
        best = self._rankings[at][:n_rows]
        if not is_large or n_rows <= 2 * _SAMPLE:
            return bag[best], np.ones(n_rows)
        rows = np.r_[best[:_SAMPLE], self._rng.choice(best[_SAMPLE:], _SAMPLE)]
        return bag[rows], np.repeat([1, n_rows / _SAMPLE - 1], _SAMPLE)
