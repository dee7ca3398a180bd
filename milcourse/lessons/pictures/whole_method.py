"""Lesson 11's attention, with no hidden layer: the forward pass, a step, and training."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.special import expit, softmax

from milcourse import AttentionMIL
from milcourse.bags import Floats, Indices
from milcourse.teaching import Case, CaseMaker, Exercise, Mistake, on_a_line

Weights = tuple[Floats, Floats]


def _forward(B: Floats, w: Floats, v: Floats) -> tuple[Floats, Floats, float]:
    alpha, scores = softmax(B @ w), B @ v
    return alpha, scores, float(alpha @ scores)


def _any_model(maker: CaseMaker) -> Case:
    width = maker.randint(1, 4)
    return maker.numbers(maker.count(), width), maker.numbers(width) / 4, maker.numbers(width) / 4


def _models() -> Iterator[Case]:
    yield np.array([[2.0, 0], [0, 1], [0, 1]]), np.array([1.0, 0]), np.array([1.0, -1])
    yield np.array([[1.0, 2], [3, -1]]), np.array([0.5, 0.25]), np.array([-1.0, 0.5])


forward = Exercise(
    "pictures.forward",
    "the forward pass",
    reference=_forward,
    cases=_models,
    generate=_any_model,
    library=[AttentionMIL],
    hints=[
        "`B @ w` has one claim for each row of `B`, and `B @ v` one score.",
        "Only the claims go through the softmax. Then z is `alpha @ s`.",
    ],
    mistakes=[
        Mistake(
            "w and v swapped",
            lambda B, w, v: _forward(B, v, w),
            "`w` makes the claims, which become the weights. `v` makes the scores.",
        ),
        Mistake(
            "divided again",
            lambda B, w, v: (*_forward(B, w, v)[:2], _forward(B, w, v)[2] / len(B)),
            "The weights already add up to 1, so take the sum of the products, not their mean.",
        ),
        Mistake(
            "a probability",
            lambda B, w, v: (*_forward(B, w, v)[:2], expit(_forward(B, w, v)[2])),
            "Return z itself. The next exercise applies the sigmoid to it.",
        ),
    ],
)


def _stepper(sign: int = 1, baseline: float = 1, squash: Any = expit) -> Callable[..., Weights]:
    def step(B: Floats, label: int, w: Floats, v: Floats, rate: float) -> Weights:
        alpha, scores, z = _forward(B, w, v)
        size = sign * rate * (squash(z) - label)
        return w - size * (alpha * (scores - baseline * z)) @ B, v - size * alpha @ B

    return step


def _any_step(maker: CaseMaker) -> Case:
    B, w, v = _any_model(maker)
    return B, maker.randint(2), w, v, maker.pick(0.1, 0.5)


step = Exercise(
    "pictures.step",
    "a training step",
    reference=_stepper(),
    cases=lambda: ((B, label, w, v, 0.5) for B, w, v in _models() for label in (1, 0)),
    generate=_any_step,
    library=[AttentionMIL],
    hints=[
        "Get `alpha, s, z` from `run_forward`, and then the error `p - label`.",
        "A sum over the rows, such as that of α times x, is `alpha @ B`. For `w`, put "
        "`alpha * (s - z)` in the place of `alpha`.",
        "Calculate both gradients from the old `w` and `v`, and return new arrays.",
    ],
    mistakes=[
        Mistake(
            "uphill",
            _stepper(sign=-1),
            "The gradient points towards a higher loss. Subtract it, with the error p − y.",
        ),
        Mistake(
            "z left out",
            _stepper(baseline=0),
            "When one instance gains weight, the others lose it. So the factor is s − z, not s.",
        ),
        Mistake(
            "z for p",
            _stepper(squash=float),
            "The error is p − y, where p is the sigmoid, 1 / (1 + exp(−z)).",
        ),
    ],
)


def history(bags: Any, y: Indices, n_epochs: int, rate: float) -> Iterator[Weights]:
    """w and v at the start, and after each epoch."""
    w = v = np.zeros(np.shape(bags[0])[1])
    yield w, v
    for _ in range(n_epochs):
        for bag, label in zip(bags, y, strict=True):
            w, v = _stepper()(bag, label, w, v, rate)
        yield w, v


def _learner(score: Callable[..., Floats], most_epochs: int = 10**6) -> Callable[..., Any]:
    def learn(bags: Any, y: Indices, new_bags: Any, n_epochs: int, rate: float) -> list[Floats]:
        *_, (w, v) = history(bags, y, min(n_epochs, most_epochs), rate)
        return [score(softmax(bag @ w), bag @ v) for bag in new_bags]

    return learn


def _any_problem(maker: CaseMaker) -> Case:
    n, width = maker.count(2), maker.randint(1, 4)
    bags = maker.bags(n, width), maker.bags(2, width)
    return bags[0], maker.both_classes(n), bags[1], maker.randint(1, 4), maker.pick(0.05, 0.1)


def _problems() -> Iterator[Case]:
    bags = on_a_line([-1, 2], [-1, 0], [0, 2, -1])
    yield bags[:2], np.array([1, 0]), bags[2:], 1, 0.5
    yield bags[:2], np.array([1, 0]), bags[1:], 3, 0.5


attend = Exercise(
    "pictures.attend",
    "attention, from labels to heat maps",
    reference=_learner(np.multiply),
    cases=_problems,
    generate=_any_problem,
    n_generated=20,
    library=[AttentionMIL],
    hints=[
        "Start with `w = np.zeros(bags[0].shape[1])`, and the same for `v`.",
        "Two loops: over the epochs outside, and over `zip(bags, y)` inside. Each step replaces "
        "both `w` and `v`.",
        "For each new bag, `run_forward` gives `alpha` and `s`. Their product is the evidence.",
    ],
    mistakes=[
        Mistake(
            "weights for evidence",
            _learner(lambda alpha, scores: alpha),
            "Those are the attention weights. Multiply each by its instance's score.",
        ),
        Mistake(
            "opinions for evidence",
            _learner(lambda alpha, scores: scores),
            "Those are the scores. Multiply each by its instance's attention weight.",
        ),
        Mistake(
            "one epoch",
            _learner(np.multiply, most_epochs=1),
            "Go through all the bags `n_epochs` times, and keep `w` and `v` between epochs.",
        ),
    ],
)
