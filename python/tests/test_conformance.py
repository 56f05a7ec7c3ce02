"""scikit-learn's own checks, and its tools."""

import inspect
import multiprocessing

import numpy as np
import pandas as pd
import pytest
from sklearn import cross_decomposition, decomposition, discriminant_analysis, manifold, neighbors
from sklearn.base import clone
from sklearn.datasets import load_iris
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator
from support import CROSS_VIEW, ESTIMATORS, SINGLE_VIEW

import eigenweave as ew
from eigenweave._core import methods

PEERS = [
    getattr(module, kind.__name__)
    for module in (manifold, decomposition, cross_decomposition, discriminant_analysis, neighbors)
    for kind in ESTIMATORS
    if hasattr(module, kind.__name__)
]
# The checks give no labels, and their second view is one column.
NEED_MORE = [ew.DCCA, ew.CvLDA, ew.CDFE, ew.CLODA, ew.CSR, ew.SDA, ew.StackedPCA, ew.StackedLPP, ew.StackedLDA]


def failures_of(estimator):
    results = check_estimator(estimator, on_fail=None, on_skip=None)
    assert len(results) > 40
    return {result["check_name"]: result["exception"] for result in results if result["status"] == "failed"}


@pytest.mark.parametrize("kind", [kind for kind in ESTIMATORS if kind not in NEED_MORE])
def test_check_estimator(kind):
    assert not failures_of(kind())


@pytest.mark.parametrize("kind", NEED_MORE)
def test_check_estimator_with_a_second_view_and_labels(kind, monkeypatch):
    fit = kind.fit

    def fit_to_itself(self, X, y, labels=None):
        return fit(self, X, None if y is None else X, labels=y)

    monkeypatch.setattr(kind, "fit", fit_to_itself)
    assert not failures_of(kind())


@pytest.mark.parametrize(("cross_view", "kinds"), [(False, SINGLE_VIEW), (True, CROSS_VIEW)])
def test_every_method_has_an_estimator(cross_view, kinds):
    assert {method for kind in kinds for method in kind._methods} == set(methods(cross_view))


@pytest.mark.parametrize("peer", PEERS)
def test_every_parameter_of_scikit_learn_is_known(peer):
    assert set(peer().get_params()) <= set(getattr(ew, peer.__name__)().get_params())


def test_defaults_are_the_librarys():
    assert ew.LocallyLinearEmbedding().reg == 0.001
    assert ew.MFA().get_params().items() >= {"n_neighbors": 5, "penalty_neighbors": 20, "standardize": "auto"}.items()
    assert ew.Isomap(3).n_components == 3
    assert "landmarks" in inspect.signature(ew.Isomap).parameters
    assert "pieces : Literal['auto', 'bridge', 'separate', 'error'], default='auto'" in ew.Isomap.__doc__


def test_grid_search_in_workers():
    pipeline = make_pipeline(ew.Isomap(), neighbors.KNeighborsClassifier())
    search = GridSearchCV(pipeline, {"isomap__n_components": [1, 3]}, cv=3, n_jobs=2, error_score="raise")
    scores = search.fit(*load_iris(return_X_y=True)).cv_results_["mean_test_score"]
    assert scores.min() > 0.85
    assert scores[0] != scores[1]


def test_cross_validation_slices_precomputed_distances():
    X, y = load_iris(return_X_y=True)
    of_distances = make_pipeline(
        ew.ClassicalMDS(metric="precomputed"), discriminant_analysis.LinearDiscriminantAnalysis()
    )
    of_features = clone(of_distances).set_params(classicalmds__metric="euclidean")
    np.testing.assert_allclose(
        cross_val_score(of_distances, pairwise_distances(X), y), cross_val_score(of_features, X, y)
    )


def embed(samples):
    return ew.Isomap(n_jobs=2).fit_transform(samples)


@pytest.mark.filterwarnings("ignore:This process .* is multi-threaded")
def test_a_forked_child_fits_after_its_parent(roll):
    expected = embed(roll)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        np.testing.assert_allclose(pool.apply_async(embed, [roll]).get(timeout=60), expected, atol=1e-8)


def test_set_output_keeps_the_index(roll):
    frame = pd.DataFrame(roll, columns=["x", "y", "z"], index=[f"row {i}" for i in range(len(roll))])
    model = ew.DiffusionMap().set_output(transform="pandas")
    axes = model.fit_transform(frame)
    assert list(axes.columns) == ["diffusionmap0", "diffusionmap1"]
    assert axes.index.equals(frame.index)
    pd.testing.assert_frame_equal(model.transform(frame[5:9]), axes[5:9])
    with pytest.raises(ValueError, match="same order"):
        model.transform(frame[["y", "x", "z"]])
