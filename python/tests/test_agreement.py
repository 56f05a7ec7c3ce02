"""The same parameters give what scikit-learn gives, apart from the differences that the manual lists."""

import numpy as np
import pytest
from scipy.spatial import procrustes
from sklearn import cross_decomposition, decomposition, discriminant_analysis, manifold
from sklearn.metrics import pairwise_distances
from sklearn.metrics.pairwise import rbf_kernel
from support import assert_same_axes

import eigenweave as ew


@pytest.mark.parametrize(
    ("peer", "parameters"),
    [
        (manifold.Isomap, {"n_neighbors": 9}),
        (manifold.Isomap, {"n_neighbors": 9, "p": 1}),
        (manifold.Isomap, {"n_neighbors": None, "radius": 6.0}),
        (decomposition.KernelPCA, {"kernel": "rbf", "gamma": 0.01}),
        (decomposition.KernelPCA, {"kernel": "linear"}),
        (decomposition.PCA, {"whiten": True}),
    ],
)
def test_training_rows_and_new_ones(peer, parameters, roll):
    ours, theirs = (kind(n_components=2, **parameters) for kind in (getattr(ew, peer.__name__), peer))
    assert_same_axes(ours.fit_transform(roll[20:]), theirs.fit_transform(roll[20:]))
    assert_same_axes(ours.transform(roll[:20]), theirs.transform(roll[:20]))


@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "cosine", "braycurtis", "correlation"])
def test_classical_mds(metric, roll):
    roll = np.abs(roll)
    theirs = manifold.ClassicalMDS(metric=metric).fit(roll)
    for ours in (
        ew.ClassicalMDS(metric=metric).fit(roll),
        ew.ClassicalMDS(metric="precomputed").fit(pairwise_distances(roll, metric=metric)),
    ):
        assert_same_axes(ours.embedding_, theirs.embedding_)
        np.testing.assert_allclose(ours.eigenvalues_, theirs.eigenvalues_)


@pytest.mark.parametrize("metric_mds", [True, False])
def test_mds(metric_mds, views):
    parameters = {"metric_mds": metric_mds, "init": "classical_mds", "n_init": 1, "normalized_stress": True}
    ours, theirs = (module.MDS(**parameters, eps=1e-10, max_iter=999).fit(views[0][:40]) for module in (ew, manifold))
    assert procrustes(ours.embedding_, theirs.embedding_)[2] < 1e-3
    assert ours.stress_ == pytest.approx(theirs.stress_, rel=0.02)


def test_mds_takes_the_earlier_names(views):
    distances = pairwise_distances(views[0][:30])
    earlier = ew.MDS(metric=False, dissimilarity="precomputed").fit_transform(distances)
    np.testing.assert_array_equal(earlier, ew.MDS(metric_mds=False, metric="precomputed").fit_transform(distances))


def test_lle_has_variance_one_in_place_of_length_one(roll):
    parameters = {"n_neighbors": 10, "reg": 0.01, "eigen_solver": "dense"}
    ours, theirs = (module.LocallyLinearEmbedding(**parameters).fit(roll) for module in (ew, manifold))
    assert_same_axes(ours.embedding_ / np.sqrt(len(roll)), theirs.embedding_, 1e-5)
    assert ours.reconstruction_error_ == pytest.approx(theirs.reconstruction_error_, rel=1e-5)


@pytest.mark.parametrize(
    ("method", "ours"), [("ltsa", "ltsa"), ("hessian", "hessian-lle"), ("modified", "modified-lle")]
)
def test_the_relatives_of_lle(method, ours, roll):
    assert ew.LocallyLinearEmbedding(method=method).fit(roll).report_["method"] == ours


@pytest.mark.parametrize("gamma", [None, 0.05])
def test_spectral_embedding(gamma, roll):
    roll /= 3
    theirs = manifold.SpectralEmbedding(affinity="rbf", gamma=gamma, random_state=0).fit_transform(roll)
    assert_same_axes(ew.SpectralEmbedding(affinity="rbf", gamma=gamma).fit_transform(roll), theirs, 1e-5)
    assert_same_axes(
        ew.SpectralEmbedding(affinity="precomputed").fit_transform(rbf_kernel(roll, gamma=gamma)), theirs, 1e-5
    )


@pytest.mark.parametrize("whiten", [False, True])
@pytest.mark.parametrize("n_components", [2, None, 0.95])
def test_pca(n_components, whiten, views):
    ours, theirs = (module.PCA(n_components, whiten=whiten).fit(views[0]) for module in (ew, decomposition))
    assert_same_axes(ours.components_.T, theirs.components_.T)
    for name in ("mean_", "explained_variance_", "explained_variance_ratio_", "singular_values_", "n_samples_"):
        np.testing.assert_allclose(getattr(ours, name), getattr(theirs, name), err_msg=name)
    assert ours.noise_variance_ == pytest.approx(theirs.noise_variance_)
    np.testing.assert_allclose(ours.score_samples(views[0]), theirs.score_samples(views[0]))
    np.testing.assert_allclose(*(model.inverse_transform(model.transform(views[0])) for model in (ours, theirs)))


def test_standardized_pca_goes_back_to_the_input_units(views):
    X = np.column_stack([views[0] * [1, 10, 100, 1, 1, 1], np.full(120, 7)])
    model = ew.PCA(6, standardize=True).fit(X)
    np.testing.assert_allclose((X - model.mean_) @ model.components_.T, model.embedding_, atol=1e-10)
    np.testing.assert_allclose(model.inverse_transform(model.embedding_), X, atol=1e-9)
    with pytest.raises(ValueError, match="standardised"):
        model.score(X)


def test_lda(views, classes):
    names = np.array(["a", "b", "c", "d"])[classes]
    ours, theirs = (module.LinearDiscriminantAnalysis(n_components=None) for module in (ew, discriminant_analysis))
    unbiased = np.sqrt(116 / 120)
    assert_same_axes(ours.fit_transform(views[0], names), unbiased * theirs.fit_transform(views[0], names))
    assert_same_axes(ours.scalings_, unbiased * theirs.scalings_)
    assert list(ours.classes_) == list(theirs.classes_)


def test_cca(views):
    ours = ew.CCA(2).fit(*views[:2])
    theirs = cross_decomposition.CCA(2, tol=1e-20, max_iter=5000).fit_transform(*views[:2])
    for own, other in zip(ours.transform(*views[:2]), theirs, strict=True):
        assert_same_axes(own, other / other.std(axis=0), 1e-6)
    np.testing.assert_allclose(ours.eigenvalues_, np.corrcoef(*theirs, rowvar=False).diagonal(2))


def test_pls(views):
    ours, theirs = (module.PLSSVD(2, scale=False).fit(*views[:2]) for module in (ew, cross_decomposition))
    assert_same_axes(ours.x_weights_, theirs.x_weights_)
    assert_same_axes(ours.transform(*views[:2])[1], theirs.transform(*views[:2])[1])
