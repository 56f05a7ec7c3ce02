"""Gives an estimator its constructor: the catalogue's options, and the few parameters that are scikit-learn's alone."""

import inspect
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from eigenweave._core import OptionTerms

Class = TypeVar("Class", bound=type)

SCIKIT_LEARN_NAMES = {"--dimensions": "n_components", "--neighbors": "n_neighbors"}
SWITCHES = {"yes": True, "no": False}


@dataclass(frozen=True)
class Parameter:
    name: str
    default: Any
    annotation: str = "Any"
    meaning: str = ""
    flag: str | None = None  # The catalogue's option, if the parameter is one.
    is_fixed: bool = False  # Any value but the default is refused.

    def is_default(self, value: Any) -> bool:
        if isinstance(value, str | int | float | np.generic):
            return bool(value == self.default)
        return value is self.default


def without_effect(**defaults: Any) -> list[Parameter]:
    """scikit-learn's parameters that say how to compute a result, and not which."""
    meaning = "Accepted for scikit-learn's sake. The result does not depend on it."
    return [Parameter(name, default, meaning=meaning) for name, default in defaults.items()]


def unsupported(**defaults: Any) -> list[Parameter]:
    """scikit-learn's parameters that ask for a result which Eigenweave does not give."""
    meaning = "Any other value is refused."
    return [Parameter(name, default, meaning=meaning, is_fixed=True) for name, default in defaults.items()]


def spelled(value: Any) -> str:
    """A parameter's value as the catalogue reads it."""
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, list | tuple | np.ndarray):
        return ",".join(map(spelled, value))
    return str(value)


def annotation_of(terms: OptionTerms) -> str:
    words = [word for word in terms.words if word not in SWITCHES]
    kinds = {
        "int": terms.takes_whole_number,
        "float": terms.takes_real_number,
        "bool": len(words) < len(terms.words),
        f"Literal{words}": bool(words),
        f"Sequence[{'int' if terms.takes_whole_number else 'float'}]": terms.takes_list,
        "None": terms.preset is None,
    }
    return " | ".join(kind for kind, is_taken in kinds.items() if is_taken)


def parameters_for(options: Mapping[str, OptionTerms], renamed: Mapping[str, str]) -> Iterator[Parameter]:
    names = SCIKIT_LEARN_NAMES | dict(renamed)
    for flag in sorted(options, key=lambda flag: (flag not in SCIKIT_LEARN_NAMES, flag)):
        preset = options[flag].preset
        yield Parameter(
            name=names.get(flag, flag.removeprefix("--").replace("-", "_")),
            default=SWITCHES.get(preset, preset) if isinstance(preset, str) else preset,
            annotation=annotation_of(options[flag]),
            meaning=f"The manual's option ``{flag}``.",
            flag=flag,
        )


def constructor(parameters: list[Parameter]) -> Callable[..., None]:
    """An `__init__` that only stores its arguments, with the signature from which scikit-learn learns their names."""
    defaults = {parameter.name: parameter.default for parameter in parameters}
    by_position, by_name = inspect.Parameter.POSITIONAL_OR_KEYWORD, inspect.Parameter.KEYWORD_ONLY
    signature = inspect.Signature(
        [inspect.Parameter("self", by_position)]
        + [
            inspect.Parameter(name, by_position if name == "n_components" else by_name, default=default)
            for name, default in defaults.items()
        ]
    )

    def __init__(*args: Any, **kwargs: Any) -> None:
        given = signature.bind(*args, **kwargs).arguments
        self = given.pop("self")
        vars(self).update(defaults | given)

    vars(__init__)["__signature__"] = signature
    return __init__


def documented(summary: str, parameters: list[Parameter]) -> str:
    """The docstring with a section of parameters, which numpydoc puts before that of attributes."""
    heading = "\n\nAttributes\n"
    before, found, after = inspect.cleandoc(summary).partition(heading)
    entries = "".join(f"\n{p.name} : {p.annotation}, default={p.default!r}\n    {p.meaning}" for p in parameters)
    return f"{before}\n\nParameters\n----------{entries}{found}{after}"


def with_parameters(
    options: Mapping[str, OptionTerms], *own: Parameter, renamed: Mapping[str, str] | None = None
) -> Callable[[Class], Class]:
    """Gives a class these options, then its own parameters, and then the `_shared_parameters` of its bases."""

    def complete(estimator: Any) -> Any:
        shared = [p for base in estimator.__mro__ for p in vars(base).get("_shared_parameters", ())]
        wider = getattr(estimator, "_also_takes", {})
        estimator._parameters = [
            replace(p, annotation=f"{wider[p.name]} | {p.annotation}") if p.name in wider else p
            for p in (*parameters_for(options, renamed or {}), *own, *shared)
        ]
        estimator.__init__ = constructor(estimator._parameters)
        estimator.__init__.__qualname__ = f"{estimator.__name__}.__init__"
        estimator.__doc__ = documented(estimator.__doc__ or "", estimator._parameters)
        return estimator

    return complete
