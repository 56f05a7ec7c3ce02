"""From a model file to a fitted estimator."""

from os import PathLike
from typing import Any

import numpy as np

import eigenweave
from eigenweave._core import InputKind, Metric, Model
from eigenweave._method import Method
from eigenweave._model_file import Origin, column_names_of, read_model


def estimator_for(model: Model, origin: Origin) -> Any:
    exported = [vars(eigenweave)[name] for name in eigenweave.__all__]
    kinds = {kind.__name__: kind for kind in exported if isinstance(kind, type) and issubclass(kind, Method)}
    if origin.estimator in kinds:
        return kinds[origin.estimator](**origin.parameters)
    method = model.report.method
    fitting = [kind for kind in kinds.values() if kind._is_cross_view == (model.views > 1) and method in kind._methods]
    if not fitting:
        raise ValueError(f"the model is of the method {method!r}, which has no estimator")
    # A method's own class has it first, where another may only fall back on it.
    kind = min(fitting, key=lambda kind: kind._methods.index(method))
    estimator = kind(n_components=model.axes, **kind._parameters_for(method))
    if origin.kind == InputKind.affinities:
        name = next((name for name in ("affinity", "kernel") if hasattr(estimator, name)), "metric")
        return estimator.set_params(**{name: "precomputed"})
    if origin.kind == InputKind.distances:
        return estimator.set_params(metric="precomputed")
    if origin.metric != Metric.euclidean:
        return estimator.set_params(metric=origin.metric.name)
    return estimator


def load(path: str | PathLike[str]) -> Any:
    """The fitted estimator in a model file from `save`, the program or the C++ library.

    Only a file from `save` holds all the parameters. With the others `transform` is as exact, but a new `fit` takes
    the defaults.
    """
    model, origin = read_model(path)
    estimator = estimator_for(model, origin)
    estimator.n_features_in_ = model.columns(0)
    if names := column_names_of(model, 0):
        estimator.feature_names_in_ = np.array(names, dtype=object)
    estimator._adopt(model, origin)
    return estimator
