"""A lecturer's own questions. ``milcourse homework new`` writes an example that uses them."""

from milcourse.homework.questions import choice_question, coding_question, written_question
from milcourse.homework.tasks import open_questions

__all__ = ["choice_question", "coding_question", "open_questions", "written_question"]
