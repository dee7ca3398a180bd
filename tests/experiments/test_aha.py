"""The claims that lesson 02 and the manual make about Aha, Kibler and Albert's experiments."""

import numpy as np
import pytest

from milcourse.experiments import aha_noise_study, aha_table


def test_most_accuracies_agree_with_the_paper_and_the_misses_are_shown():
    result = aha_table(progress=False)
    table = result.table
    gap = (table.accuracy - table.published_accuracy).abs()
    agrees = (gap <= 2) | (gap <= 2 * np.hypot(table.standard_error, table.standard_error))
    assert table.agrees.tolist() == agrees.tolist()
    assert len(table) == 18
    assert agrees.sum() >= 14
    assert repr(result).count("miss") == 18 - agrees.sum()
    assert (table.storage - table.published_storage).abs().max() < 4


def test_on_a_noisy_half_plane_ib3_beats_ib2_with_under_a_third_of_the_storage():
    study = aha_noise_study([0.1], progress=False).loc[0.1]
    assert study.accuracy["IB3"] > study.accuracy["IB2"]
    assert study.storage["IB3"] < study.storage["IB2"] / 3
    assert study.published_storage.dropna().to_dict() == {"IB2": 28.2, "IB3": 5.8}


def test_on_a_noisy_disc_ib3_loses():
    study = aha_noise_study([0.1], concept="disc", progress=False).loc[0.1]
    assert study.accuracy["IB3"] < study.accuracy["IB2"]


def test_a_level_does_not_depend_on_the_others_and_progress_can_be_off(capsys):
    alone = aha_noise_study([0.2], n_repeats=2, progress=False)
    assert capsys.readouterr().err == ""
    assert aha_noise_study([0, 0.2], n_repeats=2).loc[[0.2]].equals(alone)
    assert "Repeats" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [({"levels": [10]}, "from 0 to 1"), ({"levels": []}, "empty"), ({"concept": "ring"}, "one of")],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(ValueError, match=message):
        aha_noise_study(**options, progress=False)
