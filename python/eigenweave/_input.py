"""Arrays, sparse matrices and labels as the library takes them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from eigenweave._core import Input

# An array, a sparse matrix, a data frame, or anything else that scikit-learn's `check_array` takes.
Matrix: TypeAlias = Any
Floats: TypeAlias = NDArray[np.floating[Any]]

# The library looks for NaN itself, and says where it is.
ARRAY_CHECKS: dict[str, Any] = {"accept_sparse": "csr", "ensure_all_finite": False}


def as_input(matrix: Matrix) -> Input:
    """Borrows a matrix of floats unless its layout is unusual. It must have been through `check_array`."""
    stored = np.float32 if np.can_cast(matrix.dtype, np.float32) else np.float64
    if sparse.issparse(matrix):
        values = np.require(matrix.data, np.float64, "CA")
        return Input(matrix.indptr, matrix.indices, values, matrix.shape[1], stored is np.float32)
    runs_forward = all(stride > 0 and stride % matrix.itemsize == 0 for stride in matrix.strides)
    return Input(np.require(matrix, stored, "A") if runs_forward else np.array(matrix, stored, order="C"))


def like(matrix: Matrix, result: Floats) -> Floats:
    """The result in single precision if the matrix is."""
    return result.astype(np.float32) if matrix.dtype == np.float32 else result


def set_labels(samples: Input, labels: Any) -> NDArray[Any]:
    """Gives each row its class, and returns the classes."""
    labels = np.asarray(labels)
    if labels.ndim != 1 and labels.shape[1:] != (1,):
        raise ValueError(f"the labels have the shape {labels.shape}; give one label a row")
    try:
        classes, class_of_row = np.unique(labels.ravel(), return_inverse=True)
    except TypeError as error:
        raise ValueError("a label is missing, or the labels mix strings and numbers") from error
    if any(label is None or label != label for label in classes):
        raise ValueError("a label is NaN or None; every row needs a class")
    # Views match their classes by name, and 7.0 is the class 7.
    names = [
        str(int(label) if isinstance(label, float) and label.is_integer() else label) for label in classes.tolist()
    ]
    samples.set_labels(names, class_of_row.astype(np.int32))
    return classes
