"""Random arguments for an exercise's cases.

The numbers are small, so zeros, negatives and ties are common. They are quarters at the finest, so
that a tie is a tie however a solution rounds.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.spatial.distance import squareform

from milcourse.bags import Floats, Indices

Case = tuple[Any, ...]
_LARGEST_SIZE = 8
_MANY_FEATURES = 30
_MOST_TRIES = 10_000


class CaseMaker(np.random.RandomState):
    """A random generator that knows roughly how large a case is wanted."""

    def __init__(self, seed: int, size: int) -> None:
        super().__init__(seed)
        self.size = size

    def case(self, generate: Callable[["CaseMaker"], Case | None]) -> Case:
        """``generate`` gives None for a case that its exercise rules out, and is asked again."""
        for _ in range(_MOST_TRIES):
            if case := generate(self):
                return case
        raise ValueError(f"no case was drawn in {_MOST_TRIES:,} tries, since each gave None")

    def count(self, least: int = 1) -> int:
        return int(self.randint(least, least + self.size + 1))

    def pick(self, *options: Any) -> Any:
        return options[self.randint(len(options))]

    def width(self) -> int:
        """A number of features."""
        is_wide = self.size > _LARGEST_SIZE / 2 and self.rand() < 0.2
        return _MANY_FEATURES if is_wide else int(self.randint(1, 4))

    def numbers(self, *shape: int, low: int = -3) -> Floats:
        """One time in three, an array of integers."""
        whole: Any = self.randint(low, 7, shape).astype(np.intp)
        return whole if self.rand() < 1 / 3 else whole / self.choice([1, 2, 4])

    def unequal(self, n: int, low: int = 0) -> Floats:
        whole: Any = self.permutation(3 * n)[:n].astype(np.intp) + low
        return whole if self.rand() < 1 / 3 else whole / 4

    def distances(self, n: int) -> Floats:
        """A symmetric matrix in which no two pairs are equally far apart."""
        return squareform(self.unequal(n * (n - 1) // 2, low=1))

    def classes(self, n: int) -> Indices:
        """Of two to five classes, some of which may be absent."""
        return self.randint(self.randint(2, 6), size=n).astype(np.intp)

    def both_classes(self, n: int) -> Indices:
        return (self.permutation(n) < self.randint(1, n)).astype(np.intp)

    def bags(self, n: int, width: int) -> list[Floats]:
        sizes = self.randint(1, 5, n)
        return np.split(self.numbers(sizes.sum(), width), sizes.cumsum()[:-1])


Generator = Callable[[CaseMaker], Case | None]


def generated(
    generate: Generator, n_cases: int, seed: int, maker: type = CaseMaker
) -> Iterator[Case]:
    """Cases of every size."""
    for at in range(n_cases):
        yield maker(seed + at, 1 + at * _LARGEST_SIZE // n_cases).case(generate)


def on_a_line(*bags: list[float]) -> list[Floats]:
    """Bags of one feature."""
    return [np.array(bag, dtype=float)[:, None] for bag in bags]


def has_ties(values: Any, among: int | None = None) -> bool:
    """Whether two values of a row, or two ``among`` its smallest few, are all but equal."""
    return bool(np.any(np.diff(np.sort(values)[..., :among]) < 1e-9))


def size_of(value: Any) -> int:
    """How many numbers a student must read."""
    if isinstance(value, dict):
        return size_of(list(value.items()))
    return sum(map(size_of, value)) if isinstance(value, tuple | list | set) else np.size(value)
