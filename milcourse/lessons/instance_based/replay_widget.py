"""IB3's training, replayed one example at a time."""

from collections.abc import Iterator
from functools import cache, partial

import numpy as np
from matplotlib.axes import Axes

from milcourse import IB2, IB3, wilson_limits
from milcourse.datasets import RowData, make_plane
from milcourse.lessons.instance_based import drawing
from milcourse.plots import marks
from milcourse.plots.picture import Picture
from milcourse.plots.style import CLASSES, CROSS, GRAY, GREEN, INK, PALE, PURPLE
from milcourse.single.incremental import TrainingStep
from milcourse.teaching import Handle, Prediction, Slider, State, Widget

_N_EXAMPLES = 250
_N_RECORDS = 5
_LETTERS = "abcde"
_STEP = Slider("example", 91, 0, _N_EXAMPLES - 1)
_DROPPED = {**CROSS, "markeredgewidth": 1.6}


@cache
def _training(noise: int) -> tuple[RowData, list[TrainingStep]]:
    data = make_plane(_N_EXAMPLES, 0, noise=noise / 100)
    return data, IB3(scale=False, random_state=0).trace(data.X, data.y)


class Replay(Widget):
    prediction = Prediction(
        "Raise the noise from 10% to 30%, and IB2 ends with more instances. What happens to the "
        "number that IB3 accepts?",
        ("it falls", "it hardly changes", "it rises too"),
        "it falls",
        "Noise makes the records of good instances worse too, so fewer are accepted. The chart "
        "at the bottom now shows both counts.",
    )
    controls = {"example": _STEP, "noise": Slider("noise (%)", 10, 0, 30, 10)}
    slow_controls = ("noise",)
    height = 5.0

    def backdrop(self, picture: Picture) -> None:
        self.data, self.steps = _training(self.state.noise)
        self.ax, self.records, self.buttons, self.timeline = picture.panels(
            2, 2, height_ratios=(4, 1)
        )
        marks.plane(self.ax, (-0.04, 1.04), (-0.04, 1.04), "The memory, after this example")
        self.ax.axvline(0.5, color=PALE, linestyle="--", linewidth=1)
        self.records.set(xlim=(-2, 102), ylim=(_N_RECORDS - 0.5, -0.7), yticks=[])
        self.records.set_xlabel("accuracy, with 90% limits (%)")
        self.records.set_title("Up to five records that changed")
        self.buttons.set(xlim=(-1, 1), ylim=(-1, 1))
        self.buttons.set_axis_off()
        for x, text in (-0.5, "◀ back"), (0.5, "next ▶"):
            box = {"boxstyle": "round,pad=0.7", "facecolor": PALE, "edgecolor": GRAY}
            marks.note(self.buttons, (x, 0), text, fontsize=11, bbox=box)
        self.timeline.set(xlim=(0, _N_EXAMPLES), ylim=(0, 135), xlabel="example", ylabel="count")
        if self.revealed:
            self._draw_counts()
        else:
            marks.note(self.timeline, (15, 70), "Predict first", ha="left", color=GRAY)
        entries = {"waiting": drawing.FAINT_KEY, "arriving": marks.RING_KEY, "dropped": _DROPPED}
        accepted = {f"{name}, acceptable": style for name, style in drawing.CLASS_KEY.items()}
        picture.add_legend({**accepted, **entries, "class frequency": drawing.BAND_KEY}, columns=3)

    def _draw_counts(self) -> None:
        kept = IB2(scale=False).fit(self.data.X, self.data.y).kept_
        stored = np.searchsorted(kept, np.arange(_N_EXAMPLES), side="right")
        accepted = [step.model.acceptable_.sum() for step in self.steps]
        self.timeline.plot(stored, "--", color=PURPLE, label=f"IB2: {stored[-1]}")
        self.timeline.plot(accepted, color=GREEN, label=f"IB3, acceptable: {accepted[-1]}")
        self.timeline.legend(loc="upper left", fontsize=9, frameon=False, borderaxespad=0)

    def draw(self, state: State) -> str:
        step, X, y = self.steps[state.example], self.data.X, self.data.y
        model = step.model
        trusted, on_trial = model.stored_[model.acceptable_], model.stored_[~model.acceptable_]
        marks.labeled_points(self.ax, X[on_trial], y[on_trial], 6, **drawing.FAINT)
        marks.labeled_points(self.ax, X[trusted], y[trusted], 8)
        marks.points(self.ax, X[step.dropped], _DROPPED, 8)
        marks.points(self.ax, X[step.row], CLASSES[y[step.row]], 6)
        marks.rings(self.ax, X[step.row])
        self.timeline.plot([step.row] * 2, [0, 60], color=INK, linewidth=1.5)
        if step.used is None:
            return f"The memory is empty, so example {step.row} is stored."
        marks.circle(self.ax, X[step.row], step.distance, GRAY, linewidth=1)
        marks.arrow(self.ax, X[step.row], X[step.used], shrinkA=7, shrinkB=3)
        self._draw_records(step)
        judge = "With none acceptable, a random" if step.at_random else "The nearest acceptable"
        flipped = y[step.row] != (X[step.row, 0] > 0.5)
        return (
            f"Example {step.row} is {'wrongly ' if flipped else ''}labelled {y[step.row]}. "
            f"{judge} instance says {step.guess}, so the example is "
            f"{'stored' if step.stored else 'forgotten'}. "
            f"Instances: {len(trusted)} acceptable, {len(on_trial)} waiting and "
            f"{len(step.dropped)} just dropped."
        )

    def _draw_records(self, step: TrainingStep) -> None:
        X, y, model = self.data.X, self.data.y, step.model
        before = self.steps[step.row - 1].model
        attempts = dict(zip(model.stored_, model.attempts_, strict=True))
        changed = [
            at for at, row in enumerate(before.stored_) if attempts.get(row) != before.attempts_[at]
        ]
        changed.sort(key=lambda at: np.hypot(*(X[before.stored_[at]] - X[step.row])))
        del changed[_N_RECORDS - 1 : -1]  # keep the farthest, which is the one that was used
        for height, at in enumerate(changed):
            row = before.stored_[at]
            # From the record before this step, because a dropped instance has none after it.
            n, successes = before.attempts_[at] + 1, before.successes_[at] + (y[row] == y[step.row])
            in_class = int(np.sum(y[: step.row + 1] == y[row]))
            if row in step.dropped:
                status, confidence = "dropped (75% limits)", drawing.DROP
            else:
                trusted = model.acceptable_[np.searchsorted(model.stored_, row)]
                status, confidence = "acceptable" if trusted else "waiting", drawing.ACCEPT
            drawing.band(
                self.records, height, wilson_limits(in_class, step.row + 1, confidence), 0.17
            )
            limits = wilson_limits(successes, n, confidence)
            drawing.interval(self.records, height, limits, successes / n, CLASSES[y[row]])
            text = f"{_LETTERS[height]}: {successes} of {n}, {status}"
            used = ", used" if row == step.used else ""
            self.records.text(0, height - 0.28, text + used, fontsize=9)
            self.ax.text(X[row, 0] + 0.02, X[row, 1] + 0.02, _LETTERS[height], fontsize=9)

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.line("example", self.timeline)
        for x, name in (-1, "back"), (1, "next"):
            press = partial(self.move, example=_STEP.stepped(state.example, x))
            yield Handle(name, self.buttons, (x / 2, 0), press=press)
        model = self.steps[state.example].model
        records = model.stored_, model.successes_, model.attempts_, model.acceptable_
        for row, successes, attempts, is_acceptable in zip(*records, strict=True):
            about = (
                f"right {successes} of {attempts}, {'acceptable' if is_acceptable else 'waiting'}"
            )
            yield Handle(f"instance {row}", self.ax, self.data.X[row], about)

    def click(self, ax: Axes, x: float, y: float) -> None:
        if ax is self.buttons:
            self.move(example=_STEP.stepped(self.state.example, 1 if x > 0 else -1))
        else:
            super().click(ax, x, y)
