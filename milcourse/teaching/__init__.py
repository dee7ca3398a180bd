"""The kit that lessons are built from. ``docs/architecture.md`` shows how the parts fit."""

from milcourse.teaching.answers import same_members
from milcourse.teaching.challenge import Challenge
from milcourse.teaching.controls import Choice, Control, Numbers, Point, Slider, Switch
from milcourse.teaching.exercise import Exercise, Mistake
from milcourse.teaching.goal import Verdict
from milcourse.teaching.prediction import Prediction
from milcourse.teaching.score import Scorecard
from milcourse.teaching.widget import State, Widget

__all__ = [
    "Challenge",
    "Choice",
    "Control",
    "Exercise",
    "Mistake",
    "Numbers",
    "Point",
    "Prediction",
    "Scorecard",
    "Slider",
    "State",
    "Switch",
    "Verdict",
    "Widget",
    "same_members",
]
