"""Keeping lesson 11's slow cells short, and saying how far they have got."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product
from pathlib import Path

import numpy as np

from milcourse._progress import hushed, progress_bar
from milcourse.datasets import BagData
from milcourse.datasets.reading.folder import PICTURE_ENDINGS
from milcourse.datasets.reading.pixels import picture_size

Scores = Mapping[str, float]
_SMALLEST_PATCH, _PATCHES_EACH, _MANY_PATCHES = 18, 250, 30_000


def size_study(
    trial: Callable[[int, int], Scores], sizes: Sequence[int], seeds: Sequence[int]
) -> dict[int, list[Scores]]:
    """Each size's ``trial(size, seed)`` for every seed, under a single progress bar."""
    study: dict[int, list[Scores]] = {size: [] for size in sizes}
    with hushed():  # a notebook cannot erase a bar that is inside another
        for size, seed in progress_bar(list(product(sizes, seeds))):
            study[size].append(trial(size, seed))
    return study


def patch_for(folder: str | Path) -> int:
    """A patch's side, in pixels, that cuts the folder's pictures into about 250 patches each."""
    visible = Path(folder).expanduser().glob("[!.]*")
    files = [path for path in visible if path.suffix.lower() in PICTURE_ENDINGS and path.is_file()]
    if not files:  # `read_image_bags` will say what is wrong
        return _SMALLEST_PATCH
    sizes = np.array([picture_size(path)[:2] for path in files])
    for patch in range(_SMALLEST_PATCH, sizes.min(), 3):
        if ((sizes - patch) // (patch // 3) + 1).prod(axis=1).mean() <= _PATCHES_EACH:
            return patch
    return int(sizes.min())


def workload(data: BagData, patch: int) -> str:
    """How many patches there are, with a warning if MILD will be slow on them."""
    n_patches = sum(map(len, data.bags))
    facts = f"{len(data.bags)} pictures give {n_patches:,} patches of {patch} × {patch} pixels."
    if n_patches <= _MANY_PATCHES:
        return facts
    return (
        f"{facts}\nWith so many, the comparison can take minutes or hours. To make it quicker, "
        "stop the cell with the ■ button, and choose a larger PATCH."
    )
