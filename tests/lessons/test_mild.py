"""What lesson 06's challenges tell the student."""

from itertools import product

import numpy as np

from milcourse.lessons.mild.staircase_widget import _THETA, _judge_perfect


def test_a_point_will_do_just_when_the_slider_can_finish_from_it():
    thetas = [_THETA.nearest(theta) for theta in np.arange(0, 0.2, 0.005)]
    remarks = set()
    for t in product(np.arange(28, 39) / 100, np.arange(54, 66) / 100):
        remark = _judge_perfect(t, 0).remark
        remarks.add(remark)
        assert ("is good" in remark) == any(_judge_perfect(t, theta).met for theta in thetas)
    assert len(remarks) == 3
