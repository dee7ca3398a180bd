"""The screen and the early break change no bit, whether they pay or hand over to the tiles."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import milcourse as mc
from milcourse.kernels import frames, pairwise
from tests import naive
from tests.awkward import LOW_RANK, VALUES, random_bags

# Several groups: small bags, bags that straddle tiles, and one that is larger than a group.
SIZES = [1, 2, 33, 64, 47, 100, 31, 5, 90, 139, 530, 40, 21, 1, 75, *[1, 2, 3] * 10]
KINDS = "minimal", "maximal", "ranked", "average"


@pytest.fixture
def routes(monkeypatch):
    """Collects each shortcut's name, with whether it paid."""
    taken = set()

    def watch(name, paid):
        shortcut = getattr(pairwise, name)

        def watched(*arguments):
            result = shortcut(*arguments)
            taken.add((name, paid(result)))
            return result

        monkeypatch.setattr(pairwise, name, watched)

    watch("screened_squares", lambda result: result is not None)
    watch("maximal_squares", bool)
    return taken


def assert_exact(bags):
    to_bags = naive.all_to_bags(bags)
    assert_array_equal(mc.instance_bag_distances(np.vstack(bags), bags), np.vstack(to_bags))
    for kind in KINDS:
        expected = np.array(
            [
                [naive.summary(there[:, j], back[:, i], kind, 3) for j, back in enumerate(to_bags)]
                for i, there in enumerate(to_bags)
            ]
        )
        assert_array_equal(mc.bag_distances(bags, kind=kind, rank=3), expected)
        assert_array_equal(mc.bag_distances(bags[3:], bags, kind=kind, rank=3), expected[3:])


@pytest.mark.parametrize("values", VALUES)
@pytest.mark.parametrize("n_features", [16, 37])
def test_every_kind_equals_the_twin_bit_for_bit(values, n_features):
    assert_exact(random_bags(np.random.RandomState(n_features), values, SIZES, n_features))


@pytest.mark.parametrize(
    "values", ["ordinary", "near ties", "beyond float32", "below float32", "huge offset"]
)
def test_both_shortcuts_pay_where_they_should(values, routes):
    assert_exact(random_bags(np.random.RandomState(0), values, SIZES, 20))
    assert {("screened_squares", True), ("maximal_squares", True)} <= routes


@pytest.mark.parametrize("values", ["two far clusters", "all equal", "one outlier"])
def test_the_screen_hands_over_when_it_cannot_tell_pairs_apart(values, routes):
    assert_exact(random_bags(np.random.RandomState(0), values, SIZES, 20))
    assert ("screened_squares", False) in routes


def test_the_early_break_hands_over_when_every_row_is_farther_than_the_last(routes):
    line = np.arange(300.0)[:, None] * np.ones(20)
    assert_exact([line[:9], line[:9], line[:9], -line, line + 0.1, line[::-1] * 0.3])
    assert ("maximal_squares", False) in routes


@pytest.mark.parametrize(
    ("values", "which"), [*((name, -1) for name in VALUES), *((name, 0) for name in LOW_RANK)]
)
def test_any_projection_changes_no_bit(values, which, monkeypatch):
    monkeypatch.setattr(pairwise, "LEAST_WORK_FOR_BOUNDS", 0)
    monkeypatch.setattr(pairwise, "_best_on_trial", lambda choices, *_: choices[which])
    assert_exact(random_bags(np.random.RandomState(1), values, SIZES, 41))


def test_the_axes_are_orthonormal_beside_a_huge_value_that_the_scale_missed():
    instances = np.random.RandomState(0).normal(size=(200, 40))
    instances[0] = 1e120
    axes = frames.projected_frames(instances, frames.whole_frame(instances[1:]))[0].axes
    assert_allclose(axes @ axes.T, np.eye(len(axes)), atol=1e-12)


@pytest.mark.parametrize("values", [*LOW_RANK, "ordinary"])
def test_a_projection_is_used_just_where_it_pays(values, monkeypatch):
    screen, paid = pairwise.screened_squares, []

    def watched(a, b, frame, *rest):
        found = screen(a, b, frame, *rest)
        paid.append(found is not None and frame.axes is not None)
        return found

    monkeypatch.setattr(pairwise, "LEAST_WORK_FOR_BOUNDS", 0)
    monkeypatch.setattr(pairwise, "screened_squares", watched)
    bags = random_bags(np.random.RandomState(0), values, [260] * 12, 80)
    mc.bag_distances(bags, n_jobs=1)
    assert paid[-40:] == [values in LOW_RANK] * 40


@pytest.mark.parametrize("kind", KINDS)
def test_the_number_of_threads_changes_nothing(kind):
    bags = random_bags(np.random.RandomState(0), "near ties", SIZES * 2, 20)
    one, *more = (mc.bag_distances(bags, kind=kind, rank=3, n_jobs=n) for n in (1, 2, 5, -1))
    assert_array_equal(more, [one] * 3)
