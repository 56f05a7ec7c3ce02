"""Each job in Python's fastest library for it. `peers.py PEER RESULT.npy WORDS...` prints the call's seconds."""

import argparse
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import faiss
import numpy as np
import pyamg  # noqa: F401  scikit-learn would import it inside the timed call.
import scipy.io
import scipy.sparse
from inputs import load
from scipy.sparse.linalg import eigsh
from scipy.spatial.distance import pdist, squareform
from sklearn import cross_decomposition, decomposition, discriminant_analysis, manifold, neighbors, preprocessing

Call = Callable[[], Any]


def graph_diffusion(lengths: np.ndarray, nearest: np.ndarray, dimensions: int, tolerance: float = 1e-8) -> np.ndarray:
    """Our default diffusion map from neighbour lists that begin with the row itself."""
    rows, count = nearest.shape
    reach = lengths[:, -1] ** 2
    heat = np.exp(-2 * lengths**2 / np.add(reach[:, None], reach[nearest]))
    chosen = scipy.sparse.csr_array((heat.ravel(), (np.repeat(np.arange(rows), count), nearest.ravel())))
    kernel = chosen.maximum(chosen.T)
    density = 1 / kernel.sum(axis=1)
    root_degree = np.sqrt(density * (kernel @ density))
    both = scipy.sparse.diags_array(density / root_degree)
    values, vectors = eigsh(both @ kernel @ both, dimensions + 1, which="LA", tol=tolerance)
    return (vectors * values / root_degree[:, None])[:, -2::-1]


def faiss_diffusion(samples: np.ndarray, words: argparse.Namespace) -> np.ndarray:
    single = samples.astype(np.float32)
    squared, nearest = faiss.knn(single, single, words.k + 1)
    return graph_diffusion(np.sqrt(np.maximum(squared, 0), dtype=float), nearest, words.d)


def descent_diffusion(samples: np.ndarray, words: argparse.Namespace) -> np.ndarray:
    """In float throughout, as its users have it."""
    from pynndescent import NNDescent  # Importing it takes seconds.

    nearest, lengths = NNDescent(samples, n_neighbors=words.k + 1, n_jobs=-1, low_memory=False).neighbor_graph
    return graph_diffusion(lengths, nearest, words.d, 1e-6)


def arpack_eigenmaps(graph: Any, words: argparse.Namespace) -> np.ndarray:
    inverse_root = scipy.sparse.diags_array(np.asarray(graph.sum(axis=1)).ravel() ** -0.5)
    vectors = eigsh(inverse_root @ graph @ inverse_root, words.d + 1, which="LA", tol=1e-6)[1]
    return inverse_root @ vectors[:, -2::-1]


def scikit_diffusion(samples: Any, words: argparse.Namespace) -> np.ndarray:
    search = neighbors.NearestNeighbors(n_neighbors=words.k + 1, metric=words.metric, n_jobs=-1).fit(samples)
    lengths, nearest = search.kneighbors(samples)
    return graph_diffusion(lengths, nearest, words.d)


def arpack_scaling(distances: np.ndarray, words: argparse.Namespace) -> np.ndarray:
    products = np.square(distances)
    means = products.mean(axis=0)
    products -= means
    products -= (means - means.mean())[:, None]
    values, vectors = eigsh(products, words.d, which="SA")
    return vectors * np.sqrt(-values / 2)


def pdist_scaling(samples: Any, words: argparse.Namespace) -> np.ndarray:
    dense = samples.toarray() if scipy.sparse.issparse(samples) else samples
    pairs = pdist(dense > 0 if words.metric == "jaccard" else dense, words.metric.replace("-", ""))
    return arpack_scaling(squareform(pairs), words)


def normalized_pca(counts: Any, words: argparse.Namespace) -> np.ndarray:
    even = preprocessing.normalize(counts, "l1") * np.median(np.asarray(counts.sum(axis=1)))
    return decomposition.PCA(words.d, random_state=0).fit_transform(even.log1p())


