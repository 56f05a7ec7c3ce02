"""The estimators of one view."""

from typing import Any, Self

import numpy as np

from eigenweave._core import Model
from eigenweave._estimator import Flags
from eigenweave._input import Floats, Matrix, like, set_labels
from eigenweave._method import Method
from eigenweave._model_file import Origin


class Embedding(Method):
    _is_cross_view = False

    embedding_: Floats

    def fit(self, X: Matrix, y: Any = None) -> Self:
        """Fits the model to `X`, which has one sample a row. `y` holds the classes, if the method is supervised."""
        return self._fit_samples(X, y)

    def fit_transform(self, X: Matrix, y: Any = None) -> Floats:
        """Fits the model, and gives `embedding_`: a row of coordinates for each sample."""
        return self.fit(X, y).embedding_

    def transform(self, X: Matrix) -> Floats:
        """Places new samples. If the fit's input was precomputed, `X` has a column for each training row."""
        return self._project(0, *self._new_input(X))

    def distance_to_training(self, X: Matrix) -> Floats:
        """How far each sample lies from the training data. The coordinates of far ones are extrapolations."""
        matrix, samples = self._new_input(X)
        with self._running() as context:
            distances, notes = self._model_.distance_to_training(samples, context)
        self._warn_of(notes)
        return like(matrix, distances[:, 0])

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = self._uses_labels
        return tags

    def _fit_samples(self, X: Matrix, y: Any, matrices: Flags | None = None) -> Self:
        matrix, samples = self._training_input(X)
        if self._uses_labels and y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None")
        if self._uses_labels:
            self.classes_ = set_labels(samples, y)
        self._fit([samples], matrices)
        for name, value in vars(self).items():
            if name.endswith("_") and name != "classes_" and isinstance(value, np.ndarray) and value.dtype == float:
                setattr(self, name, like(matrix, value))
        return self

    def _adopt(self, model: Model, origin: Origin) -> None:
        super()._adopt(model, origin)
        self.embedding_ = model.embedding()
