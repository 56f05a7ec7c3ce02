"""The methods that embed all pairs: multidimensional scaling and kernel PCA."""

from numbers import Real
from typing import Any, ClassVar, Self

from sklearn.utils.validation import check_array

from eigenweave._core import InputKind, Model
from eigenweave._embedding import Embedding
from eigenweave._estimator import Flags
from eigenweave._input import ARRAY_CHECKS, Floats, Matrix, as_input
from eigenweave._measured import Measured
from eigenweave._method import from_catalogue
from eigenweave._model_file import Origin
from eigenweave._parameters import Parameter, spelled, unsupported, without_effect

GAMMA = Parameter("gamma", None, "float | None", "For rbf, which is exp(-gamma r²): the same as a width of 1 / √gamma.")
KERNELS = {"rbf": "kernel-pca", "precomputed": "kernel-pca", "linear": "mds"}


def width_flag(gamma: Any, width: Any) -> Flags:
    if gamma is None:
        return {}
    if width is not None:
        raise ValueError("both gamma and width are given; choose one")
    if not isinstance(gamma, Real) or not float(gamma) > 0:
        raise ValueError(f"gamma is {gamma!r}; it must be a positive number")
    return {"--width": spelled(float(gamma) ** -0.5)}


@from_catalogue("mds")
class ClassicalMDS(Measured, Embedding):
    """Classical multidimensional scaling, or principal coordinates analysis.

    Of Euclidean features it is PCA, and forms no matrix of distances.

    Attributes
    ----------
    embedding_ : ndarray of shape (n_samples, n_components)
    eigenvalues_ : ndarray of shape (n_components,)
    """


@from_catalogue(
    "smacof",
    "nmds",
    renamed={"--starts": "n_init"},
    own=[
        Parameter("metric_mds", True, "bool", "Whether to fit the distances, or only their order."),
        Parameter("dissimilarity", None, "str | None", "scikit-learn's earlier name for `metric`."),
        Parameter("normalized_stress", True, "bool | Literal['auto']", "Must mean True: `stress_` is stress-1."),
        *without_effect(max_iter=300, eps=1e-6),
        *unsupported(init="classical_mds"),
    ],
)
class MDS(Measured, Embedding):
    """Metric or non-metric multidimensional scaling: the points of least stress, from the classical solution downhill.

    A precomputed distance that is NaN is missing. Starts after the first of `n_init` are random. As in scikit-learn
    before 1.8, a boolean `metric` stands for `metric_mds`.

    Attributes
    ----------
    embedding_ : ndarray of shape (n_samples, n_components)
    stress_ : float
        Kruskal's stress-1.
    n_iter_ : int
    """

    _also_takes: ClassVar[dict[str, str]] = {"metric": "bool"}

    stress_: float
    n_iter_: int

    def fit(self, X: Matrix, y: Any = None, init: None = None, pair_weights: Matrix = None) -> Self:
        """Fits the model. `pair_weights` is a symmetric matrix with a weight for each pair, for metric scaling."""
        if init is not None:
            raise ValueError("init is given; Eigenweave's MDS starts from the classical solution")
        if pair_weights is None:
            return self._fit_samples(X, y)
        return self._fit_samples(X, y, {"--pair-weights": as_input(check_array(pair_weights, **ARRAY_CHECKS))})

    def fit_transform(self, X: Matrix, y: Any = None, init: None = None, pair_weights: Matrix = None) -> Floats:
        """Fits the model, and gives `embedding_`."""
        return self.fit(X, y, init, pair_weights).embedding_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.pairwise
        return tags

    def _metric_name(self) -> Any:
        name = "minkowski" if isinstance(self.metric, bool) else self.metric
        return self.dissimilarity if self.dissimilarity is not None and name == "minkowski" else name

    def _method(self) -> str:
        if self.dissimilarity not in (None, self._metric_name()):
            raise ValueError("both dissimilarity and metric are given; choose one")
        keeps_lengths = self._choice("metric_mds", [True, False]) and self.metric is not False
        self._choice("normalized_stress", [True] if keeps_lengths else [True, "auto"])
        return "smacof" if keeps_lengths else "nmds"

    @classmethod
    def _parameters_for(cls, method: str) -> dict[str, Any]:
        return {"metric_mds": method == "smacof"}

    def _adopt(self, model: Model, origin: Origin) -> None:
        super()._adopt(model, origin)
        self.stress_, self.n_iter_ = model.report.figures["stress"][0], model.report.iterations


@from_catalogue(
    "kernel-pca",
    "mds",
    own=[
        Parameter("kernel", "rbf", f"Literal{list(KERNELS)}", "With precomputed, X is the kernel's matrix."),
        GAMMA,
        *without_effect(eigen_solver="auto", tol=0, max_iter=None, iterated_power="auto", copy_X=True),
        *without_effect(degree=3, coef0=1, alpha=1.0),  # They belong to what is refused.
        *unsupported(kernel_params=None, fit_inverse_transform=False, remove_zero_eig=False),
    ],
)
class KernelPCA(Measured, Embedding):
    """Kernel PCA. By default the kernel is Gaussian, and as wide as the root mean square distance.

    Above 20,000 rows it takes Nyström's approximation on `landmarks`.

    Attributes
    ----------
    embedding_ : ndarray of shape (n_samples, n_components)
    eigenvalues_ : ndarray of shape (n_components,)
        Of the centred kernel matrix.
    """

    def _method(self) -> str:
        return KERNELS[self._choice("kernel", KERNELS)]

    def _input_kind(self) -> InputKind:
        return InputKind.affinities if self.kernel == "precomputed" else super()._input_kind()

    def _flags(self) -> Flags:
        return super()._flags() | (width_flag(self.gamma, self.width) if self.kernel == "rbf" else {})
