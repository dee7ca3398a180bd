"""Small homeworks, and both halves of marking them without a kernel in between."""

import json
import textwrap

from milcourse.course.grading.in_kernel import Recorder
from milcourse.course.grading.secret_cases import SecretCases
from milcourse.course.homework.review import advice
from milcourse.course.homework.source_file import read_homework
from milcourse.homework import open_questions
from milcourse.homework.plain_data import from_plain

IMPORTS = """# %%
import numpy as np
from milcourse.homework import choice_question, coding_question, written_question
"""


def question(heading, solution, inputs, more=""):
    name = heading.partition("(")[0]
    body = textwrap.indent(f"### BEGIN SOLUTION\n{solution}\n### END SOLUTION", "    ")
    call = f"coding_question({name}, points=1, inputs=lambda maker: {inputs}, {more})"
    return f"\n# %% [markdown]\n# ## About {name}\n\n# %%\ndef {heading}:\n{body}\n\n{call}\n"


class Marker:
    def __init__(self, folder, text, seed=0):
        (path := folder / "lab.py").write_text(IMPORTS + text)
        self.secrets = SecretCases(read_homework(path), seed, is_strict=True)

    def advice(self, name="f"):
        return "\n".join(advice(self.secrets.keys[name], self.secrets.findings[name]))

    def mark(self, **functions):
        """For each function, the status that its notebook shows, and the grader's verdict."""
        tasks = open_questions(self.secrets.packed).score.tasks
        recorder = Recorder(tasks, secret_inputs=from_plain(self.secrets.for_kernel["inputs"]))
        for task in tasks:
            task.check(functions.get(task.name))
        verdicts = self.secrets.verdicts(json.loads(recorder.news(functions))["reports"])
        return {task.name: (task.result.status, verdicts[task.id]) for task in tasks}

    def statuses(self, function):
        shown, verdict = self.mark(f=function)["f"]
        return shown, verdict.status
