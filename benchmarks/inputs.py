"""Seeded inputs, named SHAPE-ROWS.SUFFIX. The suffix picks the file's format."""

import gzip
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse
from scipy.spatial.distance import cdist

FASHION = Path("/usr/share/datasets/fashion-mnist")


def turns(rows: int, random: np.random.Generator) -> np.ndarray:
    """The true order along `roll` of the same size and seed."""
    return np.pi * random.uniform(1.5, 4.5, rows)


def roll(rows: int, random: np.random.Generator) -> np.ndarray:
    turn = turns(rows, random)
    sheet = np.stack([turn * np.cos(turn), random.uniform(0, 21, rows), turn * np.sin(turn)], axis=1)
    return sheet + random.normal(scale=min(0.05, 5 / np.sqrt(rows)), size=sheet.shape)


def fashion(kind: str, header_bytes: int, rows: int, random: np.random.Generator) -> np.ndarray:
    content = b"".join(gzip.decompress(file.read_bytes())[header_bytes:] for file in sorted(FASHION.glob(f"*{kind}*")))
    return np.frombuffer(content, np.uint8).reshape(70_000, -1)[random.permutation(70_000)[:rows]]


def images(rows: int, random: np.random.Generator) -> np.ndarray:
    """Fashion-MNIST, dithered so that no two distances are tied."""
    pixels = fashion("images", 16, rows, random)
    return pixels * random.uniform(1, 1.0001, pixels.shape) / 255


def groups(rows: int, random: np.random.Generator) -> np.ndarray:
    """The labels of `clusters` of the same size and seed."""
    return random.integers(0, 12, rows)


def clusters(rows: int, random: np.random.Generator) -> np.ndarray:
    group = groups(rows, random)
    centers = random.normal(size=(12, 20)) * np.geomspace(2, 0.2, 20)
    return centers[group] + random.normal(size=(rows, 20))


def enlarged(rows: int, random: np.random.Generator) -> np.ndarray:
    """Images of 112 x 112 pixels, with noise: far more columns than rows."""
    pixels = np.kron(images(rows, random).reshape(rows, 28, 28), np.ones((4, 4))).reshape(rows, -1)
    return pixels + random.normal(scale=0.05, size=pixels.shape)


def text(rows: int, random: np.random.Generator) -> Any:
    """Sparse weights of 30,000 words with Zipf's law, whose vocabulary drifts from the first topic to the last."""
    topic = np.repeat(random.random(rows), 80)
    words = (random.zipf(1.3, topic.size) + (topic * 300 + random.normal(0, 20, topic.size)).astype(int)) % 30_000
    entries = random.uniform(0.5, 1.5, topic.size), (np.repeat(np.arange(rows), 80), words)
    return scipy.sparse.csr_matrix(entries, shape=(rows, 30_000))


def components(rows: int, random: np.random.Generator) -> np.ndarray:
    """50 principal components, in float, of images that each get a small random shift."""
    pictures = fashion("images", 16, 70_000, random).reshape(-1, 28, 28)
    padded = np.pad(pictures, ((0, 0), (4, 4), (4, 4)))
    windows = np.lib.stride_tricks.sliding_window_view(padded, (28, 28), axis=(1, 2))
    picks = random.choice(70_000 * 81, rows, replace=False)

    def pixels(some: np.ndarray) -> np.ndarray:
        return windows[np.unravel_index(some, windows.shape[:3])].reshape(-1, 784).astype(np.float32)

    axes = np.linalg.eigh(np.cov(pixels(picks[:20_000]), rowvar=False))[1][:, -50:].astype(np.float32)
    return np.concatenate([pixels(part) @ axes[:, ::-1] for part in np.array_split(picks, rows // 50_000 + 1)])


def network(rows: int, random: np.random.Generator) -> Any:
    """100 communities in a row. Popular members draw most edges, and one edge in ten goes to a community nearby."""
    size, source = rows // 100, np.repeat(np.arange(rows), 8)
    step = np.where(random.random(source.size) < 0.1, random.integers(-5, 6, source.size), 0)
    target = np.clip(source // size + step, 0, 99) * size + (size * random.random(source.size) ** 3).astype(int)
    shuffle, apart = random.permutation(rows), source != target
    ends = shuffle[source[apart]], shuffle[target[apart]]
    chosen = scipy.sparse.csr_matrix((np.ones(apart.sum(), np.float32), ends), shape=(rows, rows))
    return chosen + chosen.T


def counts(rows: int, random: np.random.Generator) -> Any:
    """Sparse abundances of 2,000 kinds, each with its own place on two gradients."""
    places, commonness = random.random((2000, 2)), random.lognormal(-1, 1, 2000)
    parts = np.array_split(random.random((rows, 2)) * [1, 0.6], rows // 2000 + 1)
    rates = (commonness * np.exp(-12 * cdist(part, places, "sqeuclidean")) for part in parts)
    return scipy.sparse.vstack([scipy.sparse.csr_matrix(random.poisson(rate), dtype=float) for rate in rates])


def distances(rows: int, random: np.random.Generator) -> np.ndarray:
    points = random.normal(size=(rows, 20)) / np.arange(1, 21)
    return cdist(points, points, "cityblock")


def new_rows(shape: Callable[[int, np.random.Generator], Any]) -> Callable[[int, np.random.Generator], Any]:
    return lambda rows, random: shape(rows, random.spawn(1)[0])


SHAPES: dict[str, Callable[[int, np.random.Generator], Any]] = {
    "roll": roll,
    "turns": turns,
    "images": images,
    "newroll": new_rows(roll),
    "newimages": new_rows(images),
    "top": lambda rows, random: images(rows, random)[:, :392],
    "bottom": lambda rows, random: images(rows, random)[:, 392:],
    "labels": lambda rows, random: fashion("labels", 8, rows, random).ravel().astype(np.int32),
    "sparseimages": lambda rows, random: scipy.sparse.coo_matrix(images(rows, random)),
    "noise": lambda rows, random: random.normal(size=(rows, 100)),
    "solid": lambda rows, random: random.random((rows, 3)) * [3, 2, 1.2],
    "clusters": clusters,
    "groups": groups,
    "enlarged": enlarged,
    "floatimages": lambda rows, random: images(rows, random).astype(np.float32),
    "widenoise": lambda rows, random: random.normal(size=(rows, 600)),
    "text": text,
    "components": components,
    "network": network,
    "counts": lambda rows, random: counts(rows, random).toarray(),
    "sparsecounts": counts,
    "distances": distances,
    "sketch": lambda rows, random: images(rows, random).reshape(rows, 2, -1).mean(axis=2),
}


def write(path: Path, seed: int) -> None:
    shape, rows = path.stem.split("-")
    matrix = SHAPES[shape](int(rows), np.random.default_rng(seed))
    if path.suffix == ".npy":
        np.save(path, np.ascontiguousarray(matrix))
    elif path.suffix == ".npz":
        scipy.sparse.save_npz(path, matrix, compressed=False)
    elif path.suffix == ".mtx":
        scipy.io.mmwrite(path, matrix)
    elif path.suffix == ".mat":
        scipy.io.savemat(path, {"samples": matrix}, do_compression=True)
    else:
        np.savetxt(path, matrix, fmt="%.9g", delimiter=",")


def load(path: Path) -> Any:
    return scipy.sparse.load_npz(path) if path.suffix == ".npz" else np.load(path)
