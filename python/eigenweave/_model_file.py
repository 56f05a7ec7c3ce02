"""Model files: the library's own, with entries that say what the model was fitted on, and by which estimator."""

import json
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np

from eigenweave._core import Archive, InputKind, Metric, Model

KIND, METRIC, PYTHON = "input/samples/kind", "input/samples/metric", "input/python"


@dataclass(frozen=True)
class Origin:
    """What a model does not know of its fit. A file from the program has the first two, and one from C++ nothing."""

    kind: InputKind
    metric: Metric
    estimator: str | None
    parameters: dict[str, Any]  # Those that differ from their defaults.
    seed: int


def column_names_of(model: Model, view: int) -> list[str]:
    return [name.decode(errors="replace") for name in model.column_names(view)]


def as_json(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else repr(value)


def write_model(path: str | PathLike[str], model: Model, origin: Origin) -> None:
    archive = model.to_archive()
    if model.views == 1:
        archive.put_number(KIND, origin.kind.value)
        archive.put_number(METRIC, origin.metric.value)
    # A generator cannot be saved, but the seed that was drawn from it gives the same fit.
    parameters = origin.parameters | ({"random_state": origin.seed} if "random_state" in origin.parameters else {})
    python = {"estimator": origin.estimator, "parameters": parameters}
    archive.put_text(PYTHON, json.dumps(python, default=as_json).encode())
    archive.write(path)


def read_model(path: str | PathLike[str]) -> tuple[Model, Origin]:
    archive = Archive.read(path)
    kind, metric = (int(archive.number(entry)) if entry in archive else 0 for entry in (KIND, METRIC))
    python = json.loads(archive.text(PYTHON)) if PYTHON in archive else {}
    parameters = python.get("parameters", {})
    origin = Origin(
        InputKind(kind), Metric(metric), python.get("estimator"), parameters, parameters.get("random_state", 0)
    )
    return Model(archive), origin
