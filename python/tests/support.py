import numpy as np

import eigenweave as ew

ESTIMATORS = [kind for name in ew.__all__ if hasattr(kind := getattr(ew, name), "fit")]
SINGLE_VIEW = [kind for kind in ESTIMATORS if hasattr(kind, "distance_to_training")]
CROSS_VIEW = [kind for kind in ESTIMATORS if hasattr(kind, "project")]


def assert_same_axes(ours, theirs, tolerance=1e-7):
    """Up to each axis's sign, and relative to the largest entry."""
    assert ours.shape == theirs.shape
    signs = np.sign(np.sum(ours * theirs, axis=0))
    np.testing.assert_allclose(ours * signs, theirs, rtol=0, atol=tolerance * np.abs(theirs).max())
