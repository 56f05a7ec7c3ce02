"""Model files: the library's own, with entries that say what the model was fitted on, and by which estimator."""

import json
from dataclasses import dataclass, field
from os import PathLike
from typing import Any

import numpy as np

from eigenweave._core import Archive, InputKind, Metric, Model

PYTHON_ENTRY = "input/python"


@dataclass(frozen=True)
class ViewRecord:
    kind: InputKind = InputKind.features
    metric: Metric = Metric.euclidean
    column_names: list[str] = field(default_factory=list)
    columns: int | None = None


@dataclass(frozen=True)
class Origin:
    """A file from the program has only the views, and one from C++ not even those."""

    estimator: str | None
    parameters: dict[str, Any]  # Those that differ from their defaults.
    seed: int
    views: list[ViewRecord]


def view_entries(count: int) -> list[str]:
    """Where the program keeps each view's record."""
    names = ["samples"] if count == 1 else ["query", "reference", *(f"view {n}" for n in range(3, count + 1))]
    return [f"input/{name}" for name in names]


def as_json(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else repr(value)


def write_model(path: str | PathLike[str], model: Model, origin: Origin) -> None:
    archive = model.to_archive()
    for entry, view in zip(view_entries(model.views), origin.views, strict=True):
        archive.put_number(f"{entry}/kind", view.kind.value)
        archive.put_number(f"{entry}/metric", view.metric.value)
        archive.put_text(f"{entry}/columns", "\0".join(view.column_names).encode())
    # A generator cannot be saved, but the seed that was drawn from it gives the same fit.
    parameters = origin.parameters | ({"random_state": origin.seed} if "random_state" in origin.parameters else {})
    python = {"estimator": origin.estimator, "parameters": parameters, "columns": [v.columns for v in origin.views]}
    archive.put_text(PYTHON_ENTRY, json.dumps(python, default=as_json).encode())
    archive.write(path)


def read_view(archive: Archive, entry: str, columns: int | None) -> ViewRecord:
    if f"{entry}/kind" not in archive:
        return ViewRecord()
    packed = archive.text(f"{entry}/columns").decode(errors="replace")
    names = packed.split("\0") if packed else []
    kind, metric = InputKind(int(archive.number(f"{entry}/kind"))), Metric(int(archive.number(f"{entry}/metric")))
    return ViewRecord(kind, metric, names, columns or len(names) or None)


def read_model(path: str | PathLike[str]) -> tuple[Model, Origin]:
    archive = Archive.read(path)
    model = Model(archive)
    python = json.loads(archive.text(PYTHON_ENTRY)) if PYTHON_ENTRY in archive else {}
    widths = python.get("columns", [None] * model.views)
    views = [read_view(archive, *view) for view in zip(view_entries(model.views), widths, strict=True)]
    parameters = python.get("parameters", {})
    return model, Origin(python.get("estimator"), parameters, parameters.get("random_state", 0), views)
