"""A model's answers, as the columns of a table with one row for each bag."""

from collections.abc import Callable
from typing import Any

import numpy as np

from milcourse.bags import Floats, Indices
from milcourse.instance_scoring import NoInstanceScoresError, witnesses

Columns = dict[str, Any]


def answer_columns(
    model: Any,
    bags: list[Floats],
    label_names: list[str] | None,
    places: Callable[[Indices], Columns],
) -> Columns:
    """``places`` says where a row of each bag is."""
    predicted = np.asarray(model.predict(bags))
    probabilities = model.predict_proba(bags) if hasattr(model, "predict_proba") else None
    try:
        rows = witnesses(model, bags)
    except NoInstanceScoresError:
        rows = None

    def columns(prediction: Any, probability: Any, witness: Any) -> Columns:
        found = {"prediction": prediction}
        if probability is not None:
            found["probability"] = probability
        return found if witness is None else found | places(witness)

    if predicted.ndim == 1:
        if probabilities is not None:
            probabilities = probabilities[np.arange(len(bags)), _shown_class(model, predicted)]
        return columns(predicted, probabilities, rows)

    names = label_names or [f"label {at}" for at in range(predicted.shape[1])]
    if len(set(names)) != predicted.shape[1]:
        raise ValueError(f"The model has {predicted.shape[1]} labels, but their names are {names}.")
    table: Columns = {}
    for at, name in enumerate(names):
        own = (None if part is None else part[:, at] for part in (predicted, probabilities, rows))
        table |= {f"{name} {heading}": values for heading, values in columns(*own).items()}
    return table


def _shown_class(model: Any, predicted: Any) -> Any:
    """The position of the positive class, or, of many classes, that of each prediction."""
    if len(model.classes_) > 2:
        return np.searchsorted(model.classes_, predicted)
    given = [value for name, value in model.get_params().items() if name.endswith("pos_label")]
    return 0 if model.classes_[0] in given else 1