def estimator(method: str, samples: Any, words: argparse.Namespace) -> Any:
    graph = {"n_neighbors": words.k, "n_components": words.d, "n_jobs": -1}
    if method == "isomap":
        return manifold.Isomap(metric=words.metric, **graph)
    if method in ("smacof", "nmds"):
        return manifold.MDS(
            words.d, metric="precomputed", metric_mds=method == "smacof", init="classical_mds", n_init=1
        )
    if method == "laplacian":
        return manifold.SpectralEmbedding(eigen_solver="amg", random_state=0, **graph)
    if method == "kernel-pca":
        return decomposition.KernelPCA(words.d, kernel="rbf", gamma=0.5 / samples.var(axis=0, ddof=1).sum())
    if method in ("pca", "mds"):
        return decomposition.PCA(words.d, random_state=0)
    if method == "lda":
        return discriminant_analysis.LinearDiscriminantAnalysis(n_components=words.d, solver="eigen")
    variant = "standard" if method == "lle" else method.removesuffix("-lle")
    return manifold.LocallyLinearEmbedding(method=variant, random_state=0, **graph)


def nearest_by_cosine(model: Any, query: np.ndarray, reference: np.ndarray) -> np.ndarray:
    left, right = (preprocessing.normalize(view).astype(np.float32) for view in model.transform(query, reference))
    return faiss.knn(left, right, 5, metric=faiss.METRIC_INNER_PRODUCT)[1]


def blas_products(name: str, inputs: list[np.ndarray], words: argparse.Namespace) -> Call:
    """The bare products in any direct method: a Gram matrix and coordinates, or a cross matrix and its SVD."""
    first, last = inputs[0], inputs[-1]
    if name == "blas:columns":
        return lambda: first @ (first.T @ first)[:, : words.d]
    if name == "blas:cross":
        return lambda: np.linalg.svd(first.T @ last)[0]
    return lambda: (last @ first.T) @ first[:, : words.d]


def prepare(peer: str, words: argparse.Namespace) -> Call:
    """Loads the inputs and fits what the job takes for granted, and returns the part to time."""
    if peer == "read":
        readers: dict[str, Callable[[Path], Any]] = {
            ".csv": lambda path: np.loadtxt(path, delimiter=","),
            ".mtx": lambda path: scipy.io.mmread(path, spmatrix=False).tocsr(),
            ".mat": lambda path: scipy.io.loadmat(path)["samples"],
        }
        return lambda: readers[words.files[0].suffix](words.files[0])
    inputs = [load(file) for file in words.files]
    if peer.startswith("blas:"):
        return blas_products(peer, inputs, words)
    own = {
        "faiss": faiss_diffusion,
        "descent": descent_diffusion,
        "neighbors": scikit_diffusion,
        "arpack": arpack_scaling,
        "network": arpack_eigenmaps,
        "pdist": pdist_scaling,
        "normalized": normalized_pca,
    }
    if peer == "descent":
        descent_diffusion(inputs[0][:5000].copy(), words)  # Compiles it.
    if peer in own:
        return lambda: own[peer](inputs[0], words)
    if peer == "cca":
        return lambda: cross_decomposition.CCA(words.d).fit(*inputs).transform(inputs[0])
    if peer == "pls":
        return lambda: cross_decomposition.PLSSVD(words.d, scale=False).fit(*inputs).transform(inputs[0])
    if peer == "match":
        pls = cross_decomposition.PLSSVD(words.d, scale=False).fit(*inputs[:2])
        return lambda: nearest_by_cosine(pls, *inputs[2:])
    if peer == "score":
        return lambda: [manifold.trustworthiness(*pair, n_neighbors=words.k) for pair in (inputs, inputs[::-1])]
    method, _, step = peer.partition(":")
    model = estimator(method, inputs[0], words)
    if step == "transform":
        model.fit(inputs[0])
        return lambda: model.transform(inputs[1])
    return lambda: model.fit_transform(*inputs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer")
    parser.add_argument("result", type=Path)
    parser.add_argument("--files", type=Path, nargs="+")
    parser.add_argument("-d", type=int, default=2)
    parser.add_argument("-k", type=int, default=10)
    parser.add_argument("--metric", default="euclidean")
    words = parser.parse_known_args()[0]
    warnings.simplefilter("ignore")  # run.py checks the answer itself.
    call = prepare(words.peer, words)
    start = time.perf_counter()
    result = call()
    print(time.perf_counter() - start)
    np.save(words.result, result.toarray() if scipy.sparse.issparse(result) else result)


if __name__ == "__main__":
    main()
