"""Bundled data sets and generators."""

from milcourse.datasets.bag_data import BagData
from milcourse.datasets.musk import load_musk1, load_musk2
from milcourse.datasets.synthetic_bags import make_digit_bags, make_toy_bags

__all__ = [
    "BagData",
    "load_musk1",
    "load_musk2",
    "make_digit_bags",
    "make_toy_bags",
]
