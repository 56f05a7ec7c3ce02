"""Writes the type stubs of the package that was built: write_stubs.py FOLDER

The constructors are made from the catalogue at import, where a type checker cannot see them. So each estimator's stub
states its constructor, and inherits the rest from the annotated source.
"""

import sys
from importlib import import_module
from pathlib import Path
from textwrap import indent
from typing import Any

from nanobind.stubgen import StubGen

IMPORTS = """from collections.abc import Sequence
from typing import Any, Literal

from numpy.random import RandomState
"""


def estimator_stub(estimator: Any) -> str:
    name = estimator.__name__
    arguments = [f"{p.name}: {p.annotation} = {p.default!r}" for p in estimator._parameters]
    arguments.insert(1 if arguments[0].startswith("n_components:") else 0, "*")
    body = [
        f'"""{estimator.__doc__}\n"""',
        *(f"{p.name}: {p.annotation}" for p in estimator._parameters),
        "def __init__(self, " + ", ".join(arguments) + ") -> None: ...",
    ]
    heading = f"from {estimator.__module__} import {name} as _{name}\n\nclass {name}(_{name}):\n"
    return heading + indent("\n".join(body), "    ") + "\n"


def stub_of(name: str, value: Any) -> str:
    if hasattr(value, "_parameters"):
        return estimator_stub(value)
    return f"from {value.__module__} import {name} as {name}\n" if callable(value) else f"{name}: str\n"


def main() -> None:
    folder = Path(sys.argv[1])
    sys.path.insert(0, str(folder.parent))
    package, core = import_module("eigenweave"), import_module("eigenweave._core")
    generator = StubGen(core)
    generator.put(core)
    (folder / "_core.pyi").write_text(generator.get(), encoding="utf-8")
    stubs = [stub_of(name, getattr(package, name)) for name in package.__all__]
    (folder / "__init__.pyi").write_text(
        "\n".join([IMPORTS, *stubs, f"__all__ = {package.__all__}\n"]), encoding="utf-8"
    )


if __name__ == "__main__":
    main()
