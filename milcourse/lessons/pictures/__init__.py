"""Lesson 11: pictures and attention."""

from milcourse.lessons.pictures import exercises, whole_method
from milcourse.lessons.pictures.composing import scenes
from milcourse.lessons.pictures.figures import (
    epochs_figure,
    evidence_figure,
    folder_figure,
    forward_figure,
    heat_figure,
    patches_figure,
    puzzle_figure,
    sizes_figure,
)
from milcourse.lessons.pictures.scene_widget import hide
from milcourse.lessons.pictures.sharpness_widget import Sharpness
from milcourse.lessons.pictures.shortcut_widget import shortcut
from milcourse.lessons.pictures.stand_in_folder import example_folder
from milcourse.lessons.pictures.waiting import patch_for, size_study, workload
from milcourse.teaching import CodingTask, lesson_score

patches = CodingTask(exercises.patches)
softmax = CodingTask(exercises.softmax)
forward = CodingTask(whole_method.forward)
step = CodingTask(whole_method.step)
attend = CodingTask(whole_method.attend)
pointing = CodingTask(exercises.pointing)
score = lesson_score(__name__)

__all__ = [
    "Sharpness",
    "attend",
    "epochs_figure",
    "evidence_figure",
    "example_folder",
    "folder_figure",
    "forward",
    "forward_figure",
    "heat_figure",
    "hide",
    "patch_for",
    "patches",
    "patches_figure",
    "pointing",
    "puzzle_figure",
    "scenes",
    "score",
    "shortcut",
    "size_study",
    "sizes_figure",
    "softmax",
    "step",
    "workload",
]
