"""From the mean to the maximum."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy import special

from milcourse.lessons.pictures.exercises import softmax
from milcourse.plots.marks import points
from milcourse.plots.picture import Picture
from milcourse.plots.style import BLUE, DASHED, GRAY, INK, ORANGE, POSITIVE
from milcourse.teaching import Handle, Prediction, Slider, State, Widget

_OTHERS = np.array([-1.0, -0.6, -1.4, -0.8, -1.2, -1.1, -0.5, -1.3, -0.9, -1.2, -1.0])
_WITNESS_AT = 4
_WITNESS = Slider("the witness's score", 2.0, -1, 3, 0.1)


class Sharpness(Widget):
    prediction = Prediction(
        "One instance scores 2, and eleven score about −1. At β = 1, how much of the weight does "
        "the first instance get?",
        ("about 15%", "about 35%", "about 65%", "about 95%"),
        "about 65%",
        "Its score is higher by 3, and e³ is about 20. So it gets 20 times the weight of each "
        "other instance. But there are eleven others. With a thousand others, it would get 2%.",
    )
    controls = {"beta": Slider("sharpness β", 0.0, 0, 3, 0.05), "witness": _WITNESS}
    exercise = softmax

    def backdrop(self, picture: Picture) -> None:
        self.scores, self.weights, self.curve = picture.mosaic("AC;BC")
        for ax in self.scores, self.weights:
            ax.set(xlim=(-0.6, len(_OTHERS) + 0.6), xticks=[])
        self.scores.set(ylim=(-2, 3.5), ylabel="score")
        self.invite(self.scores, "Drag the witness")
        self.scores.axhline(0, **DASHED)
        self.weights.set(ylim=(0, 1), xlabel="instance", ylabel="weight")
        self.curve.set(xlim=(-0.1, 3.1), ylim=(-1.5, 3.2), xlabel="β", ylabel="the bag's score")
        self.invite(self.curve, "Drag the vertical line")
        self.curve.axhline(0, **DASHED)
        picture.add_legend({"the witness": POSITIVE, "above this, positive": DASHED})

    def draw(self, state: State) -> str:
        scores = np.insert(_OTHERS, _WITNESS_AT, state.witness)
        weights, rows = self.function(state.beta * scores), np.arange(len(scores))
        points(self.scores, np.column_stack([rows, scores]), {"color": BLUE, "marker": "o"})
        points(self.scores, (_WITNESS_AT, state.witness), POSITIVE, 13)
        self.weights.vlines(
            rows, 0, weights, [ORANGE if at == _WITNESS_AT else BLUE for at in rows], lw=12
        )
        betas = np.linspace(0, 3, 61)
        self.curve.plot(betas, special.softmax(np.outer(betas, scores), axis=1) @ scores, color=INK)
        self.curve.axvline(state.beta, color=GRAY, linewidth=1)
        points(self.curve, (state.beta, weights @ scores), {"color": INK, "marker": "o"})
        return (
            f"The witness gets {weights[_WITNESS_AT]:.0%} of the weight, and the bag scores "
            f"{weights @ scores:.2f}. The mean is {scores.mean():.2f}, and the maximum "
            f"{scores.max():.2f}."
        )

    def handles(self, state: State) -> Iterator[Handle]:
        yield self.line("beta", self.curve)
        at, about = (_WITNESS_AT, state.witness), f"scores {state.witness:g}"
        upright = self.line("witness", self.scores, "up")
        yield replace(upright, name="the witness", shape="point", at=at, about=about)
