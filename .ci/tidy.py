#!/usr/bin/env python3
"""Runs clang-tidy on every source file of a build: .ci/tidy.py BUILD_FOLDER [PART_OF_A_PATH]

Nearly all of clang-tidy's time goes to the standard library and Eigen, so the files of one target are checked as one
translation unit. A unit whose files clash over a local name is split.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
Flags = tuple[str, ...]


def flags_of(command: str) -> Flags:
    """The flags that change what the code means."""
    words = shlex.split(re.sub(r"-isystem +", "-isystem", command))
    return tuple(word for word in words if word.startswith(("-D", "-I", "-isystem", "-std", "-fopenmp")))


def units(build: Path, wanted: str) -> list[tuple[Flags, list[Path]]]:
    groups: dict[tuple[Flags, str], list[Path]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"]).resolve()
        if build in file.parents or wanted not in str(file):
            continue
        # A file of SIMD kernels includes itself once for each target, and each program has its own main.
        alone = re.search(r"foreach_target|int main\(|LLVMFuzzer", file.read_text())
        groups[flags_of(entry["command"]), str(file if alone else file.parent)].append(file)
    return sorted(((flags, files) for (flags, _), files in groups.items()), key=lambda unit: -len(unit[1]))


def tidy(flags: Flags, files: list[Path], *options: str) -> str:
    """What clang-tidy objects to; empty if nothing."""
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.writelines(f'#include "{file}"\n' for file in files)
        unit.flush()
        ours = f"^{re.escape(str(ROOT))}/(include|src|tests|examples|benchmarks|python)/"
        source = unit.name if len(files) > 1 else str(files[0])
        command = ["clang-tidy", "--quiet", f"--config-file={ROOT}/.clang-tidy", f"--header-filter={ours}", *options]
        done = subprocess.run([*command, source, "--", *flags], capture_output=True, text=True, check=False)
    return (done.stdout or done.stderr or f"clang-tidy failed on {files}") if done.returncode else ""


def check(flags: Flags, files: list[Path]) -> str:
    findings = tidy(flags, files)
    if "clang-diagnostic-error" not in findings or len(files) == 1:
        return findings
    clashing = [file for file in files if re.search(rf"{re.escape(str(file))}:\d+:\d+: note: previous", findings)]
    first = clashing if 0 < len(clashing) < len(files) else files[::2]
    return check(flags, first) + check(flags, [file for file in files if file not in first])


def main() -> int:
    work = units(Path(sys.argv[1]).resolve(), "".join(sys.argv[2:]))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        findings = "".join(pool.map(lambda unit: check(*unit), work))
    print(findings or f"clang-tidy: {sum(len(files) for _, files in work)} files are clean")
    return 1 if findings else 0


if __name__ == "__main__":
    sys.exit(main())
