"""Times every estimator's fit, and how much of that is outside the library's own stages: time_binding.py ROWS..."""

import sys
import time
import warnings
from typing import Any

import numpy as np

import eigenweave

COLUMNS = 64
SECONDS_EACH = 0.3


def two_views(rows: int) -> tuple[Any, Any, Any]:
    """Two noisy linear images of a curved sheet, and ten classes along it."""
    random = np.random.default_rng(0)
    along, across = random.uniform(size=(2, rows))
    sheet = np.column_stack([np.cos(4 * along), np.sin(4 * along), 2 * across])
    first, second = (sheet @ random.normal(size=(3, COLUMNS)) + random.normal(0, 0.01, (rows, COLUMNS)) for _ in "ab")
    return first, second, (10 * along).astype(int)


def median_seconds(kind: Any, first: Any, second: Any, classes: Any) -> tuple[float, float]:
    """Of the whole fit, and of the binding."""
    runs: list[tuple[float, float]] = []
    while sum(whole for whole, _ in runs) < SECONDS_EACH:
        start = time.perf_counter()
        model = kind(2).fit(first, second, labels=classes) if hasattr(kind, "project") else kind(2).fit(first, classes)
        whole = time.perf_counter() - start
        runs.append((whole, whole - sum(model.report_["seconds"].values())))
    whole, binding = np.median(runs, axis=0)
    return whole, binding


def main() -> None:
    warnings.simplefilter("ignore", eigenweave.Note)
    print(f"{'Estimator':28}{'Rows':>8}{'Fit, ms':>12}{'Binding, ms':>14}{'Share':>8}")
    for rows in map(int, sys.argv[1:]):
        data = two_views(rows)
        for name in eigenweave.__all__:
            if hasattr(kind := getattr(eigenweave, name), "report_"):
                whole, binding = median_seconds(kind, *data)
                print(f"{name:28}{rows:8}{1000 * whole:12.2f}{1000 * binding:14.2f}{binding / whole:8.1%}", flush=True)


if __name__ == "__main__":
    main()
