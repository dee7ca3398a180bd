import pytest

from milcourse.teaching.task import Judgement, Task
from tests.lessons.catalog import CHALLENGES, tasks


@pytest.fixture(autouse=True)
def nothing_attempted():
    for task in tasks(Task):
        task.judgement = Judgement("not attempted")
    for challenge in CHALLENGES:
        challenge.goal.won = None
