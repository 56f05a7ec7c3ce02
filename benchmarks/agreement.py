"""How far our answer is from the peer's, or from the truth. Zero is perfect."""

from collections.abc import Callable

import numpy as np
from scipy.spatial import procrustes
from scipy.stats import spearmanr


def shape(ours: np.ndarray, theirs: np.ndarray) -> float:
    """Procrustes disparity, after giving every axis unit variance, since libraries scale axes differently."""
    return procrustes(ours / ours.std(axis=0), theirs / theirs.std(axis=0))[2]


def span(ours: np.ndarray, theirs: np.ndarray) -> float:
    """The share of the peer's axes that lies outside ours, for peers whose kernel differs."""
    first, second = (np.linalg.qr(axes - axes.mean(axis=0))[0] for axes in (ours, theirs))
    return 1 - np.square(first.T @ second).sum() / second.shape[1]


def order(ours: np.ndarray, truth: np.ndarray) -> float:
    """One minus the best axis's rank correlation with the true order."""
    return 1 - max(abs(spearmanr(axis, truth)[0]) for axis in ours.T)


def matches(ours: np.ndarray, theirs: np.ndarray) -> float:
    """The share of queries whose best match differs."""
    _, rank, reference, _ = ours.T
    return float(np.mean(reference[rank == 1] - 1 != theirs[:, 0]))


def values(ours: np.ndarray, theirs: np.ndarray) -> float:
    return np.abs(ours - theirs).max() / np.abs(theirs).max()


CHECKS: dict[str, Callable[[np.ndarray, np.ndarray], float]] = {
    "shape": shape,
    "span": span,
    "order": order,
    "matches": matches,
    "scores": values,
    "values": values,
}
