"""What lesson 07 says about its exercises and its widgets' bags."""

from itertools import combinations

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

import milcourse as mc
from milcourse.lessons import practice as lesson
from milcourse.lessons.practice import flip_widget
from tests.lessons.answers import practice as answers


class Recorder(KNeighborsClassifier):
    def fit(self, X, y):
        self.given_ = X, y
        return super().fit(X, y)


def test_the_exercises_build_what_mild_gives_its_classifier():
    data = mc.datasets.make_toy_bags(10, 3, random_state=0)
    by_bag, by_instance = (
        mc.MILD(level, Recorder()).fit(data.bags, data.y) for level in ("bag", "instance")
    )

    def in_any_order(rows, labels):
        return sorted(np.column_stack([rows, labels]).tolist())

    features = lesson.bag_features.function(data.bags, by_bag.prototypes_)
    assert in_any_order(features, data.y) == in_any_order(*by_bag.estimator_.given_)
    examples = lesson.instance_examples.function(data.bags, data.y, by_instance.prototypes_)
    assert in_any_order(*examples) == in_any_order(*by_instance.estimator_.given_)


def test_the_round_is_the_estimators_first():
    data = mc.datasets.make_toy_bags(40, 3, random_state=0)
    y = np.where(np.arange(40) < 12, data.y, np.nan)
    views = mc.MILDCoTraining(n_rounds=0).fit(data.bags, y).views_
    scores = [views[level].decision_function(data.bags) for level in ("bag", "instance")]
    expected = y.copy()
    for guess in mc.MILDCoTraining(n_rounds=1).fit(data.bags, y).history_[0]:
        expected[guess.bag] = guess.label
    np.testing.assert_array_equal(answers.cotraining_round(*scores, y), expected)


@pytest.mark.parametrize("answer", [None, 3, ([[1]],), ([[1, 2]], [1, 0]), ("a", "b"), {}])
def test_a_malformed_training_set_is_wrong_and_raises_nothing(answer):
    lesson.instance_examples.check(lambda *_: answer)
    assert lesson.instance_examples.result.status == "wrong"


def test_the_map_is_the_librarys_diverse_density():
    flipped, bags = (0, 3), flip_widget._bags_and_labels()[0]
    expected = mc.log_diverse_density(flip_widget._GRID, bags, flip_widget._labels(flipped), 10)
    np.testing.assert_allclose(flip_widget._landscapes(flipped)[0].heights, expected)


def test_one_flip_fools_neither_and_two_never_fool_the_sum():
    assert flip_widget._landscapes(())[1].lead == 5
    assert all(flip_widget._landscapes((bag,))[0].lead > 0 for bag in range(20))
    assert all(flip_widget._landscapes(pair)[1].lead > 0 for pair in combinations(range(20), 2))


def test_a_click_flips_a_bag_or_moves_the_probe():
    widget = lesson.fool_product.widget()
    widget.click(widget.strip, 2.8, 0.3)
    widget.click(widget.maps[1], 0.101, 0.9)
    assert vars(widget.state) == {"flipped": (3,), "probe": (0.1, 0.9)}
    widget.click(widget.strip, 3.2, 0.1)
    assert widget.state.flipped == ()
    widget.click(widget.maps[1], 0.46, 0.64)
    assert widget.state.probe == (0.44, 0.62)  # the cross, just beside the click
