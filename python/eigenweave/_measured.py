"""How an estimator that sees only distances is told what its input means."""

from typing import Any, ClassVar

from eigenweave._core import Input, InputKind, Metric
from eigenweave._estimator import Estimator
from eigenweave._parameters import Parameter

METRICS = {metric.name: metric for metric in Metric if metric != Metric.custom}
METRICS |= {
    "bray-curtis": Metric.braycurtis,
    "l2": Metric.euclidean,
    "l1": Metric.manhattan,
    "cityblock": Metric.manhattan,
}
MINKOWSKI = {1: Metric.manhattan, 2: Metric.euclidean}


class Measured(Estimator):
    _shared_parameters: ClassVar[list[Parameter]] = [
        Parameter("metric", "minkowski", "str", f"{', '.join(METRICS)}, minkowski, or precomputed for distances."),
        Parameter("p", 2, "float", "The power of the metric minkowski: 1 or 2."),
        Parameter("metric_params", None, "dict[str, float] | None", "May hold only p."),
    ]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self._input_kind() != InputKind.features
        return tags

    def _metric_name(self) -> Any:
        return self.metric

    def _input_kind(self) -> InputKind:
        return InputKind.distances if self._metric_name() == "precomputed" else InputKind.features

    def _metric(self) -> Metric:
        name, names = self._metric_name(), [*METRICS, "minkowski", "precomputed"]
        if not isinstance(name, str) or name not in names:
            raise self._refusal("metric", ", ".join(names))
        given = dict(self.metric_params or {})
        power = given.pop("p", self.p) if name == "minkowski" else 2
        if given:
            raise self._refusal("metric_params", "only p, with the metric minkowski")
        if power not in MINKOWSKI:
            raise ValueError(f"p is {power!r}; Eigenweave's metric minkowski takes 1 or 2")
        return METRICS.get(name, MINKOWSKI[power])

    def _describe(self, samples: Input) -> None:
        samples.kind, samples.metric = self._input_kind(), self._metric()
