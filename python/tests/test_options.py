"""Options that scikit-learn does not have."""

import pickle

import numpy as np
import pytest
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score, pairwise_distances
from support import CROSS_VIEW, SINGLE_VIEW, assert_same_axes

import eigenweave as ew
from eigenweave._core import methods
from eigenweave._parameters import spelled


@pytest.mark.parametrize("kind", SINGLE_VIEW + CROSS_VIEW)
def test_a_default_that_is_shown_is_that_of_every_method_of_the_class(kind):
    shown = {p.flag: p.default for p in kind._parameters if p.flag and p.default is not None}
    for method in kind._methods:
        for flag, terms in methods(kind in CROSS_VIEW)[method].options.items():
            assert flag not in shown or spelled(shown[flag]) == spelled(terms.preset)


def test_the_steps_of_prepare_are_part_of_the_model(views):
    counts = np.abs(views[0])
    model = pickle.loads(pickle.dumps(ew.PCA(prepare=["sqrt", "log1p"], whiten=True).fit(counts)))
    assert_same_axes(model.transform(counts), ew.PCA(whiten=True).fit_transform(np.log1p(np.sqrt(counts))))
    with pytest.raises(ValueError, match="cannot undo"):
        model.inverse_transform(model.embedding_)


def test_pseudotime_starts_at_the_root():
    along = np.linspace(0, 3, 200)
    curve = np.column_stack([np.cos(along), np.sin(along)])
    model = ew.DiffusionMap(root=199).fit(curve)
    assert model.pseudotime_[199] == 0
    assert np.corrcoef(model.pseudotime_, along)[0, 1] < -0.9
    np.testing.assert_allclose(model.annotate(curve[50:60] * 1.001)["pseudotime"], model.pseudotime_[50:60], atol=0.03)
    assert not hasattr(model, "labels_")


def test_clusters():
    X, y = make_blobs(300, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    model = ew.SpectralEmbedding(clusters=3).fit(X[30:])
    assert adjusted_rand_score(y, np.concatenate([model.annotate(X[:30])["labels"], model.labels_])) == 1


def test_a_pair_that_is_missing_or_has_no_weight_does_not_count(roll):
    distances = pairwise_distances(roll[:20, :2])
    missing, wrong, weights = distances.copy(), distances.copy(), np.ones((20, 20))
    for matrix, value in ((missing, np.nan), (wrong, 2 * distances[0, 1]), (weights, 0)):
        matrix[0, 1] = matrix[1, 0] = value
    model = ew.MDS(metric="precomputed")
    np.testing.assert_allclose(pairwise_distances(model.fit_transform(missing)), distances, atol=0.02)
    np.testing.assert_allclose(
        pairwise_distances(model.fit_transform(wrong, pair_weights=weights)), distances, atol=0.02
    )


@pytest.mark.parametrize(
    ("parameters", "count"), [({}, 10), ({"n_neighbors": 7}, 7), ({"affinity": "rbf", "gamma": 0.01}, None)]
)
def test_the_count_of_neighbors_that_was_used(parameters, count, roll):
    assert ew.SpectralEmbedding(**parameters).fit(roll).n_neighbors_ == count
