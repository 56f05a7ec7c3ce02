"""What every estimator shares: its parameters' way to the library, and the way back of notes, errors and progress."""

import inspect
import re
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from numbers import Integral, Real
from typing import Any, ClassVar, TypeAlias

from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from eigenweave._core import Context, Input, default_threads
from eigenweave._input import ARRAY_CHECKS, Matrix, as_input
from eigenweave._parameters import Parameter, spelled

Flags: TypeAlias = dict[str, str | Input]


class Note(UserWarning):
    """Something that a fit repaired, or finds doubtful."""


def warn_caller(message: str) -> None:
    """Warns from the first frame that is not ours or scikit-learn's."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in ("eigenweave", "sklearn"):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, Note, stacklevel=level)


def show_progress(stage: str, fraction: float | None) -> None:
    line = stage if fraction is None else f"{stage} {fraction:.0%}"
    print(f"\r{line:40}\r", end="", file=sys.stderr, flush=True)


def threads_for(n_jobs: Any) -> int:
    """As joblib counts, but None is every core."""
    if n_jobs is None:
        return 0
    if not isinstance(n_jobs, Integral) or n_jobs == 0:
        raise ValueError(f"n_jobs is {n_jobs!r}; give a number of threads, or None or -1 for every core")
    count = int(n_jobs)
    return count if count > 0 else max(1, default_threads() + 1 + count)


def seed_for(random_state: Any) -> int:
    """None is the library's seed, so that a fit can be repeated."""
    if random_state is None:
        return 0
    if isinstance(random_state, Integral) and 0 <= int(random_state) < 2**64:
        return int(random_state)
    return int(check_random_state(random_state).randint(2**31 - 1))


def bytes_for(memory_limit: Any) -> int | None:
    if memory_limit is None:
        return None
    if not isinstance(memory_limit, Real) or not 1 <= float(memory_limit) < 2**63:
        raise ValueError(f"memory_limit is {memory_limit!r}; give a number of bytes, or None for the machine's")
    return int(float(memory_limit))


class Estimator(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    _parameters: ClassVar[list[Parameter]]
    _also_takes: ClassVar[dict[str, str]] = {}  # Types that a parameter takes beyond those that it declares.
    _shared_parameters: ClassVar[list[Parameter]] = [
        Parameter("n_jobs", None, "int | None", "Threads. None is every core."),
        Parameter("random_state", None, "int | RandomState | None", "Of start vectors and landmarks. None is 0."),
        Parameter("memory_limit", None, "float | None", "In bytes. A job that needs more raises MemoryError."),
        Parameter("verbose", False, "bool | int", "Whether to show progress on standard error."),
    ]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _flags(self) -> Flags:
        """The catalogue's options that differ from their defaults."""
        flags: Flags = {}
        for parameter in self._parameters:
            value = getattr(self, parameter.name)
            if parameter.is_default(value):
                continue
            if parameter.is_fixed:
                raise self._refusal(parameter.name, repr(parameter.default))
            if parameter.flag:
                flags[parameter.flag] = spelled(value)
        return flags

    def _refusal(self, name: str, choices: str) -> ValueError:
        return ValueError(f"{name} is {getattr(self, name)!r}; Eigenweave's {type(self).__name__} takes {choices}")

    def _choice(self, name: str, choices: Iterable[Any]) -> Any:
        """The parameter's value, which must be one of these."""
        value, choices = getattr(self, name), list(choices)
        if not any(Parameter(name, choice).is_default(value) for choice in choices):
            raise self._refusal(name, ", ".join(map(repr, choices)))
        return value

    def _forget_fit(self) -> None:
        """So that a fit which fails leaves nothing of an earlier one."""
        for name in [name for name in vars(self) if name.endswith("_") and not name.startswith("__")]:
            delattr(self, name)

    def _training_input(self, X: Matrix, least_rows: int = 2) -> tuple[Matrix, Input]:
        self._forget_fit()
        matrix, samples = self._with_input(validate_data(self, X, ensure_min_samples=least_rows, **ARRAY_CHECKS))
        self._describe(samples)
        return matrix, samples

    def _describe(self, samples: Input) -> None:
        """Says what the training matrix means, if not Euclidean features. A model remembers that for new samples."""

    def _new_input(self, X: Matrix) -> tuple[Matrix, Input]:
        check_is_fitted(self)
        return self._with_input(validate_data(self, X, reset=False, **ARRAY_CHECKS))

    def _with_input(self, matrix: Matrix) -> tuple[Matrix, Input]:
        samples = as_input(matrix)
        samples.column_names = list(getattr(self, "feature_names_in_", ()))
        return matrix, samples

    @contextmanager
    def _running(self, *, fitting: bool = False) -> Iterator[Context]:
        """The context for calls of the library. Only a fit draws from `random_state`, and later calls reuse that."""
        if fitting:
            self._seed_ = seed_for(self.random_state)
        progress = show_progress if self.verbose else None
        try:
            yield Context(threads_for(self.n_jobs), self._seed_, bytes_for(self.memory_limit), progress)
        except ValueError as error:
            error.args = (self._in_our_names(str(error)),)
            raise
        finally:
            if progress:
                progress("", None)

    def _in_our_names(self, message: str) -> str:
        """The library names an option by its flag anywhere, or by its bare name at the start."""
        names = {parameter.flag: parameter.name for parameter in self._parameters if parameter.flag}
        message = re.sub(r"^\w+(?= is )", lambda word: names.get(f"--{word[0]}", word[0]), message)
        return re.sub(r"--[a-z-]+", lambda flag: names.get(flag[0], flag[0]), message)

    def _warn_of(self, notes: Iterable[str]) -> None:
        for note in notes:
            warn_caller(self._in_our_names(note))
