"""What is particular to lesson 03: telling apart the mistakes that give a bag its own label."""

import numpy as np
import pytest

from milcourse.lessons import bags as lesson


@pytest.mark.parametrize(
    ("diagonal", "choose", "mistake"),
    [(0, np.argmin, "its own neighbour"), (np.inf, np.argmax, "largest distance")],
)
def test_a_bag_that_finds_itself_is_told_why(diagonal, choose, mistake):
    def nearest_bag(bags, y, distance):
        D = np.array([[distance(A, B) for B in bags] for A in bags])
        np.fill_diagonal(D, diagonal)
        return y[choose(D, axis=1)]

    assert lesson.nearest_bag.judged(nearest_bag).mistake == mistake
