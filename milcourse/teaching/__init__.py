"""The kit that lessons are built from. ``docs/architecture.md`` shows how the parts fit."""

from milcourse._progress import progress_bar
from milcourse.teaching.exercises.cases import Case, CaseMaker, has_ties, on_a_line
from milcourse.teaching.exercises.check import CodingTask
from milcourse.teaching.exercises.comparison import same_members
from milcourse.teaching.exercises.exercise import Exercise, Mistake
from milcourse.teaching.score import Scorecard, lesson_score
from milcourse.teaching.widgets.challenge import Challenge
from milcourse.teaching.widgets.controls import Choice, Control, Numbers, Point, Slider, Switch
from milcourse.teaching.widgets.goal import Verdict
from milcourse.teaching.widgets.handles import Handle
from milcourse.teaching.widgets.limited_tries import LimitedTries
from milcourse.teaching.widgets.prediction import Prediction
from milcourse.teaching.widgets.widget import State, Widget

__all__ = [
    "Case",
    "CaseMaker",
    "Challenge",
    "Choice",
    "CodingTask",
    "Control",
    "Exercise",
    "Handle",
    "LimitedTries",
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
    "has_ties",
    "lesson_score",
    "on_a_line",
    "progress_bar",
    "same_members",
]
