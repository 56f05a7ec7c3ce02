"""The methods that learn a matrix."""

from typing import Any, ClassVar

import numpy as np
from sklearn.decomposition import PCA as ProbabilisticPCA
from sklearn.utils.validation import check_array, check_is_fitted

from eigenweave._core import Input, Model, reconstruct, whitened
from eigenweave._embedding import Embedding
from eigenweave._estimator import Flags
from eigenweave._input import ARRAY_CHECKS, Floats, Matrix, as_input, like
from eigenweave._method import from_catalogue
from eigenweave._model_file import Origin
from eigenweave._parameters import Parameter, spelled, unsupported, without_effect


class LinearEmbedding(Embedding):
    mean_: Floats
    components_: Floats
    loadings_: Floats

    def _adopt(self, model: Model, origin: Origin) -> None:
        super()._adopt(model, origin)
        linear = model.linear(0)
        assert linear is not None
        self.mean_, weights, self.loadings_ = linear
        self.components_ = weights.T


@from_catalogue(
    "pca",
    own=[
        Parameter("whiten", False, "bool", "Whether each axis gets variance 1."),
        *without_effect(copy=True, svd_solver="auto", tol=0.0, iterated_power="auto"),
        *without_effect(n_oversamples=10, power_iteration_normalizer="auto"),
    ],
)
class PCA(LinearEmbedding):
    """Principal component analysis of dense or sparse features, which are neither copied to centre nor made dense.

    `n_components` may also be None, for all, or a fraction: the share of the variance to keep.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_features)
        ``(X - mean_) @ components_.T`` gives the axes, before any whitening.
    mean_ : ndarray of shape (n_features,)
    loadings_ : ndarray of shape (n_features, n_components)
    explained_variance_, explained_variance_ratio_, singular_values_ : ndarray of shape (n_components,)
    noise_variance_ : float
        The mean variance of the components that were left out.
    n_components_, n_samples_ : int
    """

    _also_takes: ClassVar[dict[str, str]] = {"n_components": "float | None"}

    explained_variance_: Floats
    explained_variance_ratio_: Floats
    singular_values_: Floats
    noise_variance_: float
    n_samples_: int

    def inverse_transform(self, X: Matrix) -> Floats:
        """The samples in the span of the components that have these coordinates."""
        self._check_has_no_steps("inverse_transform")
        matrix = check_array(X, **ARRAY_CHECKS)
        with self._running() as context:
            return like(matrix, reconstruct(self._model_, as_input(matrix), context))

    def get_covariance(self) -> Any:
        """The covariance of the probabilistic model: the components, and equal noise in the other directions."""
        return self._probabilistic().get_covariance()

    def get_precision(self) -> Any:
        """The inverse of that covariance."""
        return self._probabilistic().get_precision()

    def score_samples(self, X: Matrix) -> Any:
        """Each sample's log-likelihood under the probabilistic model."""
        return self._probabilistic().score_samples(X)

    def score(self, X: Matrix, y: Any = None) -> float:
        """The mean log-likelihood."""
        return float(self._probabilistic().score(X))

    def _check_has_no_steps(self, user: str) -> None:
        check_is_fitted(self)
        if self._model_.has_steps:
            raise ValueError(f"{user} cannot undo the steps of prepare; leave it out")

    def _probabilistic(self) -> Any:
        """scikit-learn's PCA with our fitted attributes, which are all that its probabilistic model needs."""
        self._check_has_no_steps("the probabilistic model")
        lengths = np.linalg.norm(self.components_, axis=1)
        if not np.allclose(lengths[lengths > 0], 1, atol=1e-5):
            raise ValueError("the probabilistic model needs columns that were not standardised; scale them beforehand")
        peer = ProbabilisticPCA(whiten=self.whiten)
        vars(peer).update({name: value for name, value in vars(self).items() if name.endswith("_")})
        return peer

    def _solve(self, views: list[Input], flags: Flags) -> Model:
        wanted = self.n_components
        is_share = isinstance(wanted, float | np.floating) and 0 < wanted < 1
        if wanted is None or is_share:
            flags["--dimensions"] = spelled(min(views[0].rows, views[0].cols))
        model = super()._solve(views, flags)
        if is_share:
            short = np.count_nonzero(np.cumsum(model.report.figures["variance_share"])[:-1] <= wanted)
            model = super()._solve(views, flags | {"--dimensions": spelled(short + 1)})
        return whitened(model) if self._choice("whiten", [False, True]) else model

    def _adopt(self, model: Model, origin: Origin) -> None:
        super()._adopt(model, origin)
        self.n_samples_ = len(self.embedding_)
        self.singular_values_ = np.sqrt(self.eigenvalues_)
        self.explained_variance_ = self.eigenvalues_ / (self.n_samples_ - 1)
        self.explained_variance_ratio_ = np.array(model.report.figures["variance_share"])
        if self.whiten:
            self.components_ *= np.sqrt(self.explained_variance_)[:, np.newaxis]
        if not model.has_steps:
            left_out = min(self.n_samples_, len(self.mean_)) - self.n_components_
            unexplained = max(0, 1 - self.explained_variance_ratio_.sum())
            total = self.explained_variance_[0] / self.explained_variance_ratio_[0]
            self.noise_variance_ = total * unexplained / left_out if left_out > 0 else 0.0


@from_catalogue(
    "lda",
    own=[
        *without_effect(solver="svd", tol=1e-4),
        *unsupported(shrinkage=None, priors=None, store_covariance=False, covariance_estimator=None),
    ],
)
class LinearDiscriminantAnalysis(LinearEmbedding):
    """Fisher's discriminant axes, each with a pooled within-class variance of 1. It projects, and does not classify.

    Only classes - 1 axes exist, and any more are zero; `n_components` None asks for just those that can exist.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_features)
    mean_ : ndarray of shape (n_features,)
    loadings_ : ndarray of shape (n_features, n_components)
    scalings_, xbar_ : ndarray
        scikit-learn's names for ``components_.T`` and `mean_`.
    classes_ : ndarray of shape (n_classes,)
    """

    _also_takes: ClassVar[dict[str, str]] = {"n_components": "None"}

    scalings_: Floats
    xbar_: Floats

    def _flags(self) -> Flags:
        flags = super()._flags()
        if self.n_components is None:
            flags["--dimensions"] = spelled(max(1, min(len(self.classes_) - 1, self.n_features_in_)))
        return flags

    def _adopt(self, model: Model, origin: Origin) -> None:
        super()._adopt(model, origin)
        self.scalings_, self.xbar_ = self.components_.T, self.mean_


@from_catalogue("lpp")
class LPP(LinearEmbedding):
    """Locality preserving projections: the linear counterpart of Laplacian eigenmaps.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_features)
    mean_ : ndarray of shape (n_features,)
    loadings_ : ndarray of shape (n_features, n_components)
    """


@from_catalogue("npe")
class NPE(LinearEmbedding):
    """Neighbourhood preserving embedding: the linear counterpart of LLE.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_features)
    mean_ : ndarray of shape (n_features,)
    loadings_ : ndarray of shape (n_features, n_components)
    """


@from_catalogue("mfa")
class MFA(LinearEmbedding):
    """Marginal Fisher analysis: draws each row to its neighbours of the same class, and from those of other classes.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_features)
    mean_ : ndarray of shape (n_features,)
    loadings_ : ndarray of shape (n_features, n_components)
    classes_ : ndarray of shape (n_classes,)
    """
