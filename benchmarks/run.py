"""Times each job through the program, the C++ API and a Python peer, checks the answers, and prints a table."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import inputs
import numpy as np
from agreement import CHECKS
from jobs import JOBS, Job

HEADINGS = [
    "Job",
    "Program, s",
    "API, s",
    "Peer, s",
    "Ratio",
    "API ratio",
    "API / BLAS",
    "MB",
    "Peer MB",
    "Error",
    "Stages, s",
]


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


def median(run: Callable[[], Run]) -> Run:
    """Of three runs, unless the first is long enough to be steady."""
    first = run()
    return first if first.seconds > 2 else sorted([first, run(), run()], key=lambda each: each.seconds)[1]


class Bench:
    def __init__(self, programs: Path, scratch: Path, seed: int) -> None:
        self.programs, self.scratch, self.seed = programs, scratch, seed

    def execute(self, *command: str | Path) -> Run:
        # These variables can hold OpenBLAS to an older processor's kernels.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("OPENBLAS_")}
        measured = ["/usr/bin/time", "--format=%M", "--output=peak.txt", *command]
        start = time.perf_counter()
        output = subprocess.check_output(measured, cwd=self.scratch, env=environment, text=True)
        return Run(time.perf_counter() - start, int((self.scratch / "peak.txt").read_text()) / 1024, output)

    def files_of(self, words: list[str]) -> list[str]:
        """The inputs among the words, written if they are new."""
        files = [word for word in words if re.fullmatch(r"[a-z]+-\d+\.\w+", word)]
        for file in files:
            if not (self.scratch / file).exists():
                inputs.write(self.scratch / file, self.seed)
        return files

    def answer(self, words: list[str], report: dict[str, float]) -> np.ndarray:
        if words[0] == "score":
            return np.array([report["trustworthiness"], report["continuity"]])
        if words[0] == "cross-view":
            self.execute(self.programs / "eigenweave", "transform", "MODEL", words[2], "--view=query", "-o", "ours.npy")
        return np.load(self.scratch / "ours.npy")

    def time_call(self, *command: str | Path) -> Run:
        """For a command that prints the seconds of its own timed part."""
        run = self.execute(*command)
        return Run(float(run.output.split()[-1]), run.megabytes, run.output)

    def time_peer(self, peer: str, words: list[str]) -> Run:
        script = Path(__file__).resolve().with_name("peers.py")
        return median(lambda: self.time_call(sys.executable, script, peer, "theirs.npy", *words))

    def measure(self, job: Job) -> tuple[list[str], bool]:
        program, setup, words = self.programs / "eigenweave", job.setup.split(), job.command.split()
        files = self.files_of(setup + words)
        if setup:
            self.execute(program, *setup, "--model", "MODEL", "--quiet")
        outputs = {"cross-view": ["--model", "MODEL"], "score": []}.get(words[0], ["-o", "ours.npy"])
        reports = ["--report", "report.json"] if words[0] in ("embed", "cross-view", "score") else []
        ours = median(lambda: self.execute(program, *words, *outputs, *reports, "--quiet"))
        api = median(lambda: self.time_call(self.programs / "benchmark_api", *words)).seconds
        report = json.loads((self.scratch / "report.json").read_text()) if reports else {}
        stages = [
            f"{name} {spent:.2f}" for name, spent in report.get("seconds", {}).items() if spent > ours.seconds / 8
        ]

        title = re.sub(r" --(query-|reference-)?labels \S+|\.np[yz]|embed |cross-view ", "", job.command)
        cells = [title.replace("MODEL", setup[1] if setup else ""), f"{ours.seconds:.3f}", f"{api:.3f}"]
        if not job.peer:
            return [*cells, "", "", "", "", f"{ours.megabytes:.0f}", "", "", ", ".join(stages)], True
        peer_words = [*(word for word in setup + words if word not in files), "--files", *files]
        over_blas = f"{api / self.time_peer(job.blas, peer_words).seconds:.2f}" if job.blas else ""
        peer = self.time_peer(job.peer, peer_words)
        wanted = self.files_of([files[0].replace("roll", "turns")])[0] if job.check == "order" else "theirs.npy"
        error = CHECKS[job.check](self.answer(words, report), np.load(self.scratch / wanted))
        agrees = error <= job.tolerance
        cells += [f"{peer.seconds:.3f}", f"{peer.seconds / ours.seconds:.1f}", f"{peer.seconds / api:.1f}", over_blas]
        cells += [f"{ours.megabytes:.0f}", f"{peer.megabytes:.0f}", f"{error:.0e}{'' if agrees else ' DIFFERS'}"]
        return [*cells, ", ".join(stages)], agrees


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    groups = ", ".join(dict.fromkeys(job.group for job in JOBS))
    parser.add_argument("only", nargs="*", help=f"groups ({groups}) or parts of commands; by default all jobs")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--programs", type=Path, default=Path("build/release/bin"))
    options = parser.parse_args()
    print("| " + " | ".join(HEADINGS) + " |\n|---|" + "--:|" * (len(HEADINGS) - 2) + "---|")
    all_agree = True
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.programs.resolve(), Path(scratch), options.seed)
        for job in JOBS:
            if not options.only or any(word == job.group or word in job.command for word in options.only):
                cells, agrees = bench.measure(job)
                print("| " + " | ".join(cells) + " |", flush=True)
                all_agree &= agrees
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
