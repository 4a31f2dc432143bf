"""Time a whole `lexmente` command, process start included."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

# A child inherits its parent's peak memory, so a small go-between starts the command.
_GO_BETWEEN = """
import resource, subprocess, sys
code = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
sys.exit(code)"""


class Run(NamedTuple):
    seconds: float  # of CPU
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.wall:.1f} s), {self.megabytes:.0f} MB"


def run_command(*arguments: str | int | os.PathLike[str]) -> Run:
    return run_python("-m", "lexmente", *arguments)


def run_python(*arguments: str | int | os.PathLike[str]) -> Run:
    command = [sys.executable, *map(str, arguments)]
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _GO_BETWEEN, *command], capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    seconds, peak = done.stdout.split()
    unit = 1 if sys.platform == "darwin" else 1024
    return Run(float(seconds), time.perf_counter() - started, int(peak) * unit / 1e6)


def median_run(*arguments: str | int | os.PathLike[str], rounds: int = 3) -> Run:
    return sorted(run_command(*arguments) for _ in range(rounds))[rounds // 2]
