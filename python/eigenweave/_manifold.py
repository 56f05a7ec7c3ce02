"""The methods that embed a graph of neighbours."""

from typing import Any, ClassVar

from eigenweave._core import Annotations, Input, InputKind, Model, search_options
from eigenweave._embedding import Embedding
from eigenweave._estimator import Flags, warn_caller
from eigenweave._input import Floats, Matrix
from eigenweave._measured import Measured
from eigenweave._method import from_catalogue
from eigenweave._model_file import Origin
from eigenweave._parameters import Parameter, without_effect
from eigenweave._scaling import GAMMA, width_flag

LLE_METHODS = {"standard": "lle", "hessian": "hessian-lle", "modified": "modified-lle", "ltsa": "ltsa"}
AFFINITIES = {
    "nearest_neighbors": None,
    "rbf": None,
    "precomputed": InputKind.affinities,
    "precomputed_nearest_neighbors": InputKind.distances,
}


def asked_for(annotations: Annotations) -> dict[str, Any]:
    lists = {"pseudotime": annotations.pseudotime, "labels": annotations.clusters}
    return {name: values for name, values in lists.items() if len(values)}


class GraphEmbedding(Measured, Embedding):
    n_neighbors_: int | None

    def _solve(self, views: list[Input], flags: Flags) -> Model:
        model = super()._solve(views, flags)
        count: Any = model.report.choices.get("neighbors", flags.get("--neighbors"))
        if count is None and "--radius" not in flags and views[0].kind == InputKind.features:
            count = search_options()["--neighbors"].preset  # The report names only a count that is not the default.
        self.n_neighbors_ = None if count is None else min(int(count), views[0].rows - 1)
        return model


@from_catalogue(
    "isomap",
    own=without_effect(eigen_solver="auto", tol=0, max_iter=None, path_method="auto", neighbors_algorithm="auto"),
)
class Isomap(GraphEmbedding):
    """Isomap: classical scaling of the shortest paths over a graph of neighbours.

    Without `n_neighbors` or `radius`, the graph is chosen from the data. Above 20,000 rows, paths are taken only to
    `landmarks`.

    Attributes
    ----------
    embedding_ : ndarray of shape (n_samples, n_components)
    eigenvalues_ : ndarray of shape (n_components,)
    n_neighbors_ : int or None
    """


@from_catalogue(
    *LLE_METHODS.values(),
    renamed={"--ridge": "reg"},
    own=[
        Parameter("method", "standard", f"Literal{list(LLE_METHODS)}", "What each patch must preserve."),
        *without_effect(eigen_solver="auto", tol=1e-6, max_iter=100, neighbors_algorithm="auto"),
        *without_effect(hessian_tol=1e-4, modified_tol=1e-12),
    ],
)
class LocallyLinearEmbedding(GraphEmbedding):
    """Locally linear embedding, Hessian LLE, modified LLE and local tangent space alignment.

    The axes have variance 1. `reg` is a share of the trace of each patch's Gram matrix.

    Attributes
    ----------
    embedding_ : ndarray of shape (n_samples, n_components)
    eigenvalues_ : ndarray of shape (n_components,)
    reconstruction_error_ : float
        The sum of the eigenvalues.
    n_neighbors_ : int or None
    """

    reconstruction_error_: float

    def _method(self) -> str:
        return LLE_METHODS[self._choice("method", LLE_METHODS)]

    @classmethod
    def _parameters_for(cls, method: str) -> dict[str, Any]:
        return {"method": next(name for name, ours in LLE_METHODS.items() if ours == method)}

    def _adopt(self, model: Model, origin: Origin) -> None:
        super()._adopt(model, origin)
        self.reconstruction_error_ = float(self.eigenvalues_.sum())


class WalkEmbedding(GraphEmbedding):
    _shared_parameters: ClassVar[list[Parameter]] = [
        Parameter(
            "affinity",
            "nearest_neighbors",
            f"Literal{list(AFFINITIES)}",
            "A heat kernel on the neighbours or on all pairs; or X holds the affinities, or the distances.",
        ),
        GAMMA,
    ]

    pseudotime_: Floats
    labels_: Any

    def annotate(self, X: Matrix) -> dict[str, Any]:
        """The ``"pseudotime"`` of new samples if the fit had a `root`, and their ``"labels"`` if it had `clusters`."""
        samples = self._new_input(X)[1]
        with self._running() as context:
            return asked_for(self._model_.annotate(samples, context))

    def _adopt(self, model: Model, origin: Origin) -> None:
        super()._adopt(model, origin)
        for name, values in asked_for(model.report.annotations).items():
            setattr(self, f"{name}_", values)

    def _input_kind(self) -> InputKind:
        given = AFFINITIES.get(self.affinity) if isinstance(self.affinity, str) else None
        return super()._input_kind() if given is None else given

    def _flags(self) -> Flags:
        flags = super()._flags()
        affinity = self._choice("affinity", AFFINITIES)
        if affinity in ("rbf", "precomputed"):  # Every pair counts, as in scikit-learn.
            flags.pop("--neighbors", None)
        if affinity == "rbf":
            gamma = 1 / self.n_features_in_ if self.gamma is None and self.width is None else self.gamma
            return {"--radius": "inf"} | flags | width_flag(gamma, self.width)
        if self.gamma is not None:
            warn_caller("gamma has no effect unless affinity is 'rbf'; the kernel on the neighbours takes width")
        return flags


@from_catalogue("laplacian", own=without_effect(eigen_solver=None, eigen_tol="auto"))
class SpectralEmbedding(WalkEmbedding):
    """Laplacian eigenmaps: the smoothest functions on a graph of neighbours.

    Edges are weighted by a heat kernel, which tunes itself to the local scale unless `width` is given.
    ``axes="independent"`` skips the harmonics of earlier axes.

    Attributes
    ----------
    embedding_ : ndarray of shape (n_samples, n_components)
    eigenvalues_ : ndarray of shape (n_components,)
    n_neighbors_ : int or None
    pseudotime_ : ndarray of shape (n_samples,)
        From 0 at the row numbered `root` to 1, if that is given.
    labels_ : ndarray of shape (n_samples,)
        Each row's spectral cluster, if `clusters` is given.
    """


@from_catalogue("diffusion")
class DiffusionMap(WalkEmbedding):
    """A diffusion map: the slowest modes of a random walk on a graph of neighbours.

    `alpha` 1 removes the influence of the sampling density, and 0 keeps it. `time` only rescales each axis.

    Attributes
    ----------
    embedding_ : ndarray of shape (n_samples, n_components)
    eigenvalues_ : ndarray of shape (n_components,)
        Of the walk, descending from below 1.
    n_neighbors_ : int or None
    pseudotime_ : ndarray of shape (n_samples,)
        From 0 at the row numbered `root` to 1, if that is given.
    labels_ : ndarray of shape (n_samples,)
        Each row's spectral cluster, if `clusters` is given.
    """
