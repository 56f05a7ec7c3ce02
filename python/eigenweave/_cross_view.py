"""The cross-view methods. The manual has their definitions, options and measured accuracy."""

from eigenweave._method import from_catalogue
from eigenweave._parameters import without_effect
from eigenweave._views import CrossDecomposition, CrossView, Predicting


@from_catalogue("cca", renamed={"--standardize": "scale"}, own=without_effect(max_iter=500, tol=1e-6, copy=True))
class CCA(CrossDecomposition):
    """Canonical correlation analysis of paired rows, in closed form. The variates have variance 1.

    Attributes
    ----------
    eigenvalues_ : ndarray of shape (n_components,)
        The canonical correlations.
    weights_, means_ : list of ndarray
        One for each view. ``(X - means_[0]) @ weights_[0]`` gives the first view's variates.
    x_weights_, y_weights_, x_rotations_, y_rotations_ : ndarray of shape (n_features, n_components)
        scikit-learn's names for the first two views' weights.
    loadings_ : list of ndarray
        Each column's correlation with each of its view's variates. The first two are `x_loadings_` and `y_loadings_`.
    n_iter_ : list of int
        1 for each axis, since nothing is iterated.
    """

    @property
    def n_iter_(self) -> list[int]:
        return [1] * self.n_components_


@from_catalogue("pls", "cvpca", renamed={"--standardize": "scale"}, own=without_effect(copy=True))
class PLSSVD(CrossDecomposition):
    """Partial least squares: the unit-norm weights whose coordinates have the largest covariance.

    Attributes
    ----------
    eigenvalues_ : ndarray of shape (n_components,)
        The covariances.
    x_weights_, y_weights_ : ndarray of shape (n_features, n_components)
    """


@from_catalogue("scca")
class SparseCCA(Predicting):
    """Sparse CCA of two paired views: each axis uses only `keep` columns of a view."""


@from_catalogue("spls")
class SparsePLS(Predicting):
    """Sparse partial least squares of two paired views: each axis uses only `keep` columns of a view."""


@from_catalogue("auto")
class AutoCrossView(CrossView):
    """Picks a cross-view method and its settings by cross-validation. ``report_["choices"]`` has every score."""


@from_catalogue("dcca")
class DCCA(CrossView):
    """Discriminant CCA: the largest covariance over all pairs of one class. It needs labels."""


@from_catalogue("cvlda")
class CvLDA(CrossView):
    """Cross-view LDA: distances within classes against those between classes. It needs labels."""


@from_catalogue("cvlpp")
class CvLPP(CrossView):
    """Cross-view LPP: rows that are neighbours across the views stay together. It needs pairs or labels."""


@from_catalogue("clpm")
class CLPM(CrossView):
    """Coupled locality preserving mappings: a row stays near its partner and that one's neighbours. It needs pairs."""


@from_catalogue("cdfe")
class CDFE(CrossView):
    """Common discriminant feature extraction: classes drawn together, and each view kept smooth. It needs labels."""


@from_catalogue("cloda")
class CLODA(CrossView):
    """Cross-view local discriminant analysis: CvLDA among neighbours, between views and within. It needs labels."""


@from_catalogue("csr")
class CSR(CrossView):
    """Coupled spectral regression onto the classes. It needs labels, and views with the same columns."""


@from_catalogue("wccn")
class WCCN(CrossView):
    """Within-class covariance normalisation, which also suits new classes. It needs labels or pairs."""


@from_catalogue("pca")
class StackedPCA(CrossView):
    """A baseline for views with the same columns: PCA of their stacked rows."""


@from_catalogue("lpp")
class StackedLPP(CrossView):
    """A baseline for views with the same columns: LPP of their stacked rows."""


@from_catalogue("lda")
class StackedLDA(CrossView):
    """A baseline for views with the same columns: LDA of their stacked rows. It needs labels."""


@from_catalogue("sda")
class SDA(CrossView):
    """Subclass discriminant analysis: `StackedLDA` with each class split by view. It needs labels."""
