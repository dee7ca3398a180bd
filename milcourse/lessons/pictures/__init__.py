"""Lesson 11: pictures and attention."""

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
from milcourse.lessons.pictures.sharpness_widget import Sharpness
from milcourse.lessons.pictures.stand_in_folder import example_folder
from milcourse.lessons.pictures.waiting import patch_for, size_study, workload
from milcourse.teaching import gather_tasks

score = gather_tasks(__name__)
