import numpy as np
import pytest
from PIL import Image

from milcourse.plots import heat_map
from milcourse.plots.picture import Picture

POSITIONS = [[x, y] for y in (10, 30) for x in (10, 30, 50)]
SCORES = [0, 0, 9, 0, 0, 0]


def color_at(ax, x, y):
    ax.figure.render()
    across, up = ax.transData.transform([x, y]).astype(int)
    return np.asarray(ax.figure.canvas.buffer_rgba())[-up, across, :3].tolist()


def test_the_heat_lies_on_its_own_part_of_the_picture(tmp_path):
    (pixels := np.zeros((40, 60), np.uint8))[20:] = 255
    Image.fromarray(pixels).save(tmp_path / "a.png")
    ax = heat_map(SCORES, POSITIONS, tmp_path / "a.png", ax=Picture().panel())
    assert (ax.get_xlim(), ax.get_ylim()) == ((0, 60), (40, 0))
    assert (color_at(ax, 38, 5), color_at(ax, 42, 22)) == ([0] * 3, [255] * 3)
    red, _, blue = color_at(ax, 42, 18)
    assert red > 100 > 50 > blue


def test_only_the_best_tenth_is_coloured_whatever_the_sign_and_there_is_a_key():
    positions = [[x, y] for y in range(5, 50, 10) for x in range(5, 100, 10)]
    scores = np.array([-9, *np.linspace(-1.2, -1, 48), -0.5])
    ax = heat_map(scores, positions, np.ones((50, 100, 3)), ax=Picture().panel())
    assert color_at(ax, 55, 25) == [255] * 3
    assert color_at(ax, 96, 46)[1] < 100
    assert ax.collections[0].colorbar.ax.get_ylabel() == "score"


def test_shared_limits_leave_a_negative_bag_cold():
    ax = heat_map(SCORES, POSITIONS, np.ones((40, 60, 3)), limits=(10, 20), ax=Picture().panel())
    assert color_at(ax, 42, 18) == [255] * 3


def test_with_no_picture_the_squares_fill_the_axes_and_y_runs_down():
    ax = heat_map(SCORES, POSITIONS, ax=Picture().panel())
    assert (ax.get_xlim(), ax.get_ylim()) == ((0, 60), (40, 0))


@pytest.mark.parametrize(
    ("scores", "positions", "message"),
    [
        (SCORES, None, "no positions"),
        ([SCORES, [1]], POSITIONS, "one bag's"),
        (SCORES[1:], POSITIONS, r"\(5,\) and \(6, 2\)"),
        ([np.nan], [[0, 0]], "NaN"),
    ],
)
def test_bad_input_is_named(scores, positions, message):
    with pytest.raises(ValueError, match=message):
        heat_map(scores, positions)
