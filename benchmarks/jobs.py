"""What is timed. A word such as roll-2000.npy names an input of inputs.py."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Job:
    group: str
    command: str
    peer: str = ""  # Its name in peers.py. Some methods are in no other library.
    check: str = "shape"  # How the answers are compared; see agreement.py.
    tolerance: float = 1e-6
    setup: str = ""  # An untimed command, which fits MODEL.
    blas: str = ""  # The name in peers.py of the matrix products that bound both us and the peer.


def embed(
    group: str, words: str, peer: str = "same", check: str = "shape", tolerance: float = 1e-6, blas: str = ""
) -> Job:
    return Job(group, f"embed {words}", words.split()[0] if peer == "same" else peer, check, tolerance, blas=blas)


def transform(method: str, training: str, fresh: str, tolerance: float = 1e-6, blas: str = "") -> Job:
    setup = f"embed {method} {training}"
    return Job("use", f"transform MODEL {fresh}", f"{method}:transform", tolerance=tolerance, setup=setup, blas=blas)


def labelled_views(method: str, rows: int) -> Job:
    labels = f"--query-labels labels-{rows}.npy --reference-labels labels-{rows}.npy"
    return Job("views", f"cross-view {method} top-{rows}.npy bottom-{rows}.npy {labels}")


JOBS = [
    embed("field", "diffusion components-1000000.npy -k 15 -d 15", "descent", "span", 0.05),
    embed("field", "laplacian network-300000.npz --precomputed affinity -d 16", "network", "span", 1e-3),
    embed("field", "pca text-100000.npz -d 50", check="span", tolerance=1e-4),
    embed("field", "ltsa roll-5000.npy -k 60", tolerance=1e-2),  # So many neighbours cross the folds, for both.
    embed("analysis", "smacof distances-3000.npy --precomputed distances", tolerance=0.02),
    embed("analysis", "nmds distances-1500.npy --precomputed distances", tolerance=0.05),
    embed("analysis", "smacof distances-300.npy --precomputed distances", tolerance=0.02),
    embed("analysis", "nmds distances-300.npy --precomputed distances", tolerance=0.05),
    embed("analysis", "mds counts-4000.npy --metric bray-curtis", "pdist"),
    embed("analysis", "mds counts-4000.npy --metric jaccard", "pdist"),
    embed("analysis", "mds counts-4000.npy --metric correlation", "pdist"),
    embed("analysis", "mds sparsecounts-4000.npz --metric bray-curtis", "pdist"),
    embed("analysis", "pca sparsecounts-50000.npz --prepare total,log1p -d 20", "normalized", "span", 1e-4),
    embed("large", "isomap roll-10000.npy"),
    embed("large", "isomap images-10000.npy"),
    embed("large", "lle roll-100000.npy", check="order", tolerance=0.03),
    embed("large", "lle images-10000.npy", tolerance=1e-2),
    embed("large", "laplacian roll-100000.npy", check="order", tolerance=0.03),
    embed("large", "diffusion roll-100000.npy", "laplacian", "order", 0.03),
    embed("large", "diffusion images-20000.npy", "faiss", tolerance=1e-3),
    embed("large", "mds distances-8000.npy --precomputed distances", "arpack"),
    embed("huge", "diffusion images-60000.npy --search exact", "faiss", tolerance=1e-3),
    embed("huge", "diffusion images-70000.npy", "faiss", tolerance=1e-2),
    embed("huge", "isomap roll-1000000.npy", ""),
    embed("huge", "diffusion roll-1000000.npy", "laplacian", "order", 0.03),
    Job("huge", "cross-view cca top-20000.npy bottom-20000.npy -d 10", "cca", tolerance=1e-2),
    embed("small", "isomap roll-2000.npy"),
    embed("small", "lle roll-2000.npy", tolerance=1e-3),
    embed("small", "laplacian roll-2000.npy", check="order", tolerance=0.03),
    embed("small", "diffusion images-2000.npy", "faiss", tolerance=1e-3),
    embed("small", "mds images-2000.npy", blas="blas:columns"),
    embed("small", "kernel-pca images-2000.npy", blas="blas:rows"),
    embed("family", "ltsa roll-10000.npy -k 14", check="order", tolerance=0.03),
    embed("family", "hessian-lle roll-10000.npy -k 14", check="order", tolerance=0.03),
    embed("family", "modified-lle roll-10000.npy -k 14", check="order", tolerance=0.03),
    embed("family", "kernel-pca images-10000.npy", blas="blas:rows"),
    embed("family", "pca images-60000.npy", blas="blas:columns"),
    embed("family", "pca images-60000.npy -d 20", blas="blas:columns"),
    embed("family", "lda images-60000.npy --labels labels-60000.npy -d 9"),
    embed("family", "lpp images-20000.npy", ""),
    embed("family", "npe images-20000.npy", ""),
    embed("family", "mfa images-20000.npy --labels labels-20000.npy", ""),
    embed("other", "diffusion noise-20000.npy", "faiss", tolerance=1e-3),
    embed("other", "diffusion clusters-30000.npy -k 30 -d 10", "faiss", tolerance=1e-3),
    embed("other", "diffusion text-20000.npz --metric cosine", "neighbors", tolerance=1e-3),
    embed("other", "diffusion clusters-10000.npy --metric manhattan", "neighbors", tolerance=1e-3),
    embed("other", "laplacian solid-100000.npy", check="span", tolerance=0.02),
    embed("other", "laplacian solid-30000.npy -k 20 -d 20", check="span", tolerance=0.1),
    embed("other", "isomap clusters-4000.npy -k 30 -d 10"),
    embed("other", "lle solid-10000.npy -k 15 -d 3", tolerance=1e-2),
    embed("other", "laplacian images-10000.npy", check="span", tolerance=0.1),
    embed("other", "isomap text-3000.npz --metric cosine"),
    embed("other", "kernel-pca roll-8000.npy -d 5"),
    embed("other", "lda clusters-500000.npy --labels groups-500000.npy -d 5"),
    embed("other", "pca clusters-1000000.npy -d 3", blas="blas:columns"),
    embed("other", "pca enlarged-400.npy -d 10", tolerance=1e-4),
    embed("other", "pca floatimages-30000.npy", blas="blas:columns", tolerance=1e-4),
    embed("other", "pca widenoise-40000.npy", blas="blas:columns"),
    embed("other", "pca text-20000.npz -d 20", tolerance=1e-4),
    Job("views", "cross-view pls top-20000.npy bottom-20000.npy -d 10", "pls", blas="blas:cross"),
    *(labelled_views(method, 5000) for method in ("cvlda", "cvlpp", "cdfe", "cloda", "dcca", "csr", "clpm", "sda")),
    labelled_views("wccn", 5000),
    Job("views", "cross-view spls top-5000.npy bottom-5000.npy"),
    Job("views", "cross-view scca top-5000.npy bottom-5000.npy"),
    labelled_views("auto", 2000),
    transform("isomap", "roll-4000.npy", "newroll-10000.npy"),
    transform("lle", "images-5000.npy", "newimages-10000.npy", 1e-2),
    transform("kernel-pca", "images-5000.npy", "newimages-10000.npy", blas="blas:rows"),
    transform("pca", "images-5000.npy", "newimages-60000.npy"),
    Job(
        "use",
        "match MODEL top-30000.npy bottom-30000.npy",
        "match",
        "matches",
        1e-2,
        "cross-view pls top-5000.npy bottom-5000.npy -d 20",
    ),
    Job("use", "score images-5000.npy sketch-5000.npy", "score", "scores", 1e-9),
    Job("files", "convert images-10000.csv", "read", "values", 1e-12),
    Job("files", "convert images-10000.mat", "read", "values", 1e-12),
    Job("files", "convert sparseimages-10000.mtx", "read", "values", 1e-12),
]
