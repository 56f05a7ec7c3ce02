"""The search for nearest neighbours, as a transformer."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn import get_config
from sklearn.utils.validation import check_is_fitted

from eigenweave._core import Samples, search_options
from eigenweave._input import Matrix
from eigenweave._measured import Measured
from eigenweave._parameters import Parameter, spelled, with_parameters, without_effect

MODES = ["distance", "connectivity"]


def as_graph(distances: Any, rows: Any, columns: int, mode: str) -> Any:
    """Each row's entries stay nearest first, as scikit-learn and Scanpy expect."""
    starts = np.arange(len(rows) + 1) * rows.shape[1]
    values = distances.ravel() if mode == "distance" else np.ones(rows.size)
    kind = sparse.csr_array if get_config().get("sparse_interface") == "sparray" else sparse.csr_matrix
    return kind((values, rows.ravel(), starts), shape=(len(rows), columns))


@with_parameters(
    search_options(),
    Parameter("mode", "distance", f"Literal{MODES}", "Whether the graph holds distances or ones."),
    *without_effect(algorithm="auto", leaf_size=30),
)
class KNeighborsTransformer(Measured):
    """Turns samples into a sparse graph of their nearest training rows.

    As in scikit-learn, a training row is its own nearest neighbour, and the mode distance gives `n_neighbors` + 1
    entries a row. From 40,000 rows the search is approximate, with a recall of about 0.99, unless ``search="exact"``.

    Attributes
    ----------
    n_samples_fit_ : int
    """

    n_samples_fit_: int

    def fit(self, X: Matrix, y: Any = None) -> Self:
        """Keeps a copy of the samples. The first search builds an index of them."""
        samples = self._training_input(X, least_rows=1)[1]
        with self._running(fitting=True) as context:
            self._samples_ = Samples(samples, context)
        self.n_samples_fit_ = samples.rows
        return self

    def transform(self, X: Matrix) -> Any:
        """The graph from each sample to its nearest training rows."""
        return self.kneighbors_graph(X, self._entries_a_row(), self.mode)

    def fit_transform(self, X: Matrix, y: Any = None) -> Any:
        """The graph among the training rows. It meets each pair once, so it is quicker than `fit` and `transform`."""
        others = self._entries_a_row() - 1
        self.fit(X)
        if others < 1:
            return self.transform(X)
        distances, rows = self.kneighbors(n_neighbors=others)
        with_own = np.column_stack([np.arange(len(rows), dtype=rows.dtype), rows])
        return as_graph(np.pad(distances, ((0, 0), (1, 0))), with_own, self.n_samples_fit_, self.mode)

    def kneighbors(self, X: Matrix = None, n_neighbors: int | None = None, return_distance: bool = True) -> Any:
        """Distances and row numbers, nearest first. Without `X`, those of each training row among the others."""
        check_is_fitted(self)
        queries = None if X is None else self._new_input(X)[1]
        count = self.n_neighbors if n_neighbors is None else n_neighbors
        with self._running() as context:
            distances, rows = self._samples_.nearest(queries, self._flags() | {"--neighbors": spelled(count)}, context)
        return (distances, rows) if return_distance else rows

    def kneighbors_graph(self, X: Matrix = None, n_neighbors: int | None = None, mode: str = "connectivity") -> Any:
        """`kneighbors` as a sparse matrix, with a column for each training row."""
        if mode not in MODES:
            raise ValueError(f"mode is {mode!r}; give one of {MODES}")
        distances, rows = self.kneighbors(X, n_neighbors)
        return as_graph(distances, rows, self.n_samples_fit_, mode)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_samples_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64"]
        return tags

    @property
    def _n_features_out(self) -> int:
        return self.n_samples_fit_

    def _entries_a_row(self) -> int:
        if not isinstance(self.n_neighbors, Integral) or int(self.n_neighbors) < 1:
            raise self._refusal("n_neighbors", "a whole number from 1")
        return int(self.n_neighbors) + (1 if self._choice("mode", MODES) == "distance" else 0)
