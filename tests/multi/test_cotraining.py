import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import milcourse as mc

DATA = mc.datasets.make_toy_bags(30, 3, random_state=0)
HIDDEN = np.where(np.arange(30) < 10, DATA.y, np.nan)


def views_score(known, labels, queries):
    models = [
        mc.MILD(level, threshold=0).fit([DATA.bags[at] for at in known], labels)
        for level in ("bag", "instance")
    ]
    return [model.decision_function(queries) for model in models]


def test_no_rounds_is_the_two_views_on_the_labeled_bags():
    model = mc.MILDCoTraining(n_rounds=0).fit(DATA.bags, HIDDEN)
    assert model.history_ == []
    expected = np.mean(views_score(range(10), DATA.y[:10], DATA.bags), axis=0)
    assert_allclose(model.decision_function(DATA.bags), expected)


def test_each_round_labels_the_surest_bags_of_views_refitted_on_the_history():
    model = mc.MILDCoTraining(n_rounds=3).fit(DATA.bags, HIDDEN)
    labels = dict(enumerate(DATA.y[:10]))
    assert len(model.history_) == 3
    for guesses in model.history_:
        known, expected = sorted(labels), []
        views = views_score(known, [labels[at] for at in known], DATA.bags)
        for level, scores in zip(("bag", "instance"), views, strict=True):
            for label, sign in (1, 1), (0, -1):
                best = max(set(range(30)) - set(labels), key=(sign * scores).__getitem__)
                if sign * scores[best] > 0:
                    labels[best] = label
                    expected.append((best, label, level))
        assert [guess[:3] for guess in guesses] == expected


def test_it_stops_when_every_bag_has_one_label():
    model = mc.MILDCoTraining(n_rounds=1000, n_per_class=2).fit(DATA.bags, HIDDEN)
    assert sorted(guess.bag for guesses in model.history_ for guess in guesses) == [*range(10, 30)]


@pytest.mark.parametrize(
    ("names", "missing", "form"),
    [((-1, 1), None, list), (("no", "yes"), np.nan, list), (("no", "yes"), None, pd.Series)],
)
def test_any_mark_of_a_missing_label(names, missing, form):
    y = form([missing if np.isnan(label) else names[int(label)] for label in HIDDEN])
    model = mc.MILDCoTraining(2, pos_label=names[1]).fit(DATA.bags, y)
    expected = mc.MILDCoTraining(2).fit(DATA.bags, HIDDEN).predict(DATA.bags).astype(int)
    assert_array_equal(model.predict(DATA.bags), np.array(names)[expected])
