import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import milcourse as mc
from tests import naive
from tests.awkward import VALUES, random_bags

KINDS = [("minimal", None), ("maximal", None), ("average", None), ("ranked", 2), ("ranked", 5)]


@pytest.mark.parametrize("values", VALUES)
@pytest.mark.parametrize(("kind", "rank"), KINDS)
def test_bag_distances_equal_the_twin_bit_for_bit(kind, rank, values):
    rng = np.random.RandomState(0)
    for n_features in 1, 2, 7:
        bags = random_bags(rng, values, [1, 1, 2, 3, 5, 9, 70], n_features)
        expected = np.array([[naive.hausdorff(a, b, kind, rank) for b in bags] for a in bags])
        assert_array_equal(mc.bag_distances(bags, kind=kind, rank=rank), expected)
        assert_array_equal(mc.bag_distances(bags[:3], bags, kind=kind, rank=rank), expected[:3])
        assert mc.hausdorff(bags[-1], bags[-2], kind=kind, rank=rank) == expected[-1, -2]


@pytest.mark.parametrize("values", VALUES)
def test_instance_bag_distances_equal_the_twin_bit_for_bit(values):
    instances, *bags = random_bags(np.random.RandomState(1), values, [67, 1, 2, 5, 66], 5)
    expected = [[naive.to_bag(t, bag) for bag in bags] for t in instances]
    assert_array_equal(mc.instance_bag_distances(instances, bags), expected)


def test_two_huge_bags_need_no_instance_by_instance_matrix():
    a, b = np.arange(60_000.0).reshape(2, -1, 1)
    mc.hausdorff(a[:9], b[:9], kind="maximal")  # compiles
    tracemalloc.start()
    found = mc.hausdorff(a, b), mc.hausdorff(a, b, kind="maximal")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found == (1, 30_000)
    assert peak < 100e6


def test_narrow_integers_do_not_overflow():
    assert mc.hausdorff(np.int16([[-30_000]]), np.int16([[30_000]])) == 60_000


def test_a_shared_instance_gives_minimal_distance_zero():
    assert mc.hausdorff([[0], [10]], [[1], [10]]) == 0


def test_every_form_of_bags_gives_the_same():
    cube = np.random.RandomState(0).randint(9, size=(3, 2, 4))
    objects = np.empty(3, dtype=object)
    objects[:] = list(cube)
    forms = (
        cube.tolist(),
        objects,
        [pd.DataFrame(bag) for bag in cube],
        [np.asfortranarray(bag, dtype=np.float32) for bag in cube],
        (bag for bag in cube),
    )
    for form in forms:
        assert_array_equal(mc.bag_distances(form), mc.bag_distances(cube))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"kind": "min"}, "kind must be one of 'minimal'"),
        ({"kind": "ranked"}, "needs a rank"),
        ({"kind": "ranked", "rank": 0}, "rank must be a whole number of at least 1"),
        ({"n_jobs": 0}, "n_jobs must be"),
        ({"others": [[[1, 2]]]}, "bags have 1 features, but the others have 2"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        mc.bag_distances([[[0]]], **options)


def test_a_result_over_the_limit_is_refused_with_its_size(monkeypatch):
    bags = np.zeros((1000, 1, 1))
    monkeypatch.setenv("MILCOURSE_MAX_GB", "0.001")
    with pytest.raises(ValueError, match=r"1,000 × 1,000\) would take 0.0161 GB"):
        mc.bag_distances(bags)
    monkeypatch.setenv("MILCOURSE_MAX_GB", "0.02")
    assert mc.bag_distances(bags).shape == (1000, 1000)


def test_importing_loads_no_plotting_and_compiles_nothing():
    code = """
import gc, sys, numba, milcourse
kernels = [k for k in gc.get_objects() if type(k) is numba.core.registry.CPUDispatcher]
heavy = {"matplotlib", "ipywidgets", "IPython"} & set(sys.modules)
print(any(k.signatures for k in kernels), heavy)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False set()"
