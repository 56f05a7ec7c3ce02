"""The estimators of two views or more."""

from typing import Any, ClassVar, Self

import numpy as np
from scipy import sparse
from sklearn.metrics import r2_score
from sklearn.utils.validation import check_array, check_is_fitted

from eigenweave._core import Input, Model
from eigenweave._estimator import warn_caller
from eigenweave._input import ARRAY_CHECKS, Floats, Matrix, as_input, like, set_labels
from eigenweave._method import Method
from eigenweave._model_file import Origin, column_names_of


def column_names(view: Matrix) -> list[str]:
    """As scikit-learn has it, only strings are names."""
    names = list(getattr(view, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else []


def later_view(view: Matrix) -> tuple[Matrix, Input]:
    """A view after the first, which may be a single column as a vector."""
    matrix = check_array(view, ensure_2d=False, **ARRAY_CHECKS)
    if matrix.ndim == 1 and not sparse.issparse(matrix):
        matrix = matrix[:, np.newaxis]
    samples = as_input(matrix)
    samples.column_names = column_names(view)
    return matrix, samples


def note_reordered_rows(first: Matrix, other: Matrix) -> None:
    if not (hasattr(first, "iloc") and hasattr(other, "iloc")) or first.index.equals(other.index):
        return
    if len(first) == len(other) and first.index.isin(other.index).all():
        warn_caller("the views name the same rows in different orders, but rows pair by position; sort them alike")


def labels_by_view(labels: Any, views: int) -> list[Any]:
    if not isinstance(labels, list | tuple) or not labels or np.ndim(labels[0]) == 0:
        return [labels] * views
    if len(labels) != views:
        raise ValueError(f"there are {len(labels)} lists of labels for {views} views; give one, or one for each")
    return list(labels)


class CrossView(Method):
    _is_cross_view = True
    _also_takes: ClassVar[dict[str, str]] = {"ridge": "Literal['auto'] | Sequence[float]"}

    loadings_: list[Floats]
    weights_: list[Floats]
    means_: list[Floats]
    x_weights_: Floats
    y_weights_: Floats
    x_rotations_: Floats
    y_rotations_: Floats
    x_loadings_: Floats
    y_loadings_: Floats

    def fit(self, X: Matrix, y: Matrix, *more: Matrix, labels: Any = None) -> Self:
        """Learns a common space for the views `X`, `y` and any more, each with one sample a row.

        `labels` has a class for each row, or is a list of such, one for each view. With those, the views may have
        different rows.
        """
        if y is None:
            raise ValueError(f"{type(self).__name__} requires y to be passed, but the target y is None")
        views = [self._training_input(X)[1], *(later_view(view)[1] for view in (y, *more))]
        for view in (y, *more):
            note_reordered_rows(X, view)
        if labels is not None:
            for samples, own in zip(views, labels_by_view(labels, len(views)), strict=True):
                set_labels(samples, own)
        self._fit(views)
        return self

    def transform(self, X: Matrix, y: Matrix = None, *more: Matrix) -> Any:
        """The coordinates of `X`; or, given later views too, a tuple with those of each."""
        if y is None and not more:
            return self.project(X, 0)
        return tuple(self.project(samples, view) for view, samples in enumerate((X, y, *more)))

    def fit_transform(self, X: Matrix, y: Matrix, *more: Matrix, labels: Any = None) -> Any:
        """Fits the model, and gives the coordinates of `X` alone, as a pipeline needs."""
        return self.fit(X, y, *more, labels=labels).project(X, 0)

    def project(self, X: Matrix, view: int, *, for_matching: bool = False) -> Floats:
        """The coordinates of samples from any one view, counting from 0.

        `for_matching` shortens the weak axes, where the method's own scaling does not, as matching rows needs.
        """
        coordinates = self._project(view, *self._view_input(X, view))
        if for_matching and (weights := self._model_.match_weights):
            coordinates *= weights
        return coordinates

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = tags.target_tags.multi_output = True
        return tags

    def _view_input(self, X: Matrix, view: int) -> tuple[Matrix, Input]:
        if view == 0:
            return self._new_input(X)
        check_is_fitted(self)
        matrix, samples = later_view(X)
        if samples.column_names and column_names_of(self._model_, view) not in ([], samples.column_names):
            raise ValueError(f"view {view} has other column names than in the fit, or has them in another order")
        return matrix, samples

    def _adopt(self, model: Model, origin: Origin) -> None:
        super()._adopt(model, origin)
        maps = [linear for view in range(model.views) if (linear := model.linear(view))]
        if len(maps) == model.views:  # Kernel features have no weights.
            self.means_, self.weights_, self.loadings_ = map(list, zip(*maps, strict=True))
            self.x_weights_, self.y_weights_ = self.x_rotations_, self.y_rotations_ = self.weights_[:2]
            self.x_loadings_, self.y_loadings_ = self.loadings_[:2]


class Predicting(CrossView):
    """The methods whose axes relate paired rows, so that one view predicts another."""

    _y_is_vector_ = False

    def fit(self, X: Matrix, y: Matrix, *more: Matrix, labels: Any = None) -> Self:
        super().fit(X, y, *more, labels=labels)
        self._y_is_vector_ = len(y.shape if hasattr(y, "shape") else np.asarray(y).shape) == 1
        return self

    def predict(self, X: Matrix, *, view: int = 0, target: int = 1) -> Floats:
        """The least squares estimate of the columns of the view `target`. The training rows must have been paired."""
        matrix, samples = self._view_input(X, view)
        with self._running() as context:
            predicted, notes = self._model_.predict(view, samples, target, context)
        self._warn_of(notes)
        return like(matrix, predicted[:, 0] if target == 1 and self._y_is_vector_ else predicted)

    def score(self, X: Matrix, y: Matrix) -> float:
        """The R² with which `X` predicts the second view, as the mean over its columns."""
        return float(r2_score(y, self.predict(X)))


class CrossDecomposition(Predicting):
    """The methods that scikit-learn has too."""

    def fit_transform(self, X: Matrix, y: Matrix, *more: Matrix, labels: Any = None) -> Any:
        """Fits the model, and gives a tuple with the coordinates of each view, as scikit-learn's class does."""
        return self.fit(X, y, *more, labels=labels).transform(X, y, *more)
