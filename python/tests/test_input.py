"""Matrices of every kind and layout, and what is refused."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.exceptions import NotFittedError
from sklearn.neighbors import kneighbors_graph
from support import SINGLE_VIEW, assert_same_axes

import eigenweave as ew
from eigenweave._input import as_input


def unaligned(X):
    return np.frombuffer(b"\0" + X.tobytes(), offset=1).reshape(X.shape)


def in_halves_backwards(X):
    """Sparse, with each entry stored twice and the columns in descending order."""
    rows, cols = X.shape
    columns = np.tile(np.arange(cols)[::-1], 2 * rows)
    return sparse.csr_array((np.tile(X[:, ::-1] / 2, 2).ravel(), columns, np.arange(rows + 1) * 2 * cols), X.shape)


@pytest.mark.parametrize("kind", [ew.Isomap, ew.PCA])
@pytest.mark.parametrize(
    "stored",
    [
        np.asfortranarray,
        lambda X: np.repeat(X, 2, axis=1)[:, ::2],
        lambda X: X[::-1].copy()[::-1],
        lambda X: X.astype(">f8"),
        np.ndarray.tolist,
        unaligned,
        pd.DataFrame,
        sparse.csr_matrix,
        sparse.csc_array,
        in_halves_backwards,
    ],
)
def test_storage_does_not_matter(kind, stored, roll):
    model, expected = kind(), kind().fit(roll[9:])
    assert_same_axes(model.fit_transform(stored(roll[9:])), expected.embedding_)
    assert_same_axes(model.transform(stored(roll[:9])), expected.transform(roll[:9]))


@pytest.mark.parametrize(("dtype", "result"), [("u1", "f8"), ("i8", "f8"), ("f4", "f4"), ("f2", "f8")])
def test_types(dtype, result, roll):
    whole = np.round(5 * np.abs(roll))
    axes = ew.PCA().fit_transform(whole.astype(dtype))
    assert axes.dtype == result
    assert_same_axes(axes, ew.PCA().fit_transform(whole), 1e-5)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_a_dense_matrix_is_not_copied(order, dtype):
    X = np.random.default_rng(0).normal(size=(5000, 100)).astype(dtype, order)
    X.flags.writeable = False
    tracemalloc.start()
    ew.PCA().fit(X)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 4


@pytest.mark.parametrize("kind", SINGLE_VIEW)
def test_a_model_shares_nothing_with_its_caller(kind, views, classes):
    X, new = views[0], views[0][:5] + 0.1
    model = kind().fit(X, classes)
    expected = model.transform(new), model.distance_to_training(new)
    X[:], model.embedding_[:] = 0, 0
    np.testing.assert_allclose(model.transform(new), expected[0])
    np.testing.assert_allclose(model.distance_to_training(new), expected[1])


def test_a_bad_value_is_named_by_its_heading(roll):
    roll[4, 1] = np.nan
    with pytest.raises(ValueError, match=r"row 5, column 'height' .* is NaN"):
        ew.Isomap().fit(pd.DataFrame(roll, columns=["width", "height", "depth"]))


def test_a_sparse_matrix_is_borrowed(roll):
    X = sparse.csr_array(roll)
    samples, model = as_input(X), ew.PCA().fit(X)
    before = model.eigenvalues_
    X.data *= 2
    model._fit([samples])
    assert np.allclose(model.eigenvalues_, 4 * before)


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "manhattan", "jaccard", "precomputed"])
def test_a_model_outlives_changes_to_its_sparse_input(roll, metric):
    X = kneighbors_graph(roll, 12, mode="distance") if metric == "precomputed" else sparse.csr_array(np.abs(roll))
    if metric == "jaccard":
        X = kneighbors_graph(roll, 40)
    X.sort_indices()
    fresh = X.copy()
    model = ew.DiffusionMap(metric=metric).fit(X)
    before = model.transform(fresh)
    X.data[:], X.indices[:] = 0, 0
    assert np.array_equal(model.transform(fresh), before)


def test_a_damaged_sparse_matrix_is_refused(roll):
    X = sparse.csr_array(roll)
    X.indices[7] = 3
    with pytest.raises(ValueError, match="damaged"):
        ew.PCA().fit(X)


@pytest.mark.parametrize("missing", [np.nan, None])
def test_a_missing_label_is_refused(missing, views, classes):
    with pytest.raises(ValueError, match="a label is"):
        ew.MFA().fit(views[0], [missing, *classes[1:]])


@pytest.mark.parametrize(
    ("estimator", "message"),
    [
        (ew.Isomap(n_neighbors=400), "n_neighbors is 400; with 400 rows"),
        (ew.Isomap(n_neighbors=2.5), "n_neighbors is '2.5'"),
        (ew.Isomap(n_components=None), "n_components is 'None'"),
        (ew.Isomap(pieces="brige"), "pieces cannot be 'brige'; did you mean 'bridge'"),
        (ew.Isomap(metric="chebyshev"), "metric is 'chebyshev'"),
        (ew.Isomap(metric=np.dot), "metric is <"),
        (ew.Isomap(metric="minkowski", p=3), "p is 3"),
        (ew.Isomap(metric_params={"w": [1, 2, 3]}), "metric_params is"),
        (ew.Isomap(n_jobs=0), "n_jobs is 0"),
        (ew.Isomap(memory_limit="1G"), "memory_limit is '1G'"),
        (ew.LocallyLinearEmbedding(method="ltsa", reg=0.1), "reg does not apply to ltsa"),
        (ew.KernelPCA(kernel="poly"), "kernel is 'poly'"),
        (ew.KernelPCA(fit_inverse_transform=True), "fit_inverse_transform is True"),
        (ew.KernelPCA(gamma=1, width=1), "both gamma and width"),
        (ew.MDS(normalized_stress=False), "normalized_stress is False"),
        (ew.MDS(init="random"), "init is 'random'"),
        (ew.PCA("mle"), "n_components is 'mle'"),
    ],
)
def test_a_parameter_is_refused_by_name(estimator, message, roll):
    with pytest.raises(ValueError, match=f"^{message}"):
        estimator.fit(roll)


def test_a_failed_fit_leaves_no_model(roll):
    model = ew.PCA().fit(roll)
    with pytest.raises(ValueError, match="equal"):
        model.fit(np.ones((9, 3)))
    with pytest.raises(NotFittedError):
        model.transform(roll)
