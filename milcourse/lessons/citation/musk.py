"""Musk's distances under the paper's protocol, measured once for all figures and widgets."""

from functools import cache

from milcourse import BagScaler, bag_distances
from milcourse.bags import Floats, Indices
from milcourse.datasets import load_musk1, load_musk2

LOADERS = {"Musk1": load_musk1, "Musk2": load_musk2}


@cache
def distances_and_labels(name: str) -> tuple[Floats, Indices]:
    musk = LOADERS[name]()
    return bag_distances(BagScaler().fit_transform(musk.bags)), musk.y
