"""Times eigenweave-mpi on several numbers of ranks of this machine, and prints the table of docs/mpi.md."""

import argparse
import json
import os
import tempfile
from pathlib import Path

from run import Bench

JOBS = [
    "embed diffusion components-1000000.npy -k 15 -d 15",
    "embed isomap components-1000000.npy -k 15 -d 15",
    "embed pca components-1000000.npy -d 15",
]


def measure(bench: Bench, job: str, ranks: int) -> list[str]:
    words = job.split()
    bench.files_of(words)
    launcher = ["mpirun", "--oversubscribe", *(["--allow-run-as-root"] if os.geteuid() == 0 else []), "-n", str(ranks)]
    outputs = ["-o", "ours.npy", "--report", "report.json", "--threads", "1", "--quiet"]
    run = bench.execute(*launcher, bench.programs / "eigenweave-mpi", *words, *outputs)
    figures = json.loads((bench.scratch / "report.json").read_text())["figures"]
    sent = figures["bytes_sent"]
    recall = f"{figures['neighbor_recall'][0]:.3f}" if "neighbor_recall" in figures else ""
    megabytes = [f"{run.megabytes:.0f}", f"{min(sent) / 1e6:.2f}", f"{max(sent) / 1e6:.2f}"]
    return [words[1], str(ranks), f"{run.seconds:.1f}", *megabytes, recall]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ranks", nargs="*", type=int, default=[1, 2, 4, 8])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--programs", type=Path, default=Path("build/mpi/bin"))
    options = parser.parse_args()
    print("| Method | Ranks | Seconds | Largest peak, MB | Least sent, MB | Most sent, MB | Recall |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(options.programs.resolve(), Path(scratch), options.seed)
        for job in JOBS:
            for ranks in options.ranks:
                print("| " + " | ".join(measure(bench, job, ranks)) + " |", flush=True)


if __name__ == "__main__":
    main()
