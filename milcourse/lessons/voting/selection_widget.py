"""The groups that the library selects, for a wavy boundary."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from milcourse import VotingSubclassifiers
from milcourse.lessons.voting.drawing import draw_errors, draw_groups, map_panels, vote_spots
from milcourse.plots.picture import Picture
from milcourse.teaching import Handle, Prediction, Slider, State, Widget

_N_TRAIN = 150
_POINTS = np.random.RandomState(0).uniform((0, 0), (10, 6), (_N_TRAIN + 1000, 2))
_LABELS = (_POINTS[:, 1] > 3 + 1.8 * np.sin(_POINTS[:, 0])).astype(int)
_X, _TEST_X = np.split(_POINTS, [_N_TRAIN])
_Y, _TEST_Y = np.split(_LABELS, [_N_TRAIN])


@cache
def _selected(group_size: int, seed: int) -> tuple[VotingSubclassifiers, list[float]]:
    """The model, and the test accuracy of each group and of the vote."""
    model = VotingSubclassifiers(group_size, random_state=seed).fit(_X, _Y)
    answers = np.vstack([model.group_predictions(_TEST_X).T, model.predict(_TEST_X)])
    return model, np.mean(answers == _TEST_Y, axis=1).tolist()


class Selection(Widget):
    prediction = Prediction(
        "Each group may have up to 8 members. Tested alone on new points, which group is "
        "usually the best?",
        ("G₁", "G₂", "G₃"),
        "G₂",
        "G₁ tries only to be accurate, but its greedy search gets stuck early. G₂ has "
        "different weights, so it usually finds more useful members. Try several seeds.",
    )
    controls = {"group_size": Slider("group size", 3, 2, 8), "seed": Slider("seed", 0, 0, 19)}
    height = 5.1

    def backdrop(self, picture: Picture) -> None:
        self.panels = map_panels(picture, _X, _Y, numbered=False)

    def draw(self, state: State) -> str:
        model, (first, second, third, vote) = _selected(state.group_size, state.seed)
        kept = f"The groups keep {len(model.kept_)} of the {_N_TRAIN} points."
        if not self.revealed:
            draw_groups(self.panels[:1], model, _X)
            return f"{kept} Make your prediction to see all three."
        draw_groups(self.panels, model, _X)
        draw_errors(self.panels, model, _X, _Y, size=6)
        return (
            f"{kept} On {len(_TEST_X):,} new points, G₁ scores {first:.0%}, G₂ {second:.0%} and "
            f"G₃ {third:.0%}. The vote scores {vote:.0%}."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        if self.revealed:
            model, _ = _selected(state.group_size, state.seed)
            yield from vote_spots(self.panels[-1], model, _X, _Y)
