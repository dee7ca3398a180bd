"""A query among one-instance bags, with arrows to its references and from its citers."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from milcourse import CitationKNN
from milcourse.lessons.citation.exercises import vote
from milcourse.plots.marks import arrow, circle, labeled_points, plane, points
from milcourse.plots.picture import Picture
from milcourse.plots.style import CLASSES, GREEN, NEGATIVE, POSITIVE, PURPLE, QUERY, stroke
from milcourse.teaching import Challenge, Handle, Point, Prediction, State, Switch, Verdict, Widget
from milcourse.teaching.widgets.goal import beside

# A crowd of positives, and negatives that are far from each other.
_X = np.array([(4.5, 3.0), (4.9, 3.5), (5.0, 2.6), (5.4, 3.1), (4.3, 3.7), (4.2, 2.4),
               (8.0, 5.6), (8.0, 0.4), (10.0, 3.0), (0.8, 0.8), (13.4, 5.4),
               (13.4, 0.6)])  # fmt: skip
_Y = np.repeat([1, 0], 6)
_R, _C = 2, 2
_LIMITS = (0, 14), (0, 6)
# It starts where no move straight across, or straight up, can reach the goal.
_QUERY = Point("query", (11.5, 4.6), *_LIMITS)


@cache
def _model() -> CitationKNN:
    return CitationKNN(_R, _C).fit(_X[:, None], _Y)


def _voters(query: tuple[float, float]) -> tuple[list[int], list[int]]:
    return _model().references([[query]])[0].tolist(), _model().citers([[query]])[0].tolist()


def _tally(voters: list[int]) -> str:
    return f"{_Y[voters].sum()} positive, {len(voters) - _Y[voters].sum()} negative"


class CitationGraph(Widget):
    prediction = Prediction(
        "Each bag cites its two nearest. You put the query in the middle of the six positive "
        "bags. How many of them cite it?",
        ("two", "three", "four", "all six"),
        "four",
        "C is not the number of citers. Each bag decides for itself, and two of the six have "
        "nearer neighbours than the query.",
    )
    controls = {"query": _QUERY, "reach": Switch("show each bag's reach")}
    height = 3.9
    exercise = vote

    def backdrop(self, picture: Picture) -> None:
        self.ax = picture.panel()
        plane(self.ax, *_LIMITS)
        self.invite(self.ax, "Drag the query", f"R = {_R} and C = {_C}")
        labeled_points(self.ax, _X, _Y, 9)
        lines = {"to a reference": stroke(GREEN), "from a citer": stroke(PURPLE, "--")}
        marks = {"positive": POSITIVE, "negative": NEGATIVE, "query": QUERY}
        picture.add_legend({**marks, **lines}, columns=3)

    def draw(self, state: State) -> str:
        references, citers = _voters(state.query)
        if state.reach:
            for center, radius, label in zip(_X, _model().citation_radii_, _Y, strict=True):
                circle(self.ax, center, radius, CLASSES[label]["color"], alpha=0.6)
        bent = {"connectionstyle": "arc3,rad=0.2", "linewidth": 1.6}
        for reference in references:
            arrow(self.ax, state.query, _X[reference], GREEN, **bent)
        for citer in citers:
            arrow(self.ax, _X[citer], state.query, PURPLE, linestyle="--", **bent)
        points(self.ax, state.query, QUERY, 15)
        verdict = "positive" if self.function(list(references), list(citers), _Y) else "negative"
        return f"References: {_tally(references)}. Citers: {_tally(citers)}. The vote is {verdict}."

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.point("query", self.ax)
        references, citers = _voters(state.query)
        for row, reach in enumerate(_model().citation_radii_):
            away = beside(math.dist(_X[row], state.query), reach, decimals=2)
            roles = ["a reference"] * (row in references) + ["a citer"] * (row in citers)
            about = f"{away} from the query, with a reach of {reach:.2f}. It "
            about += f"is {' and '.join(roles)}" if roles else "has no vote"
            yield Handle(
                f"{'positive' if _Y[row] else 'negative'} bag {row}", self.ax, _X[row], about
            )


def _judge(query: tuple[float, float]) -> Verdict:
    references, citers = _voters(query)
    if not _Y[references].all():
        return Verdict(False, "Both references must be positive. Move nearer to the cluster.")
    positives = _Y[references + citers].sum()
    negatives = len(references + citers) - positives
    if positives == negatives:
        return Verdict(False, "That is only a tie. Find a place with one more negative citer.")
    if positives > negatives:
        return Verdict(False, "Both references are positive. Now find the negative citers.")
    return Verdict(True, "The query's nearest bags are in the cluster, but they do not cite it.")


overrule = Challenge(
    "citation.overrule",
    "let the citers win the vote",
    goal="Place the query so that both of its references are positive, but there are more "
    "negative votes than positive ones.",
    widget=CitationGraph,
    judge=_judge,
    hints=[
        "Show each bag's reach. You need three negative citers, and no positive.",
        "Stay outside the reach of every positive bag, but nearer to two of them than to any "
        "negative bag.",
        "Three large circles overlap just beside the cluster.",
    ],
)
