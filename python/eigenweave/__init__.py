"""Fast spectral embeddings, as scikit-learn estimators."""

# First, so that the libraries which a process shares are the ones that NumPy and SciPy were built for.
import sklearn  # noqa: F401

from eigenweave._core import version as __version__
from eigenweave._cross_view import (
    CCA,
    CDFE,
    CLODA,
    CLPM,
    CSR,
    DCCA,
    PLSSVD,
    SDA,
    WCCN,
    AutoCrossView,
    CvLDA,
    CvLPP,
    SparseCCA,
    SparsePLS,
    StackedLDA,
    StackedLPP,
    StackedPCA,
)
from eigenweave._estimator import Note
from eigenweave._linear import LPP, MFA, NPE, PCA, LinearDiscriminantAnalysis
from eigenweave._loading import load
from eigenweave._manifold import DiffusionMap, Isomap, LocallyLinearEmbedding, SpectralEmbedding
from eigenweave._neighbors import KNeighborsTransformer
from eigenweave._picture import Picture
from eigenweave._scaling import MDS, ClassicalMDS, KernelPCA

__all__ = [
    "AutoCrossView",
    "CCA",
    "CDFE",
    "CLODA",
    "CLPM",
    "CSR",
    "ClassicalMDS",
    "CvLDA",
    "CvLPP",
    "DCCA",
    "DiffusionMap",
    "Isomap",
    "KNeighborsTransformer",
    "KernelPCA",
    "LPP",
    "LinearDiscriminantAnalysis",
    "LocallyLinearEmbedding",
    "MDS",
    "MFA",
    "NPE",
    "Note",
    "PCA",
    "PLSSVD",
    "Picture",
    "SDA",
    "SparseCCA",
    "SparsePLS",
    "SpectralEmbedding",
    "StackedLDA",
    "StackedLPP",
    "StackedPCA",
    "load",
    "WCCN",
    "__version__",
]
