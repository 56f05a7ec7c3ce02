"""What the cross-view estimators add to scikit-learn's interface."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.neighbors import KNeighborsClassifier

import eigenweave as ew


def test_three_views(views):
    model = ew.CCA(2).fit(*views)
    variates = model.transform(*views)
    assert np.corrcoef([axes[:, 0] for axes in variates]).min() > 0.9
    np.testing.assert_array_equal(model.project(views[2], 2), variates[2])
    np.testing.assert_allclose((views[2] - model.means_[2]) @ model.weights_[2], variates[2])
    with pytest.raises(ValueError, match="views 0 to 2"):
        model.project(views[2], 3)


def test_unpaired_views_match_their_classes_by_value(views, classes):
    some = classes > 0
    model = ew.CvLDA().fit(views[0], views[1][some], labels=[classes, classes[some].astype(float)])
    gallery = KNeighborsClassifier().fit(model.project(views[0], 0), classes)
    assert gallery.score(model.project(views[1][some], 1), classes[some]) > 0.7


def test_matching_shortens_the_weak_variates(views):
    model = ew.CCA().fit(*views[:2])
    spreads = model.project(views[0], 0, for_matching=True).std(axis=0)
    assert spreads[-1] < spreads[0] / 2


def test_later_views_keep_their_names(views):
    first, second = pd.DataFrame(views[0]), pd.DataFrame(views[1], columns=list("abcde"))
    with pytest.raises(ValueError, match="view 1 has other column names"):
        ew.CCA().fit(first, second).transform(first, second[list("bacde")])
    with pytest.warns(ew.Note, match="different orders"):
        ew.PLSSVD().fit(first, second[::-1])


def test_prediction_from_every_axis_is_least_squares(views):
    model = ew.CCA().fit(*views[:2])
    regression = LinearRegression().fit(*views[:2])
    np.testing.assert_allclose(model.predict(views[0]), regression.predict(views[0]))
    assert model.score(*views[:2]) == pytest.approx(regression.score(*views[:2]))
    assert model.predict(views[1], view=1, target=0).shape == views[0].shape


def test_loadings_are_correlations(views):
    model = ew.CCA(2).fit(*views[:2])
    np.testing.assert_allclose(
        model.y_loadings_, np.corrcoef(views[1], model.project(views[1], 1), rowvar=False)[:5, 5:]
    )


def test_options_that_are_lists_or_words(views):
    sparse = ew.SparsePLS(1, keep=[2, 3]).fit(*views[:2])
    assert [np.count_nonzero(weights) for weights in sparse.weights_] == [2, 3]
    assert "held_out_correlation" in ew.CCA(ridge="auto").fit(*views[:2]).report_["figures"]


def test_kernel_features_have_no_weights(views):
    model = ew.CCA().fit(*views[:2])
    assert not hasattr(model.set_params(features="kernel").fit(*views[:2]), "x_weights_")
