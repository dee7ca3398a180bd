"""The Musk data. ``data/README.md`` gives its source and licence."""

import numpy as np
import pandas as pd

from milcourse._files import DATA
from milcourse.bags import named
from milcourse.datasets.bag_data import BagData


def load_musk1() -> BagData:
    """92 molecules, of which 47 smell of musk (label 1). An instance is one shape of a molecule.

    Examples
    --------
    >>> load_musk1()
    BagData(92 bags, 476 instances, 166 features)
    """
    return _load("musk1.csv")


def load_musk2() -> BagData:
    """102 molecules, of which 39 smell of musk (label 1), with many more shapes than in Musk1.

    The two sets share 72 molecules, so neither is a test set for the other.

    Examples
    --------
    >>> load_musk2()
    BagData(102 bags, 6,598 instances, 166 features)
    """
    return _load("musk2.csv")


def _load(name: str) -> BagData:
    table = pd.read_csv(DATA / name)
    features = table.drop(columns=["bag", "label"])
    firsts = table.drop_duplicates("bag")  # a bag's rows are adjacent in these files
    bags = np.split(np.ascontiguousarray(features, dtype=np.float64), firsts.index[1:])
    return BagData(
        bags=[named(bag, tuple(features.columns)) for bag in bags],
        y=np.array(firsts["label"]),
        bag_ids=[str(bag) for bag in firsts["bag"]],
        feature_names=list(features.columns),
    )
