"""The neighbour search against scikit-learn's."""

import pickle

import numpy as np
import pytest
from sklearn import neighbors
from sklearn.pipeline import make_pipeline
from support import assert_same_axes

import eigenweave as ew


def assert_same_graph(ours, theirs):
    assert type(ours) is type(theirs)
    assert ours.shape == theirs.shape
    np.testing.assert_array_equal(ours.indptr, theirs.indptr)
    np.testing.assert_array_equal(ours.indices, theirs.indices)
    np.testing.assert_allclose(ours.data, theirs.data, atol=1e-12)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "cosine"])
@pytest.mark.parametrize("mode", ["distance", "connectivity"])
@pytest.mark.parametrize("n_neighbors", [1, 7])
def test_graphs(metric, mode, n_neighbors, roll):
    parameters = {"n_neighbors": n_neighbors, "metric": metric, "mode": mode}
    ours, theirs = (module.KNeighborsTransformer(**parameters) for module in (ew, neighbors))
    assert_same_graph(ours.fit_transform(roll[20:]), theirs.fit_transform(roll[20:]))
    assert_same_graph(pickle.loads(pickle.dumps(ours)).transform(roll[:30]), theirs.transform(roll[:30]))
    assert_same_graph(ours.kneighbors_graph(), theirs.kneighbors_graph())


def test_its_graph_feeds_isomap(roll):
    chain = make_pipeline(ew.KNeighborsTransformer(n_neighbors=8), ew.Isomap(n_neighbors=8, metric="precomputed"))
    direct = ew.Isomap(n_neighbors=8)
    assert_same_axes(chain.fit_transform(roll[20:]), direct.fit_transform(roll[20:]))
    assert_same_axes(chain.transform(roll[:20]), direct.transform(roll[:20]))


def test_too_many_neighbors_are_refused(roll):
    with pytest.raises(ValueError, match="n_neighbors is 9"):
        ew.KNeighborsTransformer(n_neighbors=9).fit_transform(roll[:9])
