"""The methods that embed all pairs: multidimensional scaling and kernel PCA."""

from numbers import Real
from typing import Any

from eigenweave._core import InputKind
from eigenweave._embedding import Embedding
from eigenweave._measured import Measured
from eigenweave._method import from_catalogue
from eigenweave._parameters import Parameter, spelled, unsupported, without_effect

GAMMA = Parameter("gamma", None, "float | None", "For rbf, which is exp(-gamma r²): the same as a width of 1 / √gamma.")
KERNELS = {"rbf": "kernel-pca", "precomputed": "kernel-pca", "linear": "mds"}


def width_flag(gamma: Any, width: Any) -> dict[str, str]:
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

    def _flags(self) -> dict[str, str]:
        return super()._flags() | (width_flag(self.gamma, self.width) if self.kernel == "rbf" else {})
