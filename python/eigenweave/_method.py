"""An estimator that is a method of the catalogue, and holds the model that it fitted."""

import json
from collections.abc import Callable, Mapping
from os import PathLike
from typing import Any, ClassVar

import numpy as np
from sklearn.utils.validation import check_is_fitted

from eigenweave._core import Input, Model, fit, methods
from eigenweave._estimator import Estimator, Flags
from eigenweave._input import Floats, Matrix, like
from eigenweave._model_file import Origin, write_model
from eigenweave._parameters import Class, Parameter, spelled, with_parameters
from eigenweave._picture import Picture

CATALOGUES = {cross_view: methods(cross_view) for cross_view in (False, True)}


def from_catalogue(
    *names: str, own: list[Parameter] | None = None, renamed: Mapping[str, str] | None = None
) -> Callable[[Class], Class]:
    """Makes a class the estimator of these methods, with all of their options. The first is its default."""

    def complete(estimator: Any) -> Any:
        terms = [CATALOGUES[estimator._is_cross_view][name] for name in names]
        offers = [offer for method in terms for offer in method.options.items()]
        # Where one method has a default and another chooses for itself, None must stand for both.
        options = dict(sorted(offers, key=lambda offer: offer[1].preset is None))
        estimator._methods, estimator._uses_labels = names, terms[0].uses_labels
        return with_parameters(options, *own or [], renamed=renamed)(estimator)

    return complete


class Method(Estimator):
    _is_cross_view: ClassVar[bool]
    _methods: ClassVar[tuple[str, ...]]
    _uses_labels: ClassVar[bool]
    _shared_parameters: ClassVar[list[Parameter]] = [
        Parameter("prepare", None, "Sequence[str] | None", "Steps that the model does first: total, log1p, pca:50...")
    ]

    eigenvalues_: Floats
    n_components_: int
    n_features_in_: int

    @property
    def report_(self) -> dict[str, Any]:
        """What the fit chose, repaired and measured, as the program's ``--report`` gives it."""
        check_is_fitted(self)
        report: dict[str, Any] = json.loads(self._model_.report.to_json())
        return report

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a model file, which `eigenweave.load`, the program and the C++ library read."""
        check_is_fitted(self)
        write_model(path, self._model_, self._origin_)

    def plot(self, color: Any = None, names: Any = None) -> Picture:
        """The training rows on the first two axes, and the spectrum. A cross-view model has only the spectrum.

        `color` has a value for each row: floats get a scale, and anything else a colour a class. `names` label rows.
        """
        check_is_fitted(self)
        colors = np.asarray([] if color is None else color)
        if colors.ndim != 1:
            raise ValueError(f"color has the shape {colors.shape}; give one value a row")
        labels, values = ([], colors.tolist()) if colors.dtype.kind == "f" else (list(map(str, colors)), [])
        return Picture(self._model_.picture(labels, values, [] if names is None else list(map(str, names))))

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model_")

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        if not self.__sklearn_is_fitted__():
            return super()._repr_mimebundle_(**kwargs)
        return {"text/plain": repr(self), "image/svg+xml": self.plot().svg}

    @property
    def _repr_html_(self) -> Any:
        if self.__sklearn_is_fitted__():
            raise AttributeError("a notebook would prefer scikit-learn's diagram to the picture")
        return super()._repr_html_

    @property
    def _n_features_out(self) -> int:
        return self.n_components_

    def _method(self) -> str:
        return self._methods[0]

    @classmethod
    def _parameters_for(cls, method: str) -> dict[str, Any]:
        """The parameters that make `_method` give this."""
        return {}

    def _solve(self, views: list[Input], flags: Flags) -> Model:
        with self._running(fitting=True) as context:
            return fit(self._method(), flags, views, context)

    def _fit(self, views: list[Input], matrices: Flags | None = None) -> None:
        if self.prepare:
            for view in views:
                view.set_steps(spelled(self.prepare))
        model = self._solve(views, self._flags() | (matrices or {}))
        changed = {p.name: value for p in self._parameters if not p.is_default(value := getattr(self, p.name))}
        self._adopt(model, Origin(views[0].kind, views[0].metric, self._catalogued_name(), changed, self._seed_))
        self._warn_of(model.report.notes)

    @classmethod
    def _catalogued_name(cls) -> str:
        """A user's subclass is saved as the class of ours that it extends."""
        return next(base.__name__ for base in cls.__mro__ if "_methods" in vars(base))

    def _adopt(self, model: Model, origin: Origin) -> None:
        """Sets the fitted attributes, after a fit or from a file."""
        self._model_, self._origin_, self._seed_ = model, origin, origin.seed
        self.n_components_ = model.axes
        self.eigenvalues_ = np.array(model.report.eigenvalues)

    def _project(self, view: int, matrix: Matrix, samples: Input) -> Floats:
        with self._running() as context:
            coordinates, notes = self._model_.transform(view, samples, context)
        self._warn_of(notes)
        return like(matrix, coordinates)
